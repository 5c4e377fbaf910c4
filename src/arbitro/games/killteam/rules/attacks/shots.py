"""KT-2 to KT-5: what each roll of an attack needs. A blow is a shot too."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from arbitro.chance import Amount, Roll, shared
from arbitro.core import Text
from arbitro.games.killteam.rules.abilities import Cause, Matchup
from arbitro.games.killteam.rules.conditions import has_keyword
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, FACES, DieTest, Rerolls, Spare
from arbitro.games.killteam.rules.skirmish import Drones
from arbitro.games.killteam.rules.victims import Victim, spares
from arbitro.games.killteam.state.characteristics import ONE
from arbitro.games.killteam.state.effects import Critical, ExtraHits, Mortals, Trigger
from arbitro.games.killteam.state.profiles import Readings

T = TypeVar("T", bound=Trigger)

SAVE = Roll("save", DEFENDER, "KT-4", Text("killteam.roll.save"), quiet=6)
_BEST_IMPROVED_INVULNERABLE = 3


class MortalWounds(NamedTuple):
    """KT-6: what a roll adds to the attack's damage, or does `instead`."""

    counts: tuple[Amount, ...]
    instead: bool


class Hit(NamedTuple):
    success: bool
    overheats: bool = False
    extra_hits: int = 0
    more_attacks: int = 0
    wounds: bool = False
    mortals: MortalWounds | None = None


class Wound(NamedTuple):
    success: bool
    mortals: MortalWounds | None = None
    criticals: int = 0


class Save(NamedTuple):
    success: bool


def _natural(need: int) -> int:
    """A natural 1 fails and a natural 6 succeeds."""
    return 2 if need < 2 else 6 if need > 6 else need


def _rerolled(which: Sequence[str], unmodified: int, need: int) -> range:
    """The faces that its owner re-rolls. A failure is judged before modifiers; a free choice is made after them."""
    below = need if "any" in which else _natural(unmodified) if "failed" in which else 2 if which else 1
    return range(1, below)


def _face_for(trigger: Trigger, modifier: int) -> int:
    return trigger.on - (0 if trigger.unmodified else modifier)


def _fired(triggers: Iterable[T], face: int, modifier: int) -> list[T]:
    return [each for each in triggers if face >= _face_for(each, modifier)]


def _mortal_wounds(rules: Sequence[Mortals]) -> MortalWounds | None:
    return MortalWounds(tuple(each.count for each in rules), any(each.instead for each in rules)) if rules else None


def hit_modifiers(matchup: Matchup, flesh_wounds: int) -> Iterator[tuple[int, Cause]]:
    """KT-2: each modifier with its cause."""
    situation, kind, effects = matchup.situation, matchup.weapon.type.kind, matchup.effects
    if flesh_wounds:
        yield -flesh_wounds, "flesh_wounds"
        if "ignores_flesh_wounds" in effects:
            yield flesh_wounds, "ignores_flesh_wounds"
        else:
            for _, cause in effects.get("ignores_a_flesh_wound", [])[:flesh_wounds]:
                yield 1, "transhuman" if cause == "attacker" else cause
    yield -(matchup.attacker.broken and "ignores_broken" not in effects), "broken"
    yield from effects.get("hit_modifier", ())
    yield from effects.get("to_be_hit", ())
    yield situation.hit_modifier, "other"
    if kind == "melee":
        yield -(situation.intervening_terrain and "ignores_intervening_terrain" not in effects), "intervening_terrain"
        return
    thrown = kind == "grenade" and "launches_to" not in effects
    if situation.long_range and not thrown and "ignores_long_range" not in effects:
        yield -1, "long_range"
    if situation.obscured:
        yield -("ignores_obscured" not in effects), "obscured"
        yield from ((value, f"{owner}_obscured") for value, owner in effects.get("obscured_modifier", ()))
    if kind == "heavy" and (situation.moved or situation.fell_back) and "ignores_moved" not in effects:
        yield -1, "moved"
    if kind == "assault" and situation.advanced and "ignores_advanced" not in effects:
        yield -1, "advanced"


