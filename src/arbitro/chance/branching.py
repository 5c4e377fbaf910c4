"""The table that follows every branch.

A rule is run once per path. At a new fork the run takes one branch and queues the others; a queued run is first given
the same answers that led to the fork.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from math import gcd, lcm
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from arbitro.chance.budget import Budget
from arbitro.chance.sequences import Chain, explore_chain, explore_sequence
from arbitro.chance.table import Choice, DiceFirst, Sequenced, Stage, Table
from arbitro.chance.throws import Throw
from arbitro.chance.tray import Place, Tray
from arbitro.chance.trees import Decision, Key, Mix, Then, Tree, mixed, reduced
from arbitro.core.language import Text

T = TypeVar("T", bound=Hashable)
Args = TypeVarTuple("Args")


class Desk(NamedTuple):
    """What a path carries besides the rule's own values. Most paths carry nothing, and have None for a desk."""

    place: Place = ()
    milestones: frozenset[str] = frozenset()

    def at(self, place: Place) -> "Desk | None":
        return Desk(place, self.milestones) if place or self.milestones else None


_CLEAR = Desk()
_NO_ANSWERS = iter(())

# One path: the answers given, its chance since the last choice as weight and total, its desk, and where it will end.
# A path that meets a choice ends there, and its key is a function that builds the choice's tree.
_Run = tuple[tuple[Any, ...], int, int, Desk | None, Mix]


class Explorer:
    """Explores the rules of one question, and remembers its sub-rules until the question is answered.

    With `sharing` it remembers each step of a sequence too, for a question that is explored from several trays.
    """

    def __init__(self, tray: Tray, budget: Budget, *, marking: bool = False, sharing: bool = False) -> None:
        self.tray, self.budget, self.marking, self.sharing = tray, budget, marking, sharing
        self.start = _CLEAR.at(tray.start) if tray.start else None
        self.assumed: dict[str, None] = {}
        self.known: dict[tuple[Hashable, Hashable, Desk | None], Any] = {}

    def change_tray(self, tray: Tray) -> None:
        """What was explored with no given dice left holds for any tray."""
        self.tray, self.start = tray, _CLEAR.at(tray.start)
        self.known = {key: tree for key, tree in self.known.items() if not (key[2] or _CLEAR).place}

    def recall(self, rule: Callable[..., Any], args: tuple[Any, ...], desk: Desk | None) -> Mix:
        tree: Mix | None = self.known.get((rule, args, desk))
        if tree is None:
            tree = self.known[rule, args, desk] = self.explore(rule, args, desk)
        return tree

    def sequence(self, state: Hashable, stages: tuple[Stage[Any], ...], desk: Desk | None) -> Mix:
        return explore_sequence((state, desk), stages, self.recall if self.sharing else self.explore, self.budget)

    def chain(self, state: Hashable, stages: tuple[Stage[Any], ...], desk: Desk | None) -> Chain:
        return explore_chain((state, desk), stages, self.recall if self.sharing else self.explore, self.budget)

    def explore(self, rule: Callable[..., Any], args: tuple[Any, ...], desk: Desk | None) -> Mix:
        if type(rule) is Sequenced:
            return self.sequence(rule.start, rule.stages, desk)
        table, ends = Branching(self), Mix({}, 1)
        if type(rule) is DiceFirst and not (dice := self.recall(rule.dice, (rule.given(*args),), desk)).subtrees:
            table.follow_each(rule.then, args[0], dice, ends)
        else:
            table.waiting.append(((), 1, 1, desk, ends))
            table.follow(rule, args)
        return _tree_of(ends) if table.chose else ends


