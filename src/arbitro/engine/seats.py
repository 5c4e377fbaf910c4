"""Seats: players who see only part of a game, and act only for their own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from arbitro.core import Answer, ArbitroError, Lang

if TYPE_CHECKING:
    from arbitro.engine.play import Sheet

S = TypeVar("S")
Data = dict[str, Any]


class Forbidden(ArbitroError):
    """A seat has asked for what it may not see or do."""


class Seat(NamedTuple):
    """A seat sees all that its members know. It acts for all of them, or `only` for some."""

    name: str
    only: tuple[str, ...] = ()


class Sight(ABC):
    """A state as a seat knows it. It holds nothing else, and two are equal if the seat cannot tell them apart."""

    @abstractmethod
    def data(self) -> Data:
        """What stands for the state, as plain data."""

    @abstractmethod
    def view(self) -> Data: ...

    @abstractmethod
    def now(self) -> Data: ...

    @abstractmethod
    def sheets(self) -> Sequence["Sheet"]: ...

    @abstractmethod
    def picture(self, lang: Lang) -> str | None: ...

    @abstractmethod
    def odds(self, action: Data) -> Answer:
        """What the seat can work out about one of its actions. It may raise Illegal."""

    @abstractmethod
    def ask(self, question: Data) -> Answer:
        """A question about the state. It may raise Illegal."""


class Witnessed(NamedTuple):
    """An action and its answer as a seat knows them. The answer has `needs` only if they are the seat's to meet."""

    action: Data
    answer: Answer
    # Whether it is the seat's own action.
    own: bool


@dataclass(frozen=True, kw_only=True)
class Seating(Generic[S]):
    """A game's seats. Whatever these functions do not hand over is kept back."""

    # Each seat's name, and its members.
    seats: Callable[[S], Mapping[str, Sequence[str]]]
    sight: Callable[[S, Seat], Sight]
    # From the states before and after, the action and its answer. None if the seat notices nothing.
    witness: Callable[[S, S, Seat, Data, Answer], Witnessed | None]
    # An action that a seat sends, without dice, as it is to be played. It raises Forbidden if it is not the seat's.
    admit: Callable[[S, Seat, Data], Data]
    # What a seat is told in place of a refusal, or an error (None), that comes of something hidden.
    refusal: Callable[[Answer | None], Answer]
    # And while another action waits.
    not_yet: Answer
    # Whether the referee makes this roll after a seat's, because a wait for it would give something away.
    rolls_unseen: Callable[[Mapping[str, Any]], bool]
