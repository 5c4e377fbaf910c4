"""KT-31: what each model of a team gets from its friends' abilities."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from arbitro.games.killteam.armies.reading.abilities import abilities_of, merged, unapplied
from arbitro.games.killteam.armies.reading.clauses import Clause
from arbitro.games.killteam.armies.reading.holders import Holder, for_friends, for_itself
from arbitro.games.killteam.armies.reading.profiles import Named
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.characteristics import MOST_NAMES

_MOST_AURAS = 100
# What an ability does in these roles is no roll of a friend's.
_ITS_OWN = ("command", "suffering")


class Received(NamedTuple):
    """A model's abilities that are `given_by` friends, and the names of those among them that are unapplied."""

    abilities: Sequence[Ability]
    unapplied: list[str]


def spread(team: Sequence[tuple[str, Holder]]) -> Iterator[Received]:
    """For each model of a team, which comes with its name."""
    givers: dict[Named, list[int]] = {}
    for at, (_, holder) in enumerate(team):
        for ability in filter(_reaches_friends, holder.abilities):
            if all(map(holder.gives, ability.meaning.clauses)):
                givers.setdefault(ability, []).append(at)
    for at, (_, holder) in enumerate(team):
        found: dict[Ability, list[str]] = {}
        for ability, places in islice(givers.items(), _MOST_AURAS):
            names = [team[each][0] for each in places if each != at]
            for each in merged(_received(ability, holder, at in places) if names else ()):
                found.setdefault(each, []).extend(names)
        given = [
            each.model_copy(update={"given_by": tuple(dict.fromkeys(by))[:MOST_NAMES]}) for each, by in found.items()
        ]
        kept, excess = given[:_MOST_AURAS], given[_MOST_AURAS:]
        left_out = [each for each in kept if each.may_change] + excess
        yield Received(kept, [each.name for each in left_out[:MOST_NAMES]])


def _reaches_friends(ability: Named) -> bool:
    return bool(ability.meaning.of_friends) or any(map(for_friends, ability.meaning.clauses))


def _received(ability: Named, holder: Holder, has_it: bool) -> Iterator[Ability]:
    name, meaning, _ = ability
    roles = meaning.of_friends if not meaning.friends or holder.has_keyword(meaning.friends) else ()
    for clause in meaning.clauses:
        if (
            (given := for_friends(clause))
            and _is_for(clause, holder, has_it)
            and not holder.loses(given.when.get("choice", name))
        ):
            found = abilities_of(name, given)
            roles = roles if found else ability.unread().may_change
            yield from found
    if (roles := tuple(each for each in roles if each not in _ITS_OWN)) and not has_it:
        yield unapplied(name, roles)


def _is_for(clause: Clause, holder: Holder, has_it: bool) -> bool:
    """A model needs no friend for what it does for itself."""
    if not holder.is_meant(clause):
        return False
    if has_it:
        return not any(for_itself(clause, holder))
    # A rank such as "Sergeant" means those of the giver's own kind, which have the ability too.
    names = clause.when.get("named")
    return not names or holder.has_keyword(names) or holder.is_called(names)