class Branching(Table):
    run: _Run

    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.telling, self.marking, self.chose = explorer, False, explorer.marking, False
        self.waiting: list[_Run] = []
        # The answers that this run is still to be given again.
        self.script: Iterator[Any] = _NO_ANSWERS

    def follow(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> None:
        """Makes every waiting run, and those that they queue."""
        waiting = self.waiting
        while waiting:
            run = self.run = waiting.pop()
            self.script = iter(run[0])
            outcome = rule(self, *args)
            _, weight, total, desk, ends = self.run
            weights, key = ends.weights, (outcome, desk)
            if not weights:
                weights[key], ends.total = weight, total
            elif ends.total % total:
                ends.add(key, weight, total)
            else:
                weights[key] = weights.get(key, 0) + weight * (ends.total // total)

    def follow_each(self, rule: Callable[..., Any], state: Any, dice: Mix, ends: Mix) -> None:
        """Runs `rule(table, state, rolled)` for all that the dice can roll. Most such runs never fork."""
        self.explorer.budget.explore(6 * len(dice.weights))
        total = ends.total = dice.total
        weights, finer = ends.weights, 1
        for (rolled, desk), weight in dice.weights.items():
            run = self.run = (), weight, total, desk, ends
            key = rule(self, state, rolled), desk
            if self.run is run:
                weights[key] = weights.get(key, 0) + weight * finer
            else:
                _, weight, out_of, desk, last = self.run
                last.add((key[0], desk), weight, out_of)
                self.follow(rule, (state, rolled))
                finer = ends.total // total

    def roll(self, throw: Throw[T]) -> T:
        answer: T
        for answer in self.script:
            return answer
        path, weight, total, desk, ends = self.run
        if desk and desk.place:
            answer = self._roll_from_tray(throw, desk)
            return answer
        budget = self.explorer.budget
        ways, sides = throw.ways or throw.count_ways(budget)
        # Paid in line: this is the innermost loop of all the odds.
        budget.exploring -= len(ways) * (6 + len(path))
        if budget.exploring < 0:
            budget.appeal()
        total *= sides
        waiting = self.waiting
        for answer, count in ways:
            waiting.append(((*path, answer), weight * count, total, desk, ends))
        self.run = waiting.pop()
        return answer

    def _roll_from_tray(self, throw: Throw[T], desk: Desk) -> Any:
        place, known = desk.place, []
        for roll, count in throw.parts:
            faces, place = self.explorer.tray.draw(place, roll, count)
            known.append(faces)
        hands = tuple(known)
        throw.charge(self.explorer.budget, hands)
        ways, after = throw.spread(hands), desk.at(place)
        return self._through(Mix({(outcome, after): count for outcome, count in ways.items()}, sum(ways.values())))

    def choose(self, choice: Choice[T]) -> T:
        answer: T
        for answer in self.script:
            return answer
        desk = self.run[3]
        if desk:
            given, place = self.explorer.tray.decision(desk.place, choice)
            if given:
                answer = self._through(Mix({(given[0], desk.at(place)): 1}, 1))
                return answer
        options: dict[Key, Mix] = {(option, desk): Mix({}, 1) for option in choice.options}
        answer = self._by_choice(options, lambda: Decision(choice.by, [_tree_of(ends) for ends in options.values()]))
        return answer

    def call(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        answer: T
        for answer in self.script:
            return answer
        answer = self._through(self.explorer.recall(rule, args, self.run[3]))
        return answer

    def sequence(self, state: T, stages: tuple[Stage[T], ...]) -> T:
        answer: T
        for answer in self.script:
            return answer
        explorer, key = self.explorer, (stages, state, self.run[3])
        tree = explorer.known.get(key)
        if tree is None:
            tree = explorer.known[key] = explorer.sequence(state, stages, key[2])
        answer = self._through(tree)
        return answer

    def assume(self, rule: str) -> None:
        self.explorer.assumed[rule] = None

    def say(self, rule: str, text: Text) -> None:
        """Nobody reads the working of every branch."""

    def mark(self, milestone: str) -> None:
        if self.marking:
            path, weight, total, desk, ends = self.run
            place, passed = desk or _CLEAR
            self.run = path, weight, total, Desk(place, passed | {milestone}), ends

    def _through(self, tree: Mix) -> Any:
        """Forks on the outcomes of an explored rule, and returns the one that this run takes."""
        if tree.subtrees:
            following = {key: Mix({}, 1) for key in tree.outcomes}
            return self._by_choice(following, lambda: Then(tree, {key: _tree_of(e) for key, e in following.items()}))
        path, weight, total, _, ends = self.run
        self.explorer.budget.explore(len(tree.weights) * (6 + len(path)))
        total *= tree.total
        waiting = self.waiting
        for (answer, desk), count in tree.weights.items():
            waiting.append(((*path, answer), weight * count, total, desk, ends))
        self.run = waiting.pop()
        return answer

    def _by_choice(self, branches: Mapping[Any, Mix], build: Callable[[], Tree]) -> Any:
        path, weight, total, _, ends = self.run
        self.explorer.budget.explore(len(branches) * (16 + len(path)))
        self.chose = True
        ends.add(build, weight, total)
        self.waiting += [((*path, answer), 1, 1, desk, after) for (answer, desk), after in branches.items()]
        self.run = self.waiting.pop()
        return self.run[0][-1]


def _tree_of(ends: Mix) -> Mix:
    """What follows a point, once every path from it has been run."""
    paths: dict[Any, int] = ends.weights
    common = gcd(*paths.values())
    trees = [(build(), weight // common) for build, weight in paths.items() if type(build) is not tuple]
    if not trees:
        return reduced(paths, ends.total)
    scale = lcm(*[tree.total for tree, _ in trees])
    weights = {key: weight // common * scale for key, weight in paths.items() if type(key) is tuple}
    subtrees = [(tree, weight * (scale // tree.total)) for tree, weight in trees]
    return mixed(weights, ends.total // common * scale, subtrees)
