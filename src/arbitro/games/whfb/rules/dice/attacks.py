"""Who strikes whom in a round, when, and what each blow needs (WH-23 to WH-25, WH-30 to WH-32)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import LANCE_FRONTAGE
from arbitro.games.whfb.rules.dice import equipment, explanations
from arbitro.games.whfb.rules.dice.combat import Combat, Front, Standing
from arbitro.games.whfb.rules.dice.equipment import Moment, Sum, terms, total
from arbitro.games.whfb.rules.dice.parties import UNMODIFIED, Group, Muster, required
from arbitro.games.whfb.rules.dice.wounding import AUTOMATIC, Blow, against_armour, to_save, to_wound
from arbitro.games.whfb.state.troops import NO_SAVE

# WH-23, from first to last.
TURNS = ("impact", "always_first", "charging", "initiative", "last")


class Aim(NamedTuple):
    """So many models of a group, against a target. The group's first `spared` casualties fall on others.

    A character or champion who splits its attacks makes only `attacks` of them here, and its mount follows the first.
    """

    group: int
    target: int
    models: int = 1
    spared: int = 0
    attacks: int | None = None
    mounts: bool = True


class Weapon(NamedTuple):
    """How a model, its `mount` or its chariot's `impact` strikes one target, with the sums behind the blow."""

    part: str
    turn: str
    initiative: int
    attacks: Sum
    blow: Blow
    skills: tuple[int, int]
    hindrance: str | None
    strength: Sum
    save: Sum

    @property
    def when(self) -> tuple[int, int]:
        return TURNS.index(self.turn), -self.initiative


class Attack(NamedTuple):
    aim: Aim
    each: int
    weapon: Weapon


def to_hit(skill: int, against: int, bonus: int = 0) -> int:
    """WH-24: a natural 1 misses and a natural 6 hits."""
    need = 3 if skill > against else 5 if against > 2 * skill else 4
    return min(max(need - bonus, 2), 6)


def attacks_of(combat: Combat, unit: int, standing: Standing, musters: Sequence[Muster]) -> Iterator[Attack]:
    """All that a unit would strike if none of its models fell."""
    moment = combat.moment(unit, standing)
    for enemy, aim in _aims(combat, unit, standing, musters):
        defended = combat.parties[enemy].troop.obstacle and enemy not in standing.beaten
        hindrance = "obstacle" if defended else "afraid" if moment.afraid else None
        for weapon in _weapons(combat.groups[aim.group], combat.groups[aim.target], moment, hindrance):
            if weapon.part == "model":
                yield Attack(aim, aim.attacks or total(weapon.attacks), weapon)
            elif aim.mounts:
                yield Attack(aim, total(weapon.attacks), weapon)


def _aims(combat: Combat, unit: int, standing: Standing, musters: Sequence[Muster]) -> Iterator[tuple[int, Aim]]:
    """Shares the places in contact among a unit's models, and gives each its enemy and its target."""
    span, left, moment = combat.spans[unit], standing.left, combat.moment(unit, standing)
    troops, duel = span.start, combat.duellists(standing)
    orders = [order for order in combat.orders[unit] if left[order.at]]
    free, spared = combat.groups[troops].standing(left[troops]), 0
    # Leaders stand in the front rank. They fight to another side only if they are sent to, or no one else is left.
    sent = {*duel, *(order.by for order in orders)}
    leaders = sorted((at for at in range(troops + 1, span.stop) if left[at]), key=lambda at: at not in sent)
    for front in combat.fronts[unit]:
        if not musters[front.enemy].models:
            continue
        touching = combat.touching(unit, front, musters)
        forward = len(leaders) if front.own == "front" else max(len(sent & {*leaders}), touching - free)
        here = leaders[: max(min(forward, touching), len(sent & {*leaders}))]
        leaders = leaders[len(here) :]
        models = min(max(touching - len(here), 0) + _behind(combat, unit, front, touching, musters, moment), free)
        free -= models
        theirs = combat.spans[front.enemy]
        usual = next((at for at in range(theirs.start, theirs.stop) if left[at] and at not in duel), None)
        for group in ([troops] if models else []) + here:
            if group in duel:
                yield _unit_of(combat, duel[group]), Aim(group, duel[group])
                continue
            own = [each for each in orders if each.by == group and (group != troops or each.enemy == front.enemy)]
            rest = models if group == troops else total(_attacks(combat.groups[group], moment))
            shares = []
            for order in own:
                shares.append((order.enemy, order.at, min(order.number or rest, rest)))
                rest -= shares[-1][2]
            shares = [(front.enemy, usual, rest), *shares] if usual is not None else shares
            for at, (enemy, target, count) in enumerate([share for share in shares if share[2]] or shares[:1]):
                if group == troops:
                    yield enemy, Aim(group, target, count, spared)
                    spared += count
                else:
                    yield enemy, Aim(group, target, attacks=count, mounts=not at)


def _unit_of(combat: Combat, group: int) -> int:
    return next(unit for unit, span in enumerate(combat.spans) if span.start <= group < span.stop)


