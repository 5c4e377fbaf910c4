"""The table, as a rule sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar, TypeVarTuple

from arbitro.chance.throws import Throw
from arbitro.core.language import Text

T = TypeVar("T", bound=Hashable)
S = TypeVar("S", bound=Hashable)
Args = TypeVarTuple("Args")


class Choice(NamedTuple, Generic[T]):
    """A player's decision. `options` maps each value to its wording; on a tie the player takes the first."""

    name: str
    by: str
    rule: str
    about: Text
    options: Mapping[T, Text]


class Stage(NamedTuple, Generic[S]):
    """A rule from one state to the next, applied `times` times but never to a state where `until` holds.

    `times` may itself be a rule, with dice but no choices.
    """

    rule: Callable[["Table", S], S]
    times: int | Callable[["Table", S], int] = 1
    until: Callable[[S], bool] | None = None


class Table(ABC):
    """A rule must depend only on its arguments and on what the table answers: for odds it is run many times."""

    # Whether anyone will read the working. A rule can skip wording it when not.
    telling = False
    # Whether anyone asked about milestones.
    marking = False
    # While telling: the faces of the last throw, and which repeat of a stage this is, out of how many.
    faces: tuple[int, ...] = ()
    lap: tuple[int, int] = (1, 1)

    @abstractmethod
    def roll(self, throw: Throw[T]) -> T:
        """The outcome of some dice."""

    @abstractmethod
    def choose(self, choice: Choice[T]) -> T:
        """A player's decision."""

    @abstractmethod
    def call(self, rule: Callable[["Table", *Args], T], *args: *Args) -> T:
        """`rule(table, *args)`. For odds it is explored once for the same arguments, and then acts as one die."""

    @abstractmethod
    def sequence(self, state: S, stages: tuple[Stage[S], ...]) -> S:
        """The state after all the stages. For odds, equal states are merged after each step."""

    @abstractmethod
    def assume(self, rule: str) -> None:
        """Records that a stand-in value of this rule was looked up."""

    @abstractmethod
    def say(self, rule: str, text: Text) -> None:
        """Adds a step to the working."""

    @abstractmethod
    def mark(self, milestone: str) -> None:
        """Notes that play got this far, for odds that are asked how often it does."""


@dataclass(slots=True, eq=False)
class Sequenced(Generic[S]):
    """A rule that is nothing but one sequence."""

    start: S
    stages: tuple[Stage[S], ...]

    def __call__(self, table: Table) -> S:
        return table.sequence(self.start, self.stages)


@dataclass(slots=True, eq=False)
class DiceFirst(Generic[S]):
    """A rule in two parts. `dice` looks only at a part of the state, `given`; `then` says what its outcome does.

    It is a `Table.call` and what follows it, split so that odds need not run the rule again for each outcome.
    """

    dice: Callable[[Table, Any], Any]
    given: Callable[[S], Hashable]
    then: Callable[[Table, S, Any], S]

    def __call__(self, table: Table, state: S) -> S:
        return self.then(table, state, table.call(self.dice, self.given(state)))


# A whole rule, with its arguments bound.
Ruling = Callable[[Table], T]
AnyStage = Stage[Any]
