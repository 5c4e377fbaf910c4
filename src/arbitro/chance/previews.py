"""Tries a rule out with no dice, to see what it comes to."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

from arbitro.chance.playing import ChoiceNeeded, DiceNeeded, Playing
from arbitro.chance.table import Procedure, Ruling

T = TypeVar("T", bound=Hashable)


def quiet_table() -> Playing:
    """A table with no dice that keeps no steps, only the stand-ins that are looked up."""
    return Playing(telling=False)


class _Reached(Exception):
    def __init__(self, procedure: Procedure[Any]) -> None:
        self.procedure = procedure


class _Previewing(Playing):
    def resolve(self, procedure: Procedure[T]) -> T:
        raise _Reached(procedure)


def first_procedure(rule: Ruling[Any]) -> tuple[Procedure[Any] | None, Sequence[str]]:
    """The procedure that a rule comes to first, if any, and the stand-ins that it looks up on the way there."""
    table = _Previewing(telling=False)
    try:
        rule(table)
    except _Reached as reached:
        return reached.procedure, list(table.assumed)
    return None, list(table.assumed)


def takes_dice(rule: Ruling[Any]) -> bool:
    """Whether a rule comes to a roll or a choice."""
    try:
        rule(quiet_table())
    except (DiceNeeded, ChoiceNeeded):
        return True
    return False
