"""A game's turn, declared as data: its phases, who acts, and when the game is over."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from arbitro.chance import Table

S = TypeVar("S", bound=BaseModel)


def _unchanged(table: Table, state: S) -> S:
    return state


@dataclass(frozen=True)
class Phase(Generic[S]):
    """`begin` is the rule for all that happens as it starts. The state is already in the phase."""

    name: str
    begin: Callable[[Table, S], S] = _unchanged


@dataclass(frozen=True, kw_only=True)
class Turn(Generic[S]):
    """One round of `phases`, which then repeat. `field` is where the state keeps its phase, if there are several.

    `new_round` is the rule between a round and the next. `who_acts` gives None if anyone may. `out_of_phase` is the
    rule for an action of other phases than the present one: it refuses the action, or takes the game to it.
    """

    phases: tuple[Phase[S], ...]
    field: str | None = None
    new_round: Callable[[Table, S], S] = _unchanged
    who_acts: Callable[[S], str | None] = lambda _: None
    is_over: Callable[[S], bool]
    out_of_phase: Callable[[Table, S, str], S] | None = None

    def phase(self, state: S) -> str:
        return getattr(state, self.field) if self.field else self.phases[0].name

    def is_ahead(self, state: S, phase: str) -> bool:
        """Whether a phase is still to come in this round."""
        return self._place(phase) > self._place(self.phase(state))

    def go_to(self, table: Table, state: S, phase: str) -> S:
        """On to a phase: in this round if it is still to come, and otherwise in the next."""
        if not self.is_ahead(state, phase):
            state = self._begin(table, self.new_round(table, state), self.phases[0])
        return self._begin(table, state, self.phases[self._place(phase)]) if self.is_ahead(state, phase) else state

    def go_on(self, table: Table, state: S) -> S:
        """On to the next phase."""
        following = (self._place(self.phase(state)) + 1) % len(self.phases)
        return self.go_to(table, state, self.phases[following].name)

    def _place(self, phase: str) -> int:
        return [each.name for each in self.phases].index(phase)

    def _begin(self, table: Table, state: S, phase: Phase[S]) -> S:
        return phase.begin(table, state.model_copy(update={self.field: phase.name}) if self.field else state)
