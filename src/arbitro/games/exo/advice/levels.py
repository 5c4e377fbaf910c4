"""What each way of spending a level of position does for an escape and for the two ships' shots."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from arbitro.chance.budget import Budget
from arbitro.chance.playing import Playing
from arbitro.chance.table import Choice
from arbitro.core.answers import Illegal
from arbitro.core.errors import TooMuchWork
from arbitro.games.exo.actions.gunnery import shot_at
from arbitro.games.exo.actions.piloting import shift
from arbitro.games.exo.advice.chase import Chase
from arbitro.games.exo.questions.escape import USUAL_TURNS, chase_between
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.checks import success_chance
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.rules.shots import shot_modifiers
from arbitro.games.exo.state.ships import Ship

# Players are waiting to choose, so a long chase is left out.
_SHARE_OF_BUDGET = 0.25


def with_prospects(books: Books, needs: Mapping[str, Any]) -> tuple[dict[str, Any], Sequence[str]]:
    """A `shift` choice with each option's odds, and the stand-ins that they rest on. `books` stand at that choice.

    Only a ship in flight has one thing to make as likely as it can, so only it is told which option is best.
    """
    books = books.fork(table := Playing(telling=False))
    ship, rival = _pair(books, needs["by"])
    values = [option["value"] for option in needs["options"]]
    runner = next((each for each in (ship, rival) if _in_flight(books, each)), None)
    escapes = _escapes(books, ship, runner, values) if runner else {}
    options = []
    for value, option in zip(values, needs["options"], strict=True):
        after = _after(books, ship, value)
        # No stances or combined actions: they end with the turn, and the position lasts.
        after.plans = {}
        odds = {"escapes": escapes[value]} if escapes else {}
        odds |= {"own_hit": _best_shot(after, ship, rival), "rival_hit": _best_shot(after, rival, ship)}
        options.append(option | {"odds": _yes_or_no(odds)})
    best = {"best": max(escapes, key=escapes.__getitem__)} if escapes and runner is ship else {}
    return {**needs, **best, "options": options}, list(table.assumed)


def chosen_by_seed(books: Books, choice: Choice[Any]) -> Any:
    """The best option where there is one. Otherwise the first, which is the crew policy's."""
    if choice.name == "shift" and _in_flight(books, ship := books.ships[choice.by]):
        escapes = _escapes(books.fork(Playing(telling=False)), ship, ship, choice.options)
        return max(choice.options, key=lambda value: escapes.get(value, 0))
    return next(iter(choice.options))


def _pair(books: Books, winner: str) -> tuple[Ship, Ship]:
    return books.ships[winner], books.ships[books.ships[winner].rivals[-1]]


def _in_flight(books: Books, ship: Ship) -> bool:
    """A chase is between two ships."""
    return ship.goal == "flee" and len(books.contacts(ship)) == 1


def _after(books: Books, winner: Ship, value: str) -> Books:
    after = books.fork()
    shift(after, *_pair(books, winner.name), value)
    return after


def _escapes(books: Books, winner: Ship, runner: Ship, values: Iterable[str]) -> dict[str, Fraction]:
    """The chance of escape after each option, within the usual turns and counting this one. Empty past the budget."""
    chaser, levels = books.contacts(runner)[0], (books.levels_left - 1) * (1 if runner is winner else -1)
    chances, solved, budget = {}, dict[str, Chase](), Budget()
    budget.arithmetic *= _SHARE_OF_BUDGET
    for value in values:
        after = _after(books, winner, value)
        if not after.in_contact(pair := after.pair(runner, chaser)):
            chances[value] = Fraction(1)
            continue
        # A chase is solved for every distance, so only a way out makes a new one.
        if (way := value.partition(" ")[2]) not in solved:
            solved[way] = chase_between(after, after.ships[runner.name], after.ships[chaser.name])
            try:
                solved[way].charge(budget, USUAL_TURNS)
            except TooMuchWork:
                return {}
        chase, actions = solved[way], _actions_with_dive(after, runner)
        chances[value] = chase.spending(chase.start(pair.distance), USUAL_TURNS, levels * (value != "stay"), actions)
    return chances


def _actions_with_dive(books: Books, ship: Ship) -> int:
    """The pilot's actions this turn if they go on to dive, or 0 if they may not."""
    pilot = books.at_post(ship, "pilot")
    if pilot is None or ship.fired:
        return 0
    trial = books.fork()
    try:
        turns.require_unbanned(trial, pilot, "leave")
        turns.spend_action(trial, pilot, "leave")
    except Illegal:
        return 0
    return trial.plans[pilot.name].actions


def _best_shot(books: Books, ship: Ship, target: Ship) -> Fraction:
    """The chance that the ship's best gunner hits with its surest weapon, unaimed and unhelped."""
    crew = [each for each in books.aboard(ship) if each.standing and each.side == ship.side]
    gunner = max(crew, key=lambda each: (books.skill(each, "weapons_operator") or ("", -1))[1], default=None)
    if gunner is None:
        return Fraction(0)
    chances = [Fraction(0)]
    for kind in {weapon.kind for weapon in ship.working_weapons}:
        with suppress(Illegal):
            modifiers = shot_modifiers(books.table, books.tables, shot_at(books, ship, target, kind))
            chances.append(success_chance(books.prepare(gunner, "weapons_operator", *modifiers).limit))
    return max(chances)


def _yes_or_no(chances: Mapping[str, Fraction]) -> dict[str, dict[str, str]]:
    return {
        field: {value: str(each) for value, each in (("false", 1 - chance), ("true", chance)) if each}
        for field, chance in chances.items()
    }
