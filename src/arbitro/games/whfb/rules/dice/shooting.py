"""Shooting (WH-19)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from arbitro.chance import Procedure, Roll, Stage, Table
from arbitro.chance.questions import LONGEST_LIST
from arbitro.chance.throws import die
from arbitro.core import ArbitroError, Step, Text, refuse
from arbitro.games.whfb.rules.dice import equipment, explanations, leadership, wounding
from arbitro.games.whfb.rules.dice.equipment import Sum, terms, total
from arbitro.games.whfb.rules.dice.parties import UNMODIFIED, Group, Left, Party, caveats
from arbitro.games.whfb.rules.dice.wounding import IMPOSSIBLE, Blow, Handful, against_armour, suffer, to_save, to_wound
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state.combats import Situation
from arbitro.games.whfb.state.troops import NO_SAVE, Modifiers, Troop


class Missile(NamedTuple):
    """A thrown weapon's `strength` is added to its user's."""

    inches: int
    centimetres: int
    strength: int
    move_or_fire: bool = False
    piercing: bool = False
    thrown: bool = False

    def range(self, units: str) -> int:
        return self.inches if units == "in" else self.centimetres


MISSILES = {
    "short_bow": Missile(16, 40, 3),
    "bow": Missile(24, 60, 3),
    "long_bow": Missile(30, 75, 3),
    "crossbow": Missile(30, 75, 4, move_or_fire=True),
    "handgun": Missile(24, 60, 4, move_or_fire=True, piercing=True),
    "pistol": Missile(8, 20, 4, piercing=True),
    "sling": Missile(18, 45, 3),
    "javelin": Missile(8, 20, 0, thrown=True),
    "throwing_axe": Missile(6, 15, 1, thrown=True),
    "bolt_thrower": Missile(48, 120, 6),
}
_COVER = {"none": 0, "soft": 1, "hard": 2}


class Shots(NamedTuple):
    """Like shots. Their `situation` has only what bears on their weapon."""

    who: Text | str
    number: int
    skill: int
    strength: Sum
    situation: Situation
    piercing: bool = False
    poison: bool = False
    flaming: bool = False
    bolts: bool = False
    modifiers: Modifiers = UNMODIFIED


class Harm(NamedTuple):
    """The wounds that each group of the target has lost, and whether fire took any."""

    lost: Left
    burnt: bool = False


def shots_of(shooter: Party[Troop], target: Party[Troop], situation: Situation, units: str) -> list[Shots]:
    """The shots of a unit: its front rank's, two ranks' from a hill, and everyone's at a large target."""
    troop, groups = shooter.troop, shooter.groups
    everyone = situation.large_target or target.troop.large_target or troop.skirmishers
    places = troop.models if everyone else (troop.frontage or troop.models) * (2 if situation.hill else 1)
    places = min(situation.shooters or places, troop.models)
    # The champion and the heroes stand in front.
    counts = [max(places - len(groups) + 1, 0), *(at < places for at in range(len(groups) - 1))]
    counts[0] = min(counts[0], troop.machines or counts[0])
    armed = [(group, count) for group, count in zip(groups, counts, strict=True) if count and group.profile.missile]
    barred = [_barred(group, situation, units) for group, _ in armed]
    if all(barred):
        refuse("WH-19", next(filter(None, barred), Text("whfb-dice.no_missile", unit=shooter.name)))
    return [_aimed(*each, situation, units) for each, why in zip(armed, barred, strict=True) if not why]


def _barred(group: Group, situation: Situation, units: str) -> Text | None:
    missile, name = MISSILES[group.profile.missile or ""], Text(f"whfb.gear.{group.profile.missile}")
    if missile.move_or_fire and situation.moved:
        return Text("whfb-dice.move_or_fire", unit=group.name, weapon=name)
    # WH-16: a charger that starts out of range is shot at maximum range.
    if (situation.distance or 0) > missile.range(units) and not situation.stand_and_shoot:
        reach = World(units).length(missile.range(units))
        return Text("whfb-dice.out_of_range", weapon=name, range=reach)
    return None


