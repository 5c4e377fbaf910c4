"""The table, as a rule sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, TypeVarTuple

from arbitro.chance.throws import Roll, Throw
from arbitro.chance.tray import Tray
from arbitro.core import Step, Text

T = TypeVar("T", bound=Hashable)
S = TypeVar("S", bound=Hashable)
H = TypeVar("H", bound=Hashable)
R = TypeVar("R")
Args = TypeVarTuple("Args")

# A whole rule, with its arguments bound.
Ruling = Callable[["Table"], R]
# How many dice came to each end.
Counts = tuple[int, ...]
# The steps that tell a throw, from its faces and its outcome.
Telling = Callable[[tuple[int, ...], T], Iterable[Step]]


class Advice(NamedTuple, Generic[T]):
    """The best option, if there is one. `chances` gives those of some events after each option, when they are shown.

    `assumed` holds the stand-ins that both rest on.
    """

    best: T | None
    chances: Callable[[], Mapping[T, Mapping[str, Fraction]]]
    assumed: Iterable[str] = ()


class Choice(NamedTuple, Generic[T]):
    """A player's decision. `options` maps each value to its wording; on a tie the player takes the first.

    Options are weighed by the aim of the procedure that asks. One that matters beyond it brings its own `advice`.
    An offer, which the first option passes over, names the roll that it `concerns`.
    A `shortcut` lets players tell what some dice came to. Its first option rolls them, and the odds take that one.
    """

    name: str
    by: str
    rule: str
    about: Text
    options: Mapping[T, Text]
    advice: Callable[[], Advice[T]] | None = None
    concerns: Roll | None = None
    shortcut: bool = False


class Stage(NamedTuple, Generic[S]):
    """A rule from one state to the next, applied `times` times but never to a state where `until` holds.

    `times` may itself be a rule, with dice but no choices. `opening` explains the stage as it is reached.
    If its states are `alike` in work, the first ones show whether odds for the rest can be afforded.
    """

    rule: Callable[["Table", S], S]
    times: int | Callable[["Table", S], int] = 1
    until: Callable[[S], bool] | None = None
    opening: Callable[[S], Iterable[Step]] | None = None
    alike: bool = False


def aside(opening: Callable[[S], Iterable[Step]]) -> Stage[S]:
    """A stage that only explains."""
    return Stage(lambda _, state: state, 0, opening=opening)


@dataclass(slots=True, eq=False)
class Sequenced(Generic[S]):
    """A rule that is nothing but one sequence."""

    start: S
    stages: tuple[Stage[S], ...]

    def __call__(self, table: "Table") -> S:
        return table.sequence(self.start, self.stages)


# The parts of a state that are out of play.
Gone = frozenset[int]


@dataclass(slots=True, eq=False)
class Local:
    """One turn on just the `parts` that it touches: its stages, the `state` that they take, and the way back."""

    parts: tuple[int, ...]
    stages: tuple[Stage[Any], ...]
    state: Callable[[Sequence[Any]], Hashable]
    parts_of: Callable[[Any], Sequence[Any]]


class Apart(Protocol):
    """A sequence seen as `turns` on a state made of parts, whose scores add up.

    Which parts a turn touches depends only on which of the first few, those `watched`, are gone. None comes back.
    """

    @property
    def start(self) -> Sequence[Any]: ...
    @property
    def turns(self) -> int: ...
    @property
    def watched(self) -> int: ...
    def state(self, parts: Sequence[Any]) -> Hashable: ...
    def parts_of(self, state: Any) -> Sequence[Any]: ...
    def is_gone(self, part: Any) -> bool: ...
    def turn(self, number: int, gone: Gone) -> Local: ...

    def ends(self, number: int) -> int:
        """How many of the sequence's stages are over after a turn."""

    def steering(self, part: Any) -> Hashable:
        """The part without what is only reported."""

    def report(self, part: Any) -> Hashable | None:
        """What is only reported, if anything."""

    def reported(self, earlier: Any, later: Any) -> Hashable:
        """Two reports as one."""

    def with_report(self, part: Any, report: Any) -> Hashable: ...

    def result(self, gone: Gone) -> Mapping[Any, Any]:
        """The result's fields that belong to no one part."""

    def result_of(self, at: int, part: Any) -> Mapping[Any, Any]: ...


class Aim(NamedTuple, Generic[T]):
    """What `player` maximises and everyone else minimises: the expected first score, then the second, and so on.

    Scores are whole numbers from 0 up.
    """

    player: str
    scores: Callable[[T], Sequence[int]]