class _HitRules(NamedTuple):
    """What the faces of a hit roll may set off."""

    extra_hits: tuple[ExtraHits, ...]
    another_attack: tuple[Trigger, ...]
    auto_wound: tuple[Trigger, ...]
    hit_mortals: tuple[Mortals, ...]


class ToHit:
    """KT-2. Overwatch and the like have no `skill`, and an automatic hit no `test`.

    An attack that a hit roll gave takes the `further` test, which gives no more.
    """

    def __init__(self, matchup: Matchup, flesh_wounds: int, rerolls: Rerolls, handful: Hashable) -> None:
        effects = matchup.effects
        bare = effects.easiest("hits_on") or (6 if matchup.situation.overwatch else None)
        skill = matchup.attacker.skill
        self.skill = None if bare else skill and max(1, skill - effects.total("better_skill"))
        self.modifiers = tuple(hit_modifiers(matchup, flesh_wounds))
        modifier = sum([value for value, _ in self.modifiers])
        unmodified = bare or self.skill or 6
        self.need = _natural(bare or unmodified - modifier)

        again, forced = (
            set(_rerolled(effects.each("reroll_hits"), unmodified, self.need)),
            effects.each("hits_rerolled"),
        )
        if forced:
            again.update(range(_natural(unmodified) if "successful" in forced else 6, 7))
        rules = _HitRules(*(tuple(effects.each(change)) for change in _HitRules._fields))
        foiled = frozenset(effects.each("missed_on"))
        if foiled and {"failed", "any"}.intersection(effects.each("reroll_hits")):
            again |= foiled
        roll = self.need, modifier, frozenset(again), foiled, "overheats" in effects
        chances = rerolls, spares(effects, "hit", matchup.attacker, ATTACKER)
        self.test = None if "auto_hit" in effects else _hit_test(*roll, rules, *chances, handful)
        self.further = None
        if self.test and rules.another_attack:
            self.further = _hit_test(*roll, rules._replace(another_attack=()), *chances, handful)


@shared
def _hit_test(
    need: int,
    modifier: int,
    again: frozenset[int],
    foiled: frozenset[int],
    overheats: bool,
    rules: _HitRules,
    rerolls: Rerolls,
    spares: tuple[Spare, ...],
    handful: Hashable,
) -> DieTest[Hit]:
    def meaning(face: int) -> Hit:
        if face < need or face in foiled:
            return Hit(False, overheats=overheats and face == 1)
        return Hit(
            True,
            extra_hits=sum(each.count for each in _fired(rules.extra_hits, face, modifier)),
            more_attacks=len(_fired(rules.another_attack, face, modifier)),
            wounds=bool(_fired(rules.auto_wound, face, modifier)),
            mortals=_mortal_wounds(_fired(rules.hit_mortals, face, modifier)),
        )

    roll = Roll("hit", ATTACKER, "KT-2", Text("killteam.roll.hit"), handful=handful)
    return DieTest(roll, list(map(meaning, FACES)), need, rerolls, again, spares)


def to_wound(strength: int, toughness: int) -> int:
    """KT-3."""
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


def _wound_modifier(matchup: Matchup) -> int:
    effects = matchup.effects
    return effects.total("wound_modifier") + effects.total("to_be_wounded") + matchup.situation.wound_modifier


def _criticals(matchup: Matchup) -> list[Critical]:
    """The easiest first, so that their number tells which a roll has set off."""
    return sorted(matchup.effects.each("critical"), key=lambda each: _face_for(each, _wound_modifier(matchup)))


