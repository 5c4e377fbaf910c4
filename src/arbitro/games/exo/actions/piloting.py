"""The position check and its levels, and leaving a condition of the scene (EX-7, EX-11 to EX-13)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from arbitro.chance import Choice
from arbitro.core import ArbitroError, Illegal, Text, refuse
from arbitro.games.exo.actions.forms import LeaveCondition, Opposed
from arbitro.games.exo.advice.levels import advise
from arbitro.games.exo.rules import flying, order, positions
from arbitro.games.exo.rules.checks import Check, Contest, Modifier, account, capped_help, contesting
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import BEST_ADVANTAGE, DISTANCES, SPANISH, named, situation
from arbitro.inputs import fold, pick

# How a ship spends its levels when nobody chooses for it, by its goal.
_PREFERRED = {
    "fight": ("improve", "closer", "stay", "leave", "farther"),
    "board": ("closer", "improve", "stay", "leave", "farther"),
    "flee": ("farther", "leave", "improve", "stay", "closer"),
}


def open_rivals(draft: Draft, ship: Ship) -> list[Ship]:
    """The enemies that a pilot may choose: those without a rival, while there are any."""
    contacts = draft.contacts(ship)
    return [enemy for enemy in contacts if not enemy.rivals] or contacts


def position(draft: Draft, pilot: Person, action: Opposed) -> dict[str, Any]:
    ship = positions.flyable(draft, pilot)
    if ship.rivals:
        refuse("EX-13", Text("exo.no.paired", ship=ship.name, rivals=ship.rivals))
    candidates = open_rivals(draft, ship)
    rival = draft.enemy(ship, action.target, candidates)
    if rival.name not in [each.name for each in candidates]:
        refuse("EX-13", Text("exo.no.rival_taken", ship=rival.name, free=[each.name for each in candidates]))
    draft.update(ship, rivals=(rival.name,))
    draft.update(rival, rivals=(*rival.rivals, ship.name))
    if several := len(draft.pairs) > 1:
        draft.say("EX-13", Text("exo.position.paired", ship=ship.name, rival=rival.name))
    other = positions.able_pilot(draft, rival) if action.resisted else None
    if other and not _drawn_in(draft, other):
        other = None
    own = _position_check(draft, pilot, ship, rival, "check", action.gm)
    against = _position_check(draft, other, rival, ship, "against") if other else None
    stances = draft.stance(ship), draft.stance(rival)

    def meaning(contest: Contest) -> dict[str, Any]:
        winner = ship.name if contest.winner == "a" else rival.name if contest.winner == "b" else None
        levels = flying.levels_won(contest, *stances)
        return {"success": contest.winner == "a" and levels > 0, "winner": winner, "levels": levels}

    told = partial(account, (ship.name, rival.name), against)
    contest = draft.table.resolve(contesting(own, against, meaning, told, ties_matter=False))
    levels = flying.levels_won(contest, *stances)
    winner, loser = (ship, rival) if contest.winner == "a" else (rival, ship)
    draft.say(*flying.levels_step(winner.name, contest, levels))
    news = flying.levels_headline(winner.name, levels)
    draft.table.headline(Text("exo.news.between", ship=ship.name, rival=rival.name, news=news) if several else news)
    for left in range(levels, 0, -1):
        if not _spend_level(draft, draft.ships[winner.name], loser, left):
            break
    if levels and draft.in_contact(pair := draft.pair(winner, loser)):
        stands = {"situation": named(pair.situation_of(winner.name)), "distance": named(pair.distance)}
        draft.table.headline(Text("exo.news.position", **stands))
    return meaning(contest)


def _drawn_in(draft: Draft, pilot: Person) -> bool:
    """Counts the rival's check as an action, unless it is one that they may not add."""
    try:
        order.spend_action(draft, pilot, "position", forced=True)
    except Illegal as refusal:
        draft.say(*refusal.answer.steps[0])
        return False
    return True


def _position_check(draft: Draft, pilot: Person, ship: Ship, rival: Ship, roll: str, *more: Modifier) -> Check:
    modifiers = draft.table.work_out(
        flying.position_modifiers, draft.manoeuvre(ship), draft.manoeuvre(rival), draft.stance(ship)
    )
    helped = draft.table.work_out(capped_help, draft.table, draft.use_help(ship.name, "position"))
    return draft.prepare(pilot, "pilot", *modifiers, helped, *more, roll=roll)


