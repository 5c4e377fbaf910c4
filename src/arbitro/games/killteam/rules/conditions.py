"""KT-31: which of a model's abilities are on, and whether the conditions of their effects hold."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from arbitro.games.killteam.rules.tactics import MARKERLIGHTS, find_tactic, spelling
from arbitro.games.killteam.state.abilities import Ability, Effect, Fact, Occasion, When
from arbitro.games.killteam.state.characteristics import ONE
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.effects import FACING, MAKING
from arbitro.games.killteam.state.profiles import Body, Situation, Weapon

B = TypeVar("B", bound=Body)


class Standpoint(NamedTuple):
    """How things look to one model. The situation is always told from the side of whoever acts."""

    model: Body
    acts: bool
    situation: Situation
    occasion: Occasion | None = None
    enemy: Body | None = None
    weapon: Weapon | None = None

    @property
    def charged(self) -> bool:
        if self.situation.charged if self.acts else self.situation.target_charged:
            return True
        always = (each for each in self.model.abilities if not each.chosen)
        return self.occasion == "fighting" and any(bears(each, ["counts_as_charged"]) for each in always)

    @property
    def enemy_charged(self) -> bool:
        return self.situation.target_charged if self.acts else self.situation.charged

    @property
    def was_charged(self) -> bool:
        return self.enemy_charged or (self.acts and self.situation.was_charged)

    @property
    def advanced(self) -> bool:
        return self.situation.advanced if self.acts else self.situation.target_advanced

    @property
    def moved(self) -> bool:
        moved = self.situation.moved or self.situation.fell_back if self.acts else self.situation.target_moved
        return moved or self.advanced or self.charged

    @property
    def wounds_left(self) -> int:
        return self.model.wounds_left or self.model.wounds


_FACTS: dict[Fact, Callable[[Standpoint], object]] = {
    "charged": lambda it: it.charged,
    "was_charged": lambda it: it.was_charged,
    "charged_or_was_charged": lambda it: it.charged or it.was_charged,
    "readied": lambda it: it.situation.readied if it.acts else it.situation.target_readied,
    "moved": lambda it: it.moved,
    "advanced": lambda it: it.advanced,
    "fell_back": lambda it: it.acts and it.situation.fell_back,
    "shaken": lambda it: it.model.shaken,
    "flesh_wounded": lambda it: it.model.flesh_wounds,
    "wounded": lambda it: it.wounds_left < it.model.wounds,
    "badly_wounded": lambda it: 2 * it.wounds_left < it.model.wounds,
    "enemy_charged": lambda it: it.enemy_charged,
    "enemy_flesh_wounded": lambda it: it.enemy and it.enemy.flesh_wounds,
    "obscured": lambda it: it.situation.obscured and it.occasion != "fighting",
    "intervening_terrain": lambda it: it.situation.intervening_terrain and it.occasion == "fighting",
    "long_range": lambda it: it.situation.long_range and it.occasion != "fighting",
    "hits_automatically": lambda it: it.weapon and it.weapon.auto_hit,
    "poisoned": lambda it: it.weapon and it.weapon.wounds_on,
    "damage_1": lambda it: not it.weapon or it.weapon.damage == ONE,
    "several_targets": lambda it: it.weapon and sum(map(bool, it.weapon.split)) > 1,
}


def has_keyword(model: Body | Model, keywords: Iterable[str]) -> bool:
    """Files write them in any case, and in the singular or the plural."""
    return not _singulars(model.keywords).isdisjoint(_singulars(tuple(keywords)))


@lru_cache(maxsize=1024)
def _singulars(keywords: tuple[str, ...]) -> frozenset[str]:
    return frozenset(spelling(each).removesuffix("s") for each in keywords)


def _is_one_of(weapon: Weapon | None, wanted: Iterable[str]) -> bool:
    if weapon is None:
        return False
    kind, name = spelling(weapon.type.kind), spelling(weapon.name or "")
    return any(each == kind if each in _KINDS else each in name for each in map(spelling, wanted))


_KINDS = ("rapidfire", "assault", "heavy", "pistol", "grenade", "melee")


def _tests(when: When, it: Standpoint) -> Iterator[bool | None]:
    """Each condition: None if the players have not said enough to tell."""
    yield not when.during or it.occasion in when.during
    yield all(_FACTS[fact](it) for fact in when.given) and not any(_FACTS[fact](it) for fact in when.unless)
    yield not when.weapon or _is_one_of(it.weapon, when.weapon)
    yield it.situation.round >= when.from_round and it.situation.markerlights >= when.markerlights
    distance = 1 if it.occasion == "fighting" else it.situation.distance
    if when.within is not None:
        yield _could_be_within(when.within, it) if distance is None else distance <= when.within
    if when.beyond is not None:
        yield None if distance is None else distance > when.beyond
    if when.enemy:
        yield has_keyword(it.enemy, when.enemy) if it.enemy and it.enemy.keywords else None
    if when.enemy_leadership_up_to is not None:
        yield it.enemy.leadership <= when.enemy_leadership_up_to if it.enemy and it.enemy.leadership else None


def _could_be_within(inches: float, it: Standpoint) -> Literal[False] | None:
    """KT-23 and KT-26: from within 1" there is no Overwatch, and only a Pistol is fired."""
    close = not it.weapon or it.weapon.type.kind == "pistol" or fires_in_combat(it.weapon)
    return None if inches > 1 or (close and it.occasion != "overwatch") else False