def _aimed(group: Group, models: int, situation: Situation, units: str) -> Shots:
    model = group.profile
    missile = MISSILES[model.missile or ""]
    far = situation.long_range if situation.distance is None else situation.distance > missile.range(units) / 2
    twice = model.missile == "sling" and not far
    bearing = {
        "long_range": far and not missile.thrown,
        "moved": situation.moved and not missile.thrown,
        "multiple_shots": twice or situation.multiple_shots,
    }
    own = group.value("strength") if missile.thrown else 0
    return Shots(
        group.name,
        models * (2 if twice else 1),
        group.value("ballistic_skill"),
        (("profile", own + missile.strength),),
        situation.model_copy(update=bearing),
        piercing=missile.piercing or model.armour_piercing,
        poison=model.poison,
        flaming=model.flaming,
        bolts=model.missile == "bolt_thrower",
        modifiers=group.modifiers,
    )


def difficulty(shots: Shots, target: Party[Troop]) -> Sum:
    """What makes the roll to hit harder."""
    situation, troop = shots.situation, target.troop
    alone = troop.character and troop.models == 1 and target.groups[0].man_sized
    return terms(
        moved=situation.moved,
        long_range=situation.long_range,
        stand_and_shoot=situation.stand_and_shoot,
        multiple_shots=situation.multiple_shots,
        skirmishers=situation.skirmishers or troop.skirmishers or alone,
        cover=_COVER[situation.cover],
        large_target=-(situation.large_target or troop.large_target),
        modifier=-situation.hit_modifier - shots.modifiers.shoot,
    )


