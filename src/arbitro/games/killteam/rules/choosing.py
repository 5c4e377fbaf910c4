"""KT-29 and KT-31: which Tactics and abilities can be on together, and who can use them."""

from collections.abc import Iterable, Sequence

from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.killteam.rules.conditions import Standpoint, is_its_tactic
from arbitro.games.killteam.rules.tactics import find_tactic, spelling, title, unknown_ability
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Body, Situation, Weapon


def serves_friends(tactic: Ability) -> bool:
    """Whether a specialist uses it for others."""
    return tactic.whole_team or tactic.within is not None


def is_qualified(model: Body | Model, tactic: Ability) -> bool:
    """KT-29: a specialist's Tactic needs that specialism and level."""
    return tactic.specialism is None or (model.specialism == tactic.specialism and model.level >= tactic.level)


def may_use(model: Body, tactic: Ability) -> bool:
    """For a typed model, which has no keywords, the players' word is taken."""
    return not model.keywords or serves_friends(tactic) or is_qualified(model, tactic)


def clash(abilities: Iterable[Ability]) -> tuple[Ability, Ability] | None:
    """Two that cannot both be on: options of one choice, or Tactics that exclude each other."""
    listed = list(abilities)
    for at, one in enumerate(listed):
        for other in listed[:at]:
            rivals = one.choice and one.choice == other.choice and one.name != other.name
            if rivals or one.excludes == other.name or other.excludes == one.name:
                return other, one
    return None


def check_using(
    attacker: Body, weapons: Sequence[Weapon], targets: Sequence[Body], situations: Sequence[Situation]
) -> None:
    """Every name in `using` is known, and those who use them can."""
    if not (any(each.using for each in (attacker, *targets)) or any(each.using for each in situations)):
        return
    armed = [*attacker.abilities, *(one for weapon in weapons for one in weapon.abilities)]
    known = [*armed, *(one for target in targets for one in target.abilities)]
    _check_names(attacker.using, known, "attacker.using")
    for target, situation in zip(targets, situations, strict=True):
        _check_names(situation.using, known, "situation.using")
        _check_names(target.using, known, "target.using")
        _check_side(Standpoint(attacker, True, situation, enemy=target), armed, target.abilities)
        _check_side(Standpoint(target, False, situation, enemy=attacker), target.abilities, armed)


def _check_names(using: Sequence[str], abilities: Sequence[Ability], field: str) -> None:
    names = {spelling(each.name) for each in abilities}
    for name in using:
        if spelling(name) not in names and not find_tactic(name):
            raise ArbitroError(field, unknown_ability(name, abilities))


def _check_side(it: Standpoint, own: Sequence[Ability], enemys: Sequence[Ability]) -> None:
    named, certain = set(map(spelling, it.situation.using)), set(map(spelling, it.model.using))
    # What both models have may be meant for either.
    named -= {spelling(each.name) for each in enemys}
    tactics = [each for each in map(find_tactic, it.situation.using) if each and is_its_tactic(each, it)]
    for tactic in tactics:
        if not may_use(it.model, tactic):
            specialism = Text(f"killteam-tactics.specialism.{tactic.specialism}")
            said = Text("killteam.illegal.not_its_tactic", tactic=title(tactic), who=specialism, level=tactic.level)
            refuse("KT-29", said)
    chosen = [each for each in own if spelling(each.name) in named | certain]
    if pair := clash([*chosen, *tactics, *filter(None, map(find_tactic, it.model.using))]):
        rule = "KT-31" if pair[0].cost is None else "KT-29"
        refuse(rule, Text("killteam.illegal.clash", one=title(pair[0]), other=title(pair[1])))
