"""An action: what the players send, and the rule that carries it out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from arbitro.chance import Table
from arbitro.chance.questions import Rolled

S = TypeVar("S")


class Action(Rolled):
    """Something done in a game. `do` names it; `dice`, `choices` and `seed` are as in a question."""

    do: str

    @property
    def keeps_to_its_phase(self) -> bool:
        """False if this one may be taken outside the phases of its kind."""
        return True


@dataclass(frozen=True)
class Does(Generic[S]):
    """A kind of action: its form, and `rule(table, state, action) -> state`, which raises Illegal to refuse it.

    It belongs to some `phases`, or to all. `by` names those who could take it in a state, if it is someone's to take.
    """

    form: type[Action]
    rule: Callable[[Table, S, Any], S]
    phases: tuple[str, ...] = ()
    by: Callable[[S], Iterable[str]] | None = None