def _behind(combat: Combat, unit: int, front: Front, touching: int, musters: Sequence[Muster], moment: Moment) -> int:
    """WH-25: the models that fight from behind the front rank, with spears or along the sides of a lance."""
    troop, models = combat.parties[unit].troop, musters[unit].models
    frontage = combat.frontage(unit, models)
    if front.own != "front":
        return 0
    if troop.lance and frontage == LANCE_FRONTAGE and moment.charging and front == combat.fronts[unit][0]:
        ranks, rest = divmod(models - frontage, frontage)
        return 2 * ranks + min(rest, 2)
    braced = troop.weapon == "spear" and equipment.on_foot(troop) and not moment.moved
    return min(touching, models - frontage) if braced else 0


def _attacks(group: Group, moment: Moment) -> Sum:
    model = group.profile
    more = terms(
        two_hands=model.weapon == "two_hands",
        frenzy=model.frenzy and not moment.beaten,
        modifier=group.modifiers.attacks,
    )
    return ("profile", model.attacks), *more


def _weapons(group: Group, target: Group, moment: Moment, hindrance: str | None) -> Iterator[Weapon]:
    model, mount = group.profile, group.profile.mount
    turn = "charging" if moment.charging else "initiative"

    def strikes(part: str, turn: str, initiative: int, attacks: Sum, skill: int, strength: Sum) -> Weapon:
        # A rider's rules and items are not its mount's.
        own = part == "model"
        bonus, power = group.modifiers if own else UNMODIFIED, total(strength)
        piercing = own and (model.armour_piercing or equipment.fires_pistol(model, moment))
        worn = () if bonus.no_armour_save else equipment.armour(target.profile, in_combat=True)
        save, against = against_armour(worn, power, piercing=piercing), target.value("weapon_skill")
        blow = Blow(
            "WH-24",
            hit=AUTOMATIC if part == "impact" else 6 if hindrance else to_hit(skill, against, bonus.hit),
            wound=to_wound(power, target.value("toughness"), bonus.wound),
            save=to_save(save),
            ward=target.profile.ward or NO_SAVE,
            reroll_hits=bonus.reroll_hits or (own and model.hatred and moment.first_round),
            reroll_wounds=bonus.reroll_wounds,
            poison=model.poison if own else bool(part == "mount" and mount and mount.poison),
            killing=own and model.killing_blow and target.man_sized,
            flaming=own and model.flaming,
        )
        return Weapon(part, turn, initiative, attacks, blow, (skill, against), hindrance, strength, save)

    if moment.charging and group.role == "troops" and getattr(model, "chariot", False):
        power = getattr(model, "impact_strength", None) or group.value("strength")
        most = (("profile", 6), *terms(scythes=getattr(model, "scythes", False)))
        yield strikes("impact", "impact", 0, most, 0, (("profile", power),))
    if total(attacks := _attacks(group, moment)) > 0:
        last = model.weapon == "great" and not moment.charging
        own_turn = "always_first" if model.always_first else "last" if last else turn
        strength = equipment.weapon_strength(model, group.value("strength"), moment)
        strength += terms(modifier=group.modifiers.strength)
        yield strikes("model", own_turn, group.value("initiative"), attacks, group.value("weapon_skill"), strength)
    if mount and mount.attacks:
        initiative, skill, power = (
            required(mount, each, who(group, "mount"), f"{group.field}.mount".lstrip("."))
            for each in ("initiative", "weapon_skill", "strength")
        )
        yield strikes("mount", turn, initiative, (("profile", mount.attacks),), skill, (("profile", power),))


def who(group: Group, part: str) -> Text | str:
    if part != "mount":
        return group.name
    assert group.profile.mount
    return group.profile.mount.name or Text("whfb-dice.mount", count=group.models, who=group.name)


def declared(combat: Combat, attack: Attack, models: int) -> Step:
    """Who strikes, when, and how often."""
    aim, each, weapon = attack
    values = {"who": who(combat.groups[aim.group], weapon.part), "target": combat.groups[aim.target].name}
    if weapon.part == "impact":
        return Step("WH-32", Text("whfb-dice.impact", dice=f"{models}D6" + f"+{models}" * (each > 6), **values))
    when = Text(f"whfb-dice.turn.{weapon.turn}", initiative=weapon.initiative)
    each_makes = explanations.shown(weapon.attacks) if each == total(weapon.attacks) else each
    words = Text("whfb-dice.strikes", when=when, count=models * each, models=models, each=each_makes, **values)
    return Step("WH-23", words)


def working(weapon: Weapon, target: Group) -> Iterator[Step]:
    blow, (skill, against) = weapon.blow, weapon.skills
    if weapon.part != "impact":
        if weapon.hindrance:
            yield Step("WH-24" if weapon.hindrance == "obstacle" else "WH-29", Text(f"whfb-dice.{weapon.hindrance}"))
        else:
            words = "whfb-dice.to_hit" if blow.hit == to_hit(skill, against) else "whfb-dice.to_hit_modified"
            yield Step("WH-24", Text(words, skill=skill, against=against, need=blow.hit))
    if blow.reroll_hits:
        yield Step("WH-30", Text("whfb-dice.reroll_hits"))
    if len(weapon.strength) > 1 or weapon.strength[0][0] != "profile":
        yield Step("WH-25", Text("whfb-dice.strength", strength=explanations.shown(weapon.strength)))
    yield from explanations.after_the_hit(blow, (("profile", total(weapon.strength)),), weapon.save, target)
