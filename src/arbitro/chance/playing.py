"""The table that plays one game: with the players' dice, and then with seeded ones if it has any."""

import random
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar, TypeVarTuple

from arbitro.chance.outcomes import Told, told_step, written
from arbitro.chance.table import Choice, Stage, Table, Telling
from arbitro.chance.throws import Roll, Throw
from arbitro.chance.tray import EMPTY, Tray
from arbitro.core import Step, Text

T = TypeVar("T", bound=Hashable)
Args = TypeVarTuple("Args")


class DiceNeeded(Exception):
    """`throw` is the one that waits, if none of its dice is known yet."""

    def __init__(self, roll: Roll, count: int, need: int | None) -> None:
        self.roll, self.count, self.need = roll, count, need
        self.throw: Throw[Any] | None = None


class ChoiceNeeded(Exception):
    def __init__(self, choice: Choice[Any]) -> None:
        self.choice = choice


class Playing(Table):
    """Stops at the first die missing unless it has `rng`, and at the first decision unless it has `decide`."""

    def __init__(
        self,
        tray: Tray = EMPTY,
        rng: random.Random | None = None,
        decide: Callable[["Playing", Choice[Any]], Any] | None = None,
        *,
        telling: bool = True,
    ) -> None:
        self.tray, self.rng, self.decide, self.telling = tray, rng, decide, telling
        self.place = tray.start
        self.steps: list[Step] = []
        self.result: dict[Any, Any] = {}
        # Fields for the answer once it is whole, and from now on.
        self.extra: dict[str, Any] = {}
        self.about: dict[str, Any] = {}
        self.assumed: dict[str, None] = {}
        self.tokens: frozenset[Hashable] = frozenset()
        self.offered: set[Hashable] = set()
        # Whether stages are explained as they are reached. Odds have their own outline.
        self.explaining = telling
        # All that was used, the last roll of each kind, and the part that the tray did not give.
        self.dice: dict[str, list[int | str]] = {}
        self.choices: dict[str, list[Any]] = {}
        self.rolls: dict[str, Roll] = {}
        self.rolled: dict[str, list[int]] = {}
        self.decided: dict[str, list[Any]] = {}

    def roll(self, throw: Throw[T], telling: Telling[T] | None = None) -> T:
        hands: list[tuple[int, ...]] = []
        for roll, count in throw.parts:
            faces, self.place = self.tray.draw(self.place, roll, count)
            if len(faces) < count:
                try:
                    more = self.supply(roll, count - len(faces), None if hands else throw.need)
                except DiceNeeded as missing:
                    missing.throw = None if hands or faces else throw
                    raise
                self.rolled.setdefault(roll.name, []).extend(more)
                faces += more
            if faces:
                self.dice.setdefault(roll.name, []).extend(map(written, faces) if self.tray.has_told else faces)
                self.rolls[roll.name] = roll
            hands.append(faces)
        outcome = throw.outcome(tuple(hands))
        if self.tray.has_told and any(isinstance(face, Told) for hand in hands for face in hand):
            self.say(*told_step(throw, tuple(hands), outcome))
        elif telling and self.telling:
            self.tell(telling(sum(hands, ()), outcome))
        return outcome

    def supply(self, roll: Roll, count: int, need: int | None) -> tuple[int, ...]:
        if self.rng is None:
            raise DiceNeeded(roll, count, need)
        # Of the generator's methods, only `random` is promised to give the same numbers in every Python.
        return tuple([int(self.rng.random() * roll.sides) + 1 for _ in range(count)])

    def choose(self, choice: Choice[T]) -> T:
        given, self.place = self.tray.decision(self.place, choice.name, choice.options)
        if not given:
            if self.decide is None:
                raise ChoiceNeeded(choice)
            given = (self.decide(self, choice),)
            self.decided.setdefault(choice.name, []).extend(given)
        self.choices.setdefault(choice.name, []).extend(given)
        option: T = given[0]
        if choice.concerns and choice.concerns.handful is not None:
            self.offered.add(choice.concerns)
        return option

    def call(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        return rule(self, *args)

    def sequence(self, state: T, stages: tuple[Stage[T], ...]) -> T:
        outer = self.lap
        for rule, times, until, opening, _ in stages:
            if opening and self.explaining:
                self.tell(opening(state))
            if until and until(state):
                continue
            count = times if isinstance(times, int) else times(self, state)
            for lap in range(1, count + 1):
                self.lap = lap, count
                state = rule(self, state)
                if until and until(state):
                    break
        self.lap = outer
        return state

    def has_used(self, token: Hashable) -> bool:
        return token in self.tokens

    def use(self, token: Hashable) -> None:
        self.tokens |= {token}

    def renew(self) -> None:
        self.tokens = frozenset()

    def assume(self, rule: str) -> None:
        self.assumed[rule] = None

    def say(self, rule: str, text: Text) -> None:
        if self.telling:
            self.steps.append(Step(rule, text))

    def tell(self, steps: Iterable[Step]) -> None:
        if self.telling:
            self.steps += steps

    def report(self, result: Mapping[Any, Any]) -> None:
        self.result |= result

    def summarise(self, text: Text) -> None:
        self.about["summary"] = text

    def show_now(self, **extra: Any) -> None:
        self.about |= extra

    def show(self, **extra: Any) -> None:
        for name, value in extra.items():
            self.extra[name] = self.extra.get(name, []) + value if isinstance(value, list) else value


def first_option(table: Playing, choice: Choice[T]) -> T:
    return next(iter(choice.options))


class Counting(Playing):
    """Plays on quietly past a missing die, to count the dice that can be thrown with it."""

    def __init__(self, tray: Tray, first: DiceNeeded) -> None:
        super().__init__(tray, decide=first_option, telling=False)
        self.first = first
        self.count = 0

    def supply(self, roll: Roll, count: int, need: int | None) -> tuple[int, ...]:
        if (roll.name, roll.handful) == (self.first.roll.name, self.first.roll.handful):
            self.count += count
        return (roll.quiet,) * count