@dataclass(slots=True)
class Procedure(Generic[T]):
    """A rule with dice that players may want the odds of.

    `result` gives an outcome's fields, the same ones for every outcome; a field is a name, or a path such as
    `("targets", 0, "wounds_left")`. Steps about the dice as a whole cite the rule `cites`.
    """

    rule: Ruling[T]
    result: Callable[[T], Mapping[Any, Any]]
    cites: str
    # The working that comes first, whatever the dice, and more fields for the answer.
    steps: Sequence[Step] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    # How it ended, in the few words that every player must see.
    headlines: Callable[[T], Iterable[Text]] = lambda _: ()
    # Without an aim, a choice shows no odds and a seed takes its first option.
    aim: Aim[T] | None = None
    # For odds: the working in place of what the rule explains on its way, and the last word.
    outline: Callable[[], Iterable[Step]] = tuple
    closing: Sequence[Step] = ()
    # For odds: how often play gets as far as each of these, and more odds, given the dice so far.
    milestones: Sequence[str] = ()
    more_odds: Callable[[Tray], Mapping[str, Any]] | None = None
    # For an action's odds: whether its earlier steps open them, and whether it has odds even with no die left to roll.
    opened_by_action: bool = True
    odds_to_the_end: bool = False
    # One with the same rolls and choices but fewer outcomes, on which odds are worked out instead.
    lighter: "Procedure[Any] | None" = None
    # The same sequence part by part, which is far quicker if it is long.
    apart: Apart | None = None


class Table(ABC):
    """A rule must depend only on its arguments and on what the table answers: for odds it is run many times.

    What a rule says is dropped when nobody will read it, and a generator of steps is then never started.
    """

    # Which repeat of a stage this is, out of how many. It is for wording alone: odds do not keep it.
    lap: tuple[int, int] = (1, 1)
    # The working so far, for a refusal that shows it.
    steps: Sequence[Step] = ()

    @abstractmethod
    def roll(self, throw: Throw[T], telling: Telling[T] | None = None) -> T:
        """The outcome of some dice. Only `telling` sees their faces, so a rule cannot depend on more than it asks."""

    @abstractmethod
    def choose(self, choice: Choice[T]) -> T:
        """A player's decision."""

    @abstractmethod
    def call(self, rule: Callable[["Table", *Args], T], *args: *Args) -> T:
        """`rule(table, *args)`. For odds it is explored once for the same arguments, and then acts as one die."""

    def each(self, rule: Callable[["Table", H, int], Counts], handful: H, dice: int) -> Counts:
        """`rule(table, handful, dice)`, for dice that do not affect one another and whose counts add up.

        Players roll them together. For odds one die is explored, and the others follow from it.
        """
        return self.call(rule, handful, dice)

    @abstractmethod
    def sequence(self, state: S, stages: tuple[Stage[S], ...]) -> S:
        """The state after all the stages. For odds, equal states are merged after each step."""

    def go_on(self, rule: Callable[["Table", *Args], T], *args: *Args) -> T:
        """`rule(table, *args)` as the caller's last word: only wording may follow. For odds, paths meet again here."""
        return rule(self, *args)

    def resolve(self, procedure: Procedure[T]) -> T:
        """The outcome of a procedure. While an action waits in one, the procedure's odds are the action's."""
        return procedure.rule(self)

    def work_out(self, function: Callable[[*Args], R], *args: *Args) -> R:
        """`function(*args)`, which takes no dice. For odds it is worked out once for the same arguments."""
        return function(*args)

    @abstractmethod
    def has_used(self, token: Hashable) -> bool:
        """Whether something that serves only once, such as a player's re-roll, is gone."""

    @abstractmethod
    def use(self, token: Hashable) -> None:
        """Uses it up."""

    @abstractmethod
    def renew(self) -> None:
        """Gives back all that was used up."""

    @abstractmethod
    def assume(self, rule: str) -> None:
        """Records that a stand-in value of this rule was looked up."""

    def mark(self, milestone: str) -> None:
        """Notes that play got this far, for odds that are asked how often it does."""

    def say(self, rule: str, text: Text) -> None:
        """Adds a step to the working."""

    def tell(self, steps: Iterable[Step]) -> None:
        """Adds several."""

    def report(self, result: Mapping[Any, Any]) -> None:
        """Adds fields to the answer's result."""

    def summarise(self, text: Text) -> None:
        """Says who does what, for an action's row in the log."""

    def headline(self, text: Text) -> None:
        """A few words that every player must see: how an action ended, or something that happened by itself."""
        self.show(headlines=[text])

    def show_now(self, **extra: Any) -> None:
        """Adds fields to the answer, even to one that still waits for dice."""

    def show(self, **extra: Any) -> None:
        """Adds fields to the answer itself. A list goes on from an earlier one of the same name."""


AnyStage = Stage[Any]