class Volley:
    """All the shots of one unit at another. They strike its rank and file, or else whoever is left."""

    def __init__(self, shots: Sequence[Shots], by: str, target: Party[Troop]) -> None:
        if sum(each.number for each in shots) > LONGEST_LIST:
            raise ArbitroError("shooter", Text("whfb-dice.too_many_dice", most=LONGEST_LIST))
        self.by, self.target, self.room = by, target, target.left
        self.at = next(at for at, wounds in enumerate(target.left) if wounds)
        self.group, self.heir = target.groups[self.at], 1 if target.troop.champion and not self.at else None
        self.alike: dict[tuple[Blow, bool], list[Shots]] = {}
        for each in shots:
            self.alike.setdefault((self._blow(each), each.bolts), []).append(each)

    def _save(self, shots: Shots) -> Sum:
        worn = () if shots.bolts or shots.modifiers.no_armour_save else equipment.armour(self.group.profile)
        return against_armour(worn, total(shots.strength), piercing=shots.piercing)

    def _blow(self, shots: Shots, pierced: int = 0) -> Blow:
        bonus = shots.modifiers
        return Blow(
            "WH-19",
            # A natural 1 misses.
            hit=min(max(7 - shots.skill + total(difficulty(shots, self.target)), 2), IMPOSSIBLE),
            wound=to_wound(total(shots.strength) - pierced, self.group.value("toughness"), bonus.wound),
            save=to_save(self._save(shots)),
            ward=self.group.profile.ward or NO_SAVE,
            reroll_hits=bonus.reroll_hits,
            reroll_wounds=bonus.reroll_wounds,
            poison=shots.poison,
            flaming=shots.flaming,
        )

    def fire(self, table: Table) -> Left:
        """The wounds that the target's groups have left."""
        harm = table.sequence(Harm((0,) * len(self.room)), table.work_out(self._stages))
        left = tuple([had - lost for had, lost in zip(self.room, harm.lost, strict=True)])
        table.tell(self._losses(left))
        return left

    def _stages(self) -> tuple[Stage[Harm], ...]:
        stages = []
        for (blow, bolts), shots in self.alike.items():
            handful = Handful(blow, self.by, tuple(each.who for each in shots), self.group)
            dice, opening = sum(each.number for each in shots), partial(self._working, shots)
            rule = (
                partial(self._bolt, handful, self._ranks(handful, shots[0]))
                if bolts
                else partial(self._handful, handful, dice)
            )
            stages.append(Stage(rule, dice if bolts else 1, self._is_wiped_out, opening))
        healers = [at for at, group in enumerate(self.target.groups) if group.profile.regeneration]
        return (*stages, *(Stage(partial(self._regenerate, at)) for at in healers))

    def _is_wiped_out(self, harm: Harm) -> bool:
        return harm.lost == self.room

    def _suffer(self, harm: Harm, wounds: int, blow: Blow) -> Harm:
        return Harm(
            suffer(harm.lost, self.at, wounds, self.room, self.heir), harm.burnt or (blow.flaming and wounds > 0)
        )

    def _handful(self, handful: Handful, dice: int, table: Table, harm: Harm) -> Harm:
        return self._suffer(harm, table.each(wounding.attack, handful, dice)[0], handful.blow)

    def _ranks(self, handful: Handful, shots: Shots) -> list[Handful]:
        """A bolt as it meets each rank, with 1 less Strength each time."""
        troop = self.target.troop
        frontage = troop.frontage or troop.models
        ranks = (
            1 if troop.skirmishers else frontage if shots.situation.side == "flank" else -(-troop.models // frontage)
        )
        return [handful._replace(blow=self._blow(shots, at)) for at in range(min(ranks, total(shots.strength)))]

    def _bolt(self, handful: Handful, ranks: Sequence[Handful], table: Table, harm: Harm) -> Harm:
        """It goes on through the ranks for as long as it kills."""
        hit, poisoned = table.call(wounding.to_hit, handful, 1)
        each = self.group.wounds
        for pierced, deeper in enumerate(ranks if hit else ()):
            poison = 0 if pierced else poisoned
            if self._is_wiped_out(harm) or not table.call(wounding.wound, deeper, 1 - poison, poison)[0]:
                break
            # WH-22: one hit takes no more than one model's Wounds.
            wounds = table.call(_d3, self.by, each) if each > 1 else 1
            needed = (self.room[self.at] - harm.lost[self.at]) % each or each
            harm = self._suffer(harm, wounds, handful.blow)
            if wounds < needed:
                break
        return harm

    def _regenerate(self, at: int, table: Table, harm: Harm) -> Harm:
        if harm.burnt or not (lost := harm.lost[at]):
            return harm
        restored = table.each(wounding.regenerate, self.target.groups[at], lost)[0]
        return Harm((*harm.lost[:at], lost - restored, *harm.lost[at + 1 :]))

    def _working(self, together: Sequence[Shots], _: object = None) -> Iterator[Step]:
        for shots in together:
            blow, harder = self._blow(shots), difficulty(shots, self.target)
            values = {"who": shots.who, "count": shots.number, "target": self.group.name, "skill": shots.skill}
            need = explanations.shown((("profile", 7 - shots.skill), *harder))
            yield Step("WH-19", Text("whfb-dice.shots", need=need, **values))
            if blow.hit > 6:
                words = "whfb-dice.shots.impossible" if blow.hit == IMPOSSIBLE else "whfb-dice.shots.two_dice"
                yield Step("WH-19", Text(words, need=blow.hit - 3))
            if shots.bolts:
                yield Step("WH-19", Text("whfb-dice.shots.bolt"))
        yield from explanations.after_the_hit(blow, shots.strength, self._save(shots), self.group)

    def casualties(self, left: Left) -> int:
        return self.target.troop.models - self.target.muster(left).models

    def must_test(self, left: Left) -> bool:
        """WH-28: for panic, as far as these shots alone go."""
        troop = self.target.troop
        return any(left) and not leadership.is_immune(troop) and lost_a_quarter(self.casualties(left), troop.models)

    def _losses(self, left: Left) -> Iterator[Step]:
        for group, had, has in zip(self.target.groups, self.room, left, strict=True):
            yield from explanations.losses(group, had, has)

    def result(self, left: Left) -> dict[str, Any]:
        wounds = sum(self.room) - sum(left)
        return {"wounds": wounds, "casualties": self.casualties(left), "panic_test": self.must_test(left)}

    def procedure(self, shooter: Party[Troop] | None = None) -> Procedure[Left]:
        concerned = [(shooter, ("shooting",))] if shooter else []
        steps, extra = caveats("WH-19", *concerned, (self.target, ("shot_at",)))

        def outline() -> Iterator[Step]:
            for together in self.alike.values():
                yield from self._working(together)

        def headlines(left: Left) -> Iterator[Text]:
            yield Text("whfb-dice.shot", unit=self.target.name, count=self.casualties(left))

        return Procedure(self.fire, self.result, "WH-19", steps, extra, headlines, outline=outline)


def lost_a_quarter(casualties: int, models: int) -> bool:
    """WH-28, of the `models` that it had when the phase began."""
    return 4 * casualties >= models


def _d3(table: Table, by: str, most: int) -> int:
    roll = Roll("wounds", by, "WH-19", Text("whfb-dice.roll.wounds"))

    def told(faces: tuple[int, ...], wounds: int) -> Iterator[Step]:
        yield Step("WH-19", Text("whfb-dice.total", about=roll.about, faces=faces, total=wounds))

    return table.roll(die(roll, [min(wounds, most) for wounds in (1, 1, 2, 2, 3, 3)]).worded(str), told)