def _spend_level(draft: Draft, ship: Ship, rival: Ship, left: int) -> bool:
    """The winner spends one of the levels that it has left, and says whether it goes on to the next."""
    before, ways = positions.footing(draft, ship, rival), tuple(draft.conditions(ship))
    shifts, options = draft.table.work_out(_shifts_for, ship.goal, before, ways, rival.atmospheric)
    advice = partial(advise, draft, ship, rival, before, shifts, left)
    about = Text("exo.shift.about", ship=ship.name, count=left)
    chosen = draft.choose(Choice("shift", ship.name, "EX-11", about, options, advice))
    positions.shift(draft, ship, rival, before, shifts[chosen])
    return chosen != "stay" and draft.in_contact(draft.pair(ship, rival))


def _shifts_for(
    goal: str, before: flying.Footing, ways: Sequence[Condition], atmospheric_rival: bool
) -> tuple[dict[str, flying.Footing], dict[str, Text]]:
    """Where each way to spend a level leads, and its wording, in the order that suits a goal."""
    shifts = flying.shifts(before, ways)
    # A ship in flight makes for a planet or another escape, unless breaking contact is nearer.
    to_break_off = DISTANCES.index("very_long") - DISTANCES.index(before.distance)
    havens = [
        f"leave {way.name}"
        for way, to_go in zip(ways, before.to_go, strict=True)
        if goal == "flee" and way.shakes_off(atmospheric_rival) and to_go <= to_break_off
    ]
    ranked = sorted(shifts, key=lambda each: (each not in havens, _PREFERRED[goal].index(each.partition(" ")[0])))
    return {each: shifts[each] for each in ranked}, {each: _worded(each, shifts[each], ways) for each in ranked}


def _worded(shift: str, after: flying.Footing, ways: Sequence[Condition]) -> Text:
    if shift in ("farther", "closer"):
        return Text(f"exo.shift.{shift}", distance=named(after.distance))
    if shift == "improve":
        return Text(
            "exo.shift.improve", own=named(situation(after.advantage)), theirs=named(situation(-after.advantage))
        )
    for way, to_go in zip(ways, after.to_go, strict=True):
        if shift == f"leave {way.name}":
            return Text("exo.shift.leave", condition=way.title, done=way.levels - to_go, levels=way.levels)
    return Text("exo.shift.stay")


def leave(draft: Draft, pilot: Person, action: LeaveCondition) -> dict[str, Any]:
    """Dives into an atmosphere, makes a jump or, before the encounter, simply leaves a condition."""
    ship = positions.flyable(draft, pilot)
    ways = {each.name: each for each in draft.conditions(ship) if each.levels or each.jumps or each.atmosphere}
    if not ways:
        refuse("EX-7", Text("exo.no.way_out", ship=ship.name))
    if action.condition is None and len(ways) > 1:
        raise ArbitroError("condition", Text("exo.bad.which", known=list(ways)))
    name = action.condition or next(iter(ways))
    condition = ways.get(SPANISH.get(fold(name), name)) or pick(name, ways, "condition", partial=True)
    if (missing := condition.levels_to_go(ship.progress)) and draft.phase != "approach":
        refuse("EX-7", Text("exo.no.way_far", condition=condition.title, count=missing))
    if condition.atmosphere:
        return {"success": _dive(draft, pilot, ship, condition, action)}
    if condition.jumps:
        positions.advance(draft, ship, condition, ship.progress.get(condition.name, 0) + 1)
        draft.table.headline(Text("exo.news.jumps", ship=ship.name))
    else:
        positions.get_clear(draft, ship, condition)
    return {"success": True}


def _dive(draft: Draft, pilot: Person, ship: Ship, planet: Condition, action: LeaveCondition) -> bool:
    if ship.fired:
        refuse("EX-7", Text("exo.no.dive_after_firing", ship=ship.name))
    draft.update(ship, diving=draft.phase != "approach")
    if draft.roll(pilot, "pilot", flying.DIVE, action.gm).success:
        positions.get_clear(draft, ship, planet)
        return True
    draft.announce("EX-7", Text("exo.way.failed", ship=ship.name))
    for enemy in draft.contacts(ship):
        pair = draft.pair(ship, enemy)
        positions.set_distance(draft, enemy, ship, flying.after_failed_dive(pair.distance))
        if (advantage := pair.advantage_of(enemy.name)) < BEST_ADVANTAGE:
            options = {True: Text("rulings.yes"), False: Text("rulings.no")}
            if draft.choose(Choice("press", enemy.name, "EX-7", Text("exo.way.press", ship=enemy.name), options)):
                positions.set_advantage(draft, enemy, ship, advantage + 1)
    return False
