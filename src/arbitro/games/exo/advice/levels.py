"""What each way of spending a level of position does for an escape and for the two ships' shots."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from arbitro.chance import quiet_table
from arbitro.chance.odds.rounds import Onward
from arbitro.chance.table import Advice
from arbitro.core import Illegal, TooMuchWork
from arbitro.core.budget import allowing
from arbitro.games.exo.rules import order, positions
from arbitro.games.exo.rules.chase import USUAL_TURNS, Chase
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.rules.flying import Footing
from arbitro.games.exo.rules.shots import shot_modifiers
from arbitro.games.exo.state.ships import Ship

# Players are waiting to choose, so a longer chase is left out.
_SECONDS = 1.25


def advise(
    draft: Draft, ship: Ship, rival: Ship, now: Footing, shifts: Mapping[str, Footing], left: int
) -> Advice[str]:
    """Only a ship in flight has one thing to make as likely as it can, so only it is told which option is best."""
    table = quiet_table()
    after = {value: draft.fork(table) for value in shifts}
    for value, each in after.items():
        positions.shift(each, ship, rival, now, shifts[value])
    runner = next((each for each in (ship, rival) if each.goal == "flee" and len(draft.contacts(each)) == 1), None)
    escapes = {}
    if runner:
        with suppress(TooMuchWork), allowing(_SECONDS):
            chaser, levels = (rival, left - 1) if runner is ship else (ship, 1 - left)
            escapes = _escapes(after, runner.name, chaser.name, levels)

    def chances() -> dict[str, dict[str, Fraction]]:
        found = {value: {"escapes": escapes[value]} if escapes else {} for value in shifts}
        for value, each in after.items():
            # No stances or combined actions: they end with the turn, and the position lasts.
            each.plans = {}
            found[value] |= {"own_hit": _best_shot(each, ship, rival), "rival_hit": _best_shot(each, rival, ship)}
        return found

    best = max(shifts, key=escapes.__getitem__) if escapes and runner is ship else None
    return Advice(best, chances, table.assumed)


def _escapes(after: Mapping[str, Draft], runner: str, chaser: str, levels: int) -> dict[str, Fraction]:
    """The chance of escape after each option and these further levels, within the usual turns and counting this one."""
    chances = dict.fromkeys(after, Fraction(1))
    # One chase serves for every distance, so only a way out makes a new one.
    by_way: dict[str, tuple[Chase, dict[str, Onward]]] = {}
    for value, draft in after.items():
        ships = draft.ships[runner], draft.ships[chaser]
        if draft.in_contact(pair := draft.pair(*ships)):
            chase, starts = by_way.setdefault(value.partition(" ")[2], (Chase.between(draft, *ships), {}))
            spot = chase.start(pair.distance)
            actions = _actions_with_dive(draft, ships[0]) * chase.may_dive(spot)
            starts[value] = chase.mid_turn(spot, 0 if value == "stay" else levels, actions)
    for chase, starts in by_way.values():
        chances |= zip(starts, chase.chances(after["stay"].table, USUAL_TURNS, list(starts.values()))[-1], strict=True)
    return chances


def _actions_with_dive(draft: Draft, ship: Ship) -> int:
    """The pilot's actions this turn if they go on to dive, or 0 if they may not."""
    pilot = draft.at_post(ship, "pilot")
    if pilot is None or ship.fired:
        return 0
    trial = draft.fork()
    try:
        order.require_unbanned(trial, pilot, "leave")
        order.spend_action(trial, pilot, "leave")
    except Illegal:
        return 0
    return trial.plans[pilot.name].actions


def _best_shot(draft: Draft, ship: Ship, target: Ship) -> Fraction:
    """The chance that the ship's best gunner hits with its surest weapon, unaimed and unhelped."""
    crew = [each for each in draft.aboard(ship) if each.standing and each.side == ship.side]
    gunner = max(crew, key=lambda each: (draft.skill(each, "weapons_operator") or ("", -1))[1], default=None)
    if gunner is None:
        return Fraction(0)
    chances = [Fraction(0)]
    for kind in {weapon.kind for weapon in ship.working_weapons}:
        with suppress(Illegal):
            modifiers = shot_modifiers(draft.table, draft.tables, draft.shot_at(ship, target, kind))
            chances.append(draft.prepare(gunner, "weapons_operator", *modifiers).chance)
    return max(chances)