class ToWound:
    """KT-3. `plus` is the weapon's own Strength, or what it adds to the bearer's, once rolled."""

    def __init__(self, matchup: Matchup, plus: int, rerolls: Rerolls, handful: Hashable) -> None:
        effects, target = matchup.effects, matchup.target
        bearer = matchup.weapon.strength.times * ((matchup.attacker.strength or 0) + effects.total("strength"))
        self.strength = max(1, bearer + plus + effects.total("extra_strength"))
        self.toughness = max(1, (target.toughness or 1) + effects.total("toughness") + effects.total("enemy_toughness"))
        if "against_weaker" in effects:
            self.toughness = min(self.toughness, target.strength or self.toughness)
        self.unmodified: int = effects.easiest("wounds_on") or to_wound(self.strength, self.toughness)
        modifier = _wound_modifier(matchup)
        self.modifier, need = modifier, _natural(self.unmodified - modifier)
        again = _rerolled(effects.each("reroll_wounds"), self.unmodified, need)
        self.criticals = _criticals(matchup)
        rules = tuple(effects.each("mortals")), tuple(self.criticals)
        chances = rerolls, spares(effects, "wound", matchup.attacker, ATTACKER)
        self.test = _wound_test(need, modifier, again, *rules, *chances, handful)


@shared
def _wound_test(
    need: int,
    modifier: int,
    again: range,
    mortals: tuple[Mortals, ...],
    criticals: tuple[Critical, ...],
    rerolls: Rerolls,
    spares: tuple[Spare, ...],
    handful: Hashable,
) -> DieTest[Wound]:
    def meaning(face: int) -> Wound:
        if face < need:
            return Wound(False)
        return Wound(True, _mortal_wounds(_fired(mortals, face, modifier)), len(_fired(criticals, face, modifier)))

    roll = Roll("wound", ATTACKER, "KT-3", Text("killteam.roll.wound"), handful=handful)
    return DieTest(roll, list(map(meaning, FACES)), need, rerolls, again, spares)


class Harm(NamedTuple):
    """The save against a wounding attack, if there is one, its Damage, and what the target takes off that."""

    save: DieTest[Save] | None
    damage: Amount
    best_of_two: bool
    halved: bool = False
    less: int = 0
    rerolled: bool = False
    # KT-31: what follows any damage.
    slays: bool = False
    drills_on: int | None = None


class ToSave:
    """KT-4, and the Damage of KT-5. `ap` is as rolled."""

    def __init__(
        self, matchup: Matchup, ap: int, rerolls: Rerolls, handful: Hashable, criticals: Sequence[Critical] = ()
    ) -> None:
        effects, as_rolled = matchup.effects, ap
        damage, more = effects.value("damage") or matchup.weapon.damage, effects.total("extra_damage")
        ap = -effects.value("ap") if "ap" in effects else ap
        improved = ap + effects.total("extra_ap")
        ap = max(ap, min(improved, -effects.easiest("best_ap"))) if "best_ap" in effects else improved
        for each in criticals:
            ap, damage = each.ap.plus if each.ap else ap, each.damage or damage
        ap += sum(each.extra_ap for each in criticals) + effects.total("yields_ap")
        damage = damage._replace(plus=damage.plus + more + sum(each.extra_damage for each in criticals))

        self.shrugged_off = ap == 1 and "ignores_light_ap" in effects
        self.ap = 0 if self.shrugged_off else ap
        self.dust = "dust" in effects and damage == ONE
        self.save = min([matchup.target.save, *effects.each("save")])
        self.armour = self.save + self.ap - self.dust - effects.total("armour_modifier")
        denied = "ignores_invulnerable" in effects or "no_invulnerable" in effects
        invulnerable = None if denied else effects.easiest("invulnerable")
        if invulnerable and invulnerable in FACES and "invulnerable_modifier" in effects:
            improved = invulnerable - effects.total("invulnerable_modifier")
            invulnerable = max(improved, min(invulnerable, _BEST_IMPROVED_INVULNERABLE))
        self.best = min(self.armour, invulnerable or self.armour)
        # A natural 1 fails.
        need, unmodified = max(2, self.best), self.save if self.best == self.armour else self.best
        again = _rerolled(effects.each("reroll_saves"), unmodified, need)
        save = _save_test(need, again, rerolls, handful) if self.best <= 6 else None
        best_of_two = "best_of_two" in effects and damage.dice > 0
        taken_off = "halves_damage" in effects, effects.total("less_damage")
        after = "slays" in effects, effects.easiest("drills_on")
        self.harm = Harm(save, damage, best_of_two, *taken_off, "reroll_damage" in effects, *after)
        # By the number of criticals that the wound roll sets off.
        self.harms: tuple[Harm, ...] = (self.harm,)
        if "critical" in effects and not criticals:
            each_one = _criticals(matchup)
            worse = (ToSave(matchup, as_rolled, rerolls, handful, each_one[: at + 1]) for at in range(len(each_one)))
            self.harms += tuple(each.harm for each in worse)


