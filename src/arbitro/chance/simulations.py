"""Many seeded plays of one game under one budget, and what can be estimated from them."""

import math
import random
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from statistics import NormalDist, fmean
from types import FunctionType
from typing import Any, NamedTuple, Self, TypeVar, TypeVarTuple, cast

from pydantic import BaseModel

from arbitro.chance.playing import Playing, first_option
from arbitro.chance.table import Choice, Telling
from arbitro.chance.throws import Throw
from arbitro.chance.work import WORK
from arbitro.core import Text, TooMuchWork
from arbitro.core.budget import budget

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
Args = TypeVarTuple("Args")

# The work of an action in a small game, and the actions after which the whole can be foreseen.
_ACTION, _SAMPLE = 60, 6_000
# The work of a turn for each unit of a game's weight. The plays that fit by this measure are never refused.
_TURN = 39
_SMALLEST = 8
_Z95 = NormalDist().inv_cdf(0.975)


def seeded_table(seed: int) -> Playing:
    """A table that rolls for those whom nobody plays."""
    return Playing(rng=random.Random(seed))


class Rolling(Playing):
    """Rolls every die as `Playing` would with that seed, takes each choice's first option, and keeps no record."""

    def __init__(self, seed: int, thrown: int) -> None:
        rng = random.Random(seed)
        super().__init__(rng=rng, decide=first_option, telling=False)
        self.next, self.thrown = rng.random, thrown
        self.worked_out: dict[Hashable, Any] = {}
        for _ in range(thrown):
            self.next()

    def roll(self, throw: Throw[T], telling: Telling[T] | None = None) -> T:
        hands = [self.supply(roll, count, None) for roll, count in throw.parts]
        self.thrown += sum(map(len, hands))
        return throw.outcome(tuple(hands))

    def choose(self, choice: Choice[T]) -> T:
        return first_option(self, choice)

    def work_out(self, function: Callable[[*Args], R], *args: *Args) -> R:
        try:
            found: R = self.worked_out[function, args]
        except KeyError:
            found = self.worked_out[function, args] = function(*args)
        return found

    def headline(self, text: Text) -> None:
        """Nobody is watching."""


class Light:
    """A record without its form's checks, which is several times quicker to read and to copy. It equals only itself."""

    # Its properties, each of which is worked out once.
    derived: tuple[str, ...] = ()

    def model_copy(self, *, update: dict[str, Any]) -> Self:
        copy = object.__new__(type(self))
        fields = copy.__dict__ = self.__dict__ | update
        for name in self.derived:
            if name in fields:
                del fields[name]
        return copy


class _Once:
    """As `cached_property`, without the lock that it takes before Python 3.12."""

    def __init__(self, name: str, function: Callable[[Any], Any]) -> None:
        self.name, self.function = name, function

    def __get__(self, record: Light, _: type) -> Any:
        value = record.__dict__[self.name] = self.function(record)
        return value


@cache
def _light(form: type[BaseModel]) -> type[Light]:
    spaces = [vars(each) for each in reversed(form.__mro__) if each not in BaseModel.__mro__]
    own = {name: each for space in spaces for name, each in space.items() if not name.startswith("_")}
    methods = {name: each for name, each in own.items() if isinstance(each, FunctionType)}
    once = {name: _Once(name, each.fget) for name, each in own.items() if isinstance(each, property) and each.fget}
    return type(form.__name__, (Light,), {**methods, **once, "derived": tuple(once)})


def lightened(value: R) -> R:
    """A record, and the records within it, as light ones with the same fields, properties and methods."""
    light: Any = value
    if isinstance(value, BaseModel):
        light = object.__new__(_light(type(value)))
        light.__dict__ = {name: lightened(each) for name, each in value}
    elif type(value) is tuple:
        light = tuple(map(lightened, light))
    return cast(R, light)


class Cast(NamedTuple):
    """Who is in a game: its characters, the things that they can use, and the pairs that it keeps track of."""

    characters: int
    things: int
    pairs: int


class Simulation:
    """So many `runs` of at most so many `turns`. It is refused as soon as the first actions show that it is too long.

    `cure` words the refusal, from the runs that would fit.
    """

    def __init__(self, runs: int, turns: int, cast: Cast, cure: Callable[[int], Text]) -> None:
        self.runs, self.turns, self.cure = runs, turns, cure
        self.allowed = budget().left / _ACTION
        # Each action costs more in a crowd.
        self.cost = 1 + cast.characters / 60 + cast.pairs / 100
        size = max(_SMALLEST, cast.characters + cast.things / 2 + 1)
        weight = size * (1 + size / 50 + cast.pairs / 25)
        self.assured_runs = budget().left / _TURN / (turns * weight)
        self.spent, self.foreseen = 0.0, False
        # How long each finished run was, and how far this one has got.
        self.lengths: list[int] = []
        self.turn = 1

    def each_run(self, before: int) -> Iterator[int]:
        """The number of each run, after so many that were played `before`."""
        for run in range(before + 1, before + self.runs + 1):
            yield run
            self.lengths.append(min(self.turn, self.turns))

    def played(self, turn: int, actions: int = 0) -> None:
        """The run has got to this turn, with some more actions."""
        self.turn = turn
        self.spent += actions * self.cost
        if not actions:
            return
        if self.spent > _SAMPLE and not self.foreseen:
            self.foreseen = True
            # Until a run has ended, it must be taken to last all its turns.
            turns = fmean(self.lengths) if self.lengths else self.turns
            self._require(self.spent / (sum(self.lengths) + turn) * turns)
        elif self.spent > 2 * self.allowed:
            self._require(self.spent / (len(self.lengths) + 1))

    def _require(self, each_run: float) -> None:
        if (fit := max(self.assured_runs, self.allowed / each_run)) < self.runs:
            raise TooMuchWork(WORK.field, self.cure(int(fit)))


def share(count: int, runs: int) -> dict[str, float]:
    """A share with its 95% Wilson interval, which holds near 0 and 1 too."""
    part, spread = count / runs, _Z95**2 / runs
    centre = (part + spread / 2) / (1 + spread)
    half = math.sqrt(spread * part * (1 - part) + spread**2 / 4) / (1 + spread)
    return _interval(part, centre - half, centre + half)


def average(total: int, squares: int, runs: int) -> dict[str, float]:
    """A mean with its 95% normal interval, from the sum of some counts and that of their squares."""
    variance = max(0, runs * squares - total**2) / (runs * (runs - 1))
    mean, half = total / runs, _Z95 * math.sqrt(variance / runs)
    return _interval(mean, mean - half, mean + half)


def _interval(value: float, low: float, high: float) -> dict[str, float]:
    return {"value": round(value, 6), "low": round(max(0.0, low), 6), "high": round(high, 6)}