def holds(when: When | None, it: Standpoint) -> bool | None:
    """None if it might, for all that the players have said."""
    verdict: bool | None = True
    for test in _tests(when, it) if when else ():
        if test is False:
            return False
        verdict = verdict and test
    return verdict


def bears(ability: Ability, changes: Collection[str]) -> bool:
    return any(name in changes for effect in ability.effects for name in effect.changes)


def fires_in_combat(weapon: Weapon) -> bool:
    return any(bears(each, ["fires_in_combat"]) for each in weapon.abilities)


def owned(it: Standpoint) -> Iterator[tuple[Ability, Body]]:
    """All that could be on for the model, each with whoever would choose it: its own, and its enemy's auras."""
    yield from ((each, it.model) for each in it.model.abilities if each.reaches == "itself")
    if it.weapon and it.acts:
        yield from ((each, it.model) for each in it.weapon.abilities)
    if it.enemy:
        yield from ((each, it.enemy) for each in it.enemy.abilities if each.reaches == "enemies")


def is_its_tactic(tactic: Ability, it: Standpoint) -> bool:
    """Whose a Tactic is when the players only name it. One that serves either way is the target's, if it can be."""
    if not it.enemy:
        return it.acts or bears(tactic, FACING)
    attacker, target = (it.model, it.enemy) if it.acts else (it.enemy, it.model)
    only_attackers = attacker.specialism == tactic.specialism != target.specialism
    defends = bears(tactic, FACING) and not (only_attackers and bears(tactic, MAKING))
    return defends != it.acts


def switched_on(it: Standpoint) -> Iterator[tuple[Ability, bool]]:
    """The abilities that are on, each with whether the players named it, and so vouch for what cannot be told."""
    for ability, chooser in owned(it):
        using = (*it.situation.using, *chooser.using)
        named = bool(using) and spelling(ability.name) in map(spelling, using)
        if named or not ability.chosen:
            yield ability, named
    tactics = [each for each in map(find_tactic, it.situation.using) if each and is_its_tactic(each, it)]
    for tactic in {each.name: each for each in (*tactics, *map(find_tactic, it.model.using)) if each}.values():
        if not any(each.name == tactic.name for each, _ in owned(it)):
            yield tactic, True
    # KT-30: a typed model is taken to be T'au.
    if it.situation.markerlights and it.acts and (not it.model.keywords or has_keyword(it.model, ["T'au Empire"])):
        yield MARKERLIGHTS, True


class Heeded(NamedTuple):
    """What some abilities ask about their enemy."""

    keywords: frozenset[str]
    leadership: bool
    weapons: frozenset[str]

    @classmethod
    def by(cls, abilities: Iterable[Ability]) -> "Heeded":
        listed = list(abilities)
        conditions = [effect.when for each in listed for effect in each.effects if effect.when]
        keywords = [*(when.enemy for when in conditions), *(each.keywords for each in listed)]
        leadership = any(when.enemy_leadership_up_to is not None for when in conditions)
        return cls(frozenset().union(*keywords), leadership, frozenset().union(*(when.weapon for when in conditions)))

    def names(self, weapon: Weapon) -> bool:
        """Whether they pick it out by its name, and not by its type."""
        return _is_one_of(weapon, [each for each in self.weapons if spelling(each) not in _KINDS])


# The facts that neither the enemy nor the weapon can change.
_SETTLED = "charged", "was_charged", "charged_or_was_charged", "readied", "moved", "advanced", "fell_back"


def _may_bear(effect: Effect, it: Standpoint, reaches: str) -> bool:
    """On an attack that the model makes or faces, whoever the enemy and whatever the weapon."""
    changes, when = effect.changes.keys(), effect.when
    if "counts_as_charged" in changes:
        return True
    if changes.isdisjoint(MAKING if it.acts == (reaches == "itself") else FACING):
        return False
    if when is None or reaches != "itself":
        return True
    in_time = (not when.during or it.occasion in when.during) and it.situation.round >= when.from_round
    return in_time and all(_FACTS[fact](it) for fact in when.given if fact in _SETTLED)


def occasion_of(melee: bool, situation: Situation) -> Occasion:
    return "fighting" if melee else "overwatch" if situation.overwatch else "shooting"


def _all_may_matter(situation: Situation) -> bool:
    return bool(situation.using or situation.markerlights or situation.fell_back)


def in_brief(model: B, acts: bool, situation: Situation, melee: bool) -> B:
    """Without the abilities that cannot bear on an attack, so that models that play alike are equal."""
    if _all_may_matter(situation):
        return model
    it, abilities = Standpoint(model, acts, situation, occasion_of(melee, situation)), []
    for each in model.abilities:
        if not each.chosen and (effects := tuple(one for one in each.effects if _may_bear(one, it, each.reaches))):
            abilities.append(each.model_copy(update={"effects": effects}))
    return model.model_copy(update={"abilities": tuple(abilities), "specialism": None, "level": 1})


def as_heeded(model: B, situation: Situation, heeded: Heeded) -> B:
    """With only the keywords and the Leadership that its enemy asks about."""
    # What it lays on its enemies may ask about the model itself.
    if _all_may_matter(situation) or any(each.reaches == "enemies" for each in model.abilities):
        return model
    # To have none is to leave them unsaid.
    keywords = ("?", *(each for each in heeded.keywords if has_keyword(model, [each]))) if model.keywords else ()
    leadership = model.leadership if heeded.leadership else None
    return model.model_copy(update={"keywords": keywords * bool(heeded.keywords), "leadership": leadership})