@shared
def _save_test(need: int, again: range, rerolls: Rerolls, handful: Hashable) -> DieTest[Save]:
    return DieTest(SAVE._replace(handful=handful), [Save(face >= need) for face in FACES], need, rerolls, again)


class Shield(NamedTuple):
    """KT-17: a drone, and the drones that are left once it is out of action."""

    drone: Victim
    others: Drones | None


class Shot(NamedTuple):
    """All that the rule of an attack reads. `weapon` and `target` are their places in the sequence."""

    weapon: int
    target: int
    to_hit: DieTest[Hit] | None
    to_hit_again: DieTest[Hit] | None
    # What a hit leaves on the target in place of any damage: "markerlight", "affliction" or "nothing".
    leaves: str | None
    to_wound: DieTest[Wound]
    # By the number of criticals.
    harms: tuple[Harm, ...]
    victim: Victim
    shields: tuple[Shield, ...]
    # The readings in force. `shield` is None for a target without drones.
    order: str
    shield: str | None
    rolls_lost_shots: bool


def _leaves(matchup: Matchup) -> str | None:
    left, target = matchup.weapon.afflicts, matchup.target
    if matchup.weapon.markerlight or not left:
        return "markerlight" if matchup.weapon.markerlight else None
    return "nothing" if left.keywords and target.keywords and not has_keyword(target, left.keywords) else "affliction"


class Aimed:
    """One weapon against one target: its `shot`, and the sums that lead to it."""

    def __init__(
        self,
        matchup: Matchup,
        victim: Victim,
        shields: tuple[Shield, ...],
        readings: Readings,
        *,
        weapon: int,
        target: int,
        flesh_wounds: int,
        strength: int,
        ap: int,
        handful: Hashable,
    ) -> None:
        profile, rerolls, shield = matchup.weapon, victim.rerolls, readings.shield if shields else None
        rolls_lost_shots = bool(profile.overheats) and not profile.auto_hit and readings.lost_shots == "rolled"
        # A die that might not count must not be thrown, if a 1 on it would matter.
        hits = None if profile.overheats and not rolls_lost_shots else handful
        # Saves are thrown together only if they are alike, and no decision comes between them.
        saves = None if "critical" in matchup.effects or shield else handful

        self.matchup, self.to_hit = matchup, ToHit(matchup, flesh_wounds, rerolls, hits)
        self.to_wound, self.to_save = ToWound(matchup, strength, rerolls, handful), ToSave(matchup, ap, rerolls, saves)
        self.shot = Shot(
            weapon=weapon,
            target=target,
            to_hit=self.to_hit.test,
            to_hit_again=self.to_hit.further,
            leaves=_leaves(matchup),
            to_wound=self.to_wound.test,
            harms=self.to_save.harms,
            victim=victim,
            shields=shields,
            order=readings.order,
            shield=shield,
            rolls_lost_shots=rolls_lost_shots,
        )
