"""KT-21: moving, Advancing, Falling Back and Readying. The players measure the move, and the game keeps its mark."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from arbitro.chance import Aim, Procedure, Roll, Table
from arbitro.core import Step, Text
from arbitro.games.killteam.actions.acting import (
    Names,
    PhaseAction,
    Rolling,
    SomeNames,
    begin_turn,
    end_turn,
    heed,
    pay_for_rerolls,
    play,
    seats_of,
    switch_on,
)
from arbitro.games.killteam.rules.explanations import modified
from arbitro.games.killteam.rules.phases import bars
from arbitro.games.killteam.rules.phases.rolls import OWNER, Attempt, lists
from arbitro.games.killteam.rules.phases.standing import could_have, effects, names
from arbitro.games.killteam.state.match import Match, Seat
from arbitro.inputs import Flag

_POOR_ADVANCE = 3


class Moving(PhaseAction):
    models: SomeNames


class MoveModels(Moving):
    """With `advance`, the players have rolled for it themselves."""

    advance: Flag = False


class Advance(Moving, Rolling):
    rolls: ClassVar = lists("advance")

    using: Names = ()


def reach(match: Match, seat: Seat) -> int | None:
    """How many inches a model moves, if its datasheet says."""
    move = match.model(seat).datasheet.move
    more = effects(match, seat).total("move") if could_have(match, seat, "move") else 0
    return None if move is None else max(0, move + more)


def mark(table: Table, match: Match, seat: Seat, action: PhaseAction, **marks: Any) -> Match:
    """One model's turn in the Movement phase. Whatever moves ends over 1" from every enemy, and is not Readied."""
    waiting = [bars.warning("KT-22", "charge_waits", model=match.charge.model)] if match.charge else []
    begin_turn(table, match, seat, action, [*bars.to_moving(match, seat, falling_back="fell_back" in marks), *waiting])
    after = match.with_model(seat, **{"readied": False} | marks)
    return end_turn(match, after.with_engaged(seat, ()) if "moved" in marks else after, seat, action)


def _tell_reach(table: Table, match: Match, seats: Sequence[Seat]) -> None:
    reaches = {seat: inches for seat in seats if (inches := reach(match, seat)) is not None}
    for inches in dict.fromkeys(reaches.values()):
        models = names(match, [seat for seat in reaches if reaches[seat] == inches])
        table.say("KT-21", Text("killteam-round.reach", models=models, inches=inches))


def move(table: Table, match: Match, action: MoveModels) -> Match:
    seats = seats_of(match, action.models, "models")
    for seat in seats:
        match = mark(table, match, seat, action, moved=True, advanced=action.advance or match.model(seat).advanced)
    how, models = "advances" if action.advance else "moves", names(match, seats)
    _tell_reach(table, match, [] if action.advance else seats)
    table.say("KT-2", Text(f"killteam-match.{how}", models=models, count=len(seats)))
    table.summarise(Text(f"killteam-match.summary.{how}", models=models, count=len(seats)))
    return match


def advance(table: Table, match: Match, action: Advance) -> Match:
    seats = seats_of(match, action.models, "models")
    table.summarise(Text("killteam-match.summary.advances", models=names(match, seats), count=len(seats)))
    for seat in seats:
        match = mark(table, match, seat, action, moved=True, advanced=True)
    for seat in seats:
        match = switch_on(table, match, seat, action.using, allowed=action.out_of_phase)
        play(table, _advance_roll(match, seat, action))
        match = pay_for_rerolls(table, match, {OWNER: seat.team})
    table.say("KT-2", Text("killteam-match.advances", models=names(match, seats), count=len(seats)))
    return match


def _advance_roll(match: Match, seat: Seat, action: Advance) -> Procedure[int]:
    """Its outcome is the inches that the model adds to its Move."""
    name, usual, own = match.model(seat).name, reach(match, seat), effects(match, seat, using=action.using)
    halved = 2 if "halves_advance" in own else 1
    attempt = Attempt(
        Roll("advance", OWNER, "KT-21", Text("killteam-round.roll.advance", model=name)),
        own.value("advance_dice") or 1,
        lambda faces: math.ceil(max(faces) / halved),
        lambda inches: Text("killteam-round.inches_more", inches=inches),
        lambda inches: inches * halved <= _POOR_ADVANCE,
        frozenset([OWNER] if action.rerolls and match.teams[seat.team].may_reroll else []),
        "reroll_advance" in own,
    )

    def headlines(more: int) -> Iterator[Text]:
        said = "killteam-round.advances_by" if usual is None else "killteam-round.advances_to"
        yield Text(said, model=name, inches=(usual or 0) + more)

    return Procedure(
        lambda table: max(0, (own.value("advances_by") or attempt.make(table)) + own.total("advance_modifier")),
        lambda more: {"inches": more},
        "KT-21",
        steps=[
            Step(
                "KT-21",
                Text(
                    "killteam-round.advance_roll", model=name, modified=modified(tuple(own.get("advance_modifier", ())))
                ),
            )
        ],
        headlines=headlines,
        aim=Aim(OWNER, lambda more: (more,)),
    )


def fall_back(table: Table, match: Match, action: Moving) -> Match:
    seats = seats_of(match, action.models, "models")
    for seat in seats:
        heed(table, bars.to_falling_back(match, seat), allowed=action.out_of_phase)
        match = mark(table, match, seat, action, moved=True, fell_back=True)
    _tell_reach(table, match, seats)
    for seat in seats:
        for more, ability in effects(match, seat).by_ability("falls_back_further"):
            name = match.model(seat).name
            table.headline(Text("killteam-round.headline.further", model=name, inches=str(more), ability=ability.name))
    return _told(table, match, seats, "falls_back")


def ready(table: Table, match: Match, action: Moving) -> Match:
    seats = seats_of(match, action.models, "models")
    for seat in seats:
        heed(table, bars.to_readying(match, seat), allowed=action.out_of_phase)
        match = mark(table, match, seat, action, readied=True)
    return _told(table, match, seats, "readies")


def _told(table: Table, match: Match, seats: Sequence[Seat], how: str) -> Match:
    table.say("KT-21", Text(f"killteam-round.{how}", models=names(match, seats), count=len(seats)))
    table.summarise(Text(f"killteam-round.summary.{how}", models=names(match, seats), count=len(seats)))
    return match
