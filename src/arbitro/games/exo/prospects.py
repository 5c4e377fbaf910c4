"""What each way of spending a level of position does for an escape and for the two ships' shots."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from arbitro.chance.budget import Budget
from arbitro.chance.playing import Playing
from arbitro.games.exo import turns
from arbitro.games.exo.books import Books
from arbitro.games.exo.chase import Chase
from arbitro.games.exo.checks import success_chance
from arbitro.games.exo.escape import USUAL_TURNS, chase_between
from arbitro.games.exo.gunnery import shot_at
from arbitro.games.exo.piloting import shift
from arbitro.games.exo.ships import Ship
from arbitro.games.exo.shots import shot_modifiers
from arbitro.rulings.answers import Illegal
from arbitro.rulings.errors import TooMuchWork


def with_prospects(books: Books, needs: Mapping[str, Any]) -> tuple[dict[str, Any], Sequence[str]]:
    """A `shift` choice with each option's odds, and the stand-ins that they rest on. `books` stand at that choice.

    Only a ship in flight has one thing to make as likely as it can, so only it is told which option is best.
    """
    ship, table = books.ships[needs["by"]], Playing(telling=False)
    rival = books.ships[ship.rivals[-1]]
    after = {option["value"]: books.fork(table) for option in needs["options"]}
    for value, fork in after.items():
        shift(fork, ship, rival, value)
    odds = {value: dict[str, Fraction]() for value in after}
    best = {}
    runner = next((each for each in (ship, rival) if each.goal == "flee" and len(books.contacts(each)) == 1), None)
    if runner:
        with suppress(TooMuchWork):
            chaser, sign = (rival, 1) if runner is ship else (ship, -1)
            escapes = _escapes(after, runner.name, chaser.name, sign * (books.levels_left - 1))
            odds = {value: {"escapes": chance} for value, chance in escapes.items()}
            best = {"best": max(escapes, key=escapes.__getitem__)} if runner is ship else {}
    for value, fork in after.items():
        # No stances or combined actions: they end with the turn, and the position lasts.
        fork.plans = {}
        odds[value] |= {"own_hit": _best_shot(fork, ship, rival), "rival_hit": _best_shot(fork, rival, ship)}
    options = [option | {"odds": _yes_or_no(odds[option["value"]])} for option in needs["options"]]
    return {**needs, **best, "options": options}, list(table.assumed)


def _escapes(after: Mapping[str, Books], runs: str, chases: str, levels: int) -> dict[str, Fraction]:
    """The chance of escape after each option, within the usual turns and counting this one.

    `levels` are still to be spent after it, the chaser's as negative.
    """
    chances, solved, budget = {}, dict[str, Chase](), Budget()
    for value, books in after.items():
        runner, chaser = books.ships[runs], books.ships[chases]
        if not books.in_contact(pair := books.pair(runner, chaser)):
            chances[value] = Fraction(1)
            continue
        # A chase is solved for every distance, so only a way out makes a new one.
        if (way := value.partition(" ")[2]) not in solved:
            solved[way] = chase_between(books, runner, chaser)
            solved[way].charge(budget, USUAL_TURNS)
        chase, actions = solved[way], _actions_with_dive(books, runner)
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
