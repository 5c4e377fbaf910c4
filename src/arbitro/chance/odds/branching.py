"""The table that follows every branch.

A rule is run once per path. At a new fork the run takes one branch and queues the others; a queued run is first given
the same answers that led to the fork, from the last rule that it went on to.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from math import gcd, lcm
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from arbitro.chance.odds.handfuls import added_up
from arbitro.chance.odds.sequences import Chain, explore_chain, explore_sequence
from arbitro.chance.odds.trees import Decision, Key, Mix, Then, Tree, mixed, reduced
from arbitro.chance.table import Choice, Counts, Sequenced, Stage, Table, Telling
from arbitro.chance.throws import Throw
from arbitro.chance.tray import EMPTY, Place, Tray
from arbitro.chance.work import WORK

T = TypeVar("T", bound=Hashable)
H = TypeVar("H", bound=Hashable)
R = TypeVar("R")
Args = TypeVarTuple("Args")


class Trail(NamedTuple):
    """What a path has left behind it: the given dice and the tokens that it has used, and the milestones passed."""

    place: Place = ()
    tokens: frozenset[Hashable] = frozenset()
    milestones: frozenset[str] = frozenset()


def trail(
    place: Place, tokens: frozenset[Hashable] = frozenset(), milestones: frozenset[str] = frozenset()
) -> Trail | None:
    """Most paths leave nothing, and None is quicker to compare."""
    return Trail(place, tokens, milestones) if place or tokens or milestones else None


_NO_TRAIL = Trail()
_MOST_KNOWN = 20_000
# The work of a run that has no answers to be given again, and of one that has a choice.
_RUN, _CHOSEN_RUN = 8, 23

# One path: the rule to run with its arguments and then the answers given, its chance since the last choice as weight
# and total, its trail, and where it will end.
# A path that meets a choice ends there, and its key is a function that builds the choice's tree.
_Run = tuple[tuple[Any, ...], int, int, Trail | None, Mix]


class Explorer:
    """Explores the rules of one question, and remembers its sub-rules until the question is answered.

    With `sharing` it remembers each step of a sequence too, for a question that is explored from several trays.
    """

    def __init__(self, tray: Tray = EMPTY, *, marking: bool = False, sharing: bool = False) -> None:
        self.tray, self.marking, self.sharing = tray, marking, sharing
        self.start, self.has_choices = trail(tray.start), False
        self.assumed: dict[str, None] = {}
        self.known: dict[tuple[Hashable, Hashable, Trail | None], Any] = {}

    def change_tray(self, tray: Tray, tokens: frozenset[Hashable] = frozenset()) -> None:
        """What was explored with no given dice left holds for any tray."""
        self.tray, self.start = tray, trail(tray.start, tokens)
        self.known = {key: tree for key, tree in self.known.items() if not (key[2] or _NO_TRAIL).place}

    def recall(self, rule: Callable[..., Any], args: tuple[Any, ...], behind: Trail | None) -> Mix:
        tree: Mix | None = self.known.get((rule, args, behind))
        if tree is None:
            tree = self.known[rule, args, behind] = self.explore(rule, args, behind)
        return tree

    def each(self, rule: Callable[..., Counts], handful: Hashable, dice: int, behind: Trail | None) -> Mix:
        key = rule, (handful, dice), behind
        tree: Mix | None = self.known.get(key)
        if tree is None:
            one = self.recall(rule, (handful, 1), behind)
            # Dice that have been given are not alike.
            alike = not one.subtrees and all(after == behind for _, after in one.weights)
            tree = self.known[key] = added_up(one, dice) if alike else self.explore(*key)
        return tree

    def sequence(self, state: Hashable, stages: tuple[Stage[Any], ...], behind: Trail | None) -> Mix:
        return explore_sequence((state, behind), stages, self.recall if self.sharing else self.explore)

    def chain(self, state: Hashable, stages: tuple[Stage[Any], ...], behind: Trail | None) -> Chain:
        return self.chain_from([(state, behind)], stages)

    def chain_from(self, starts: Collection[Key], stages: tuple[Stage[Any], ...]) -> Chain:
        return explore_chain(starts, stages, self.recall if self.sharing else self.explore)

    def whole(self, rule: Callable[[Table], Any]) -> Mix:
        """One of the rules that it serves. What it remembers of the earlier ones is kept within bounds."""
        if len(self.known) > _MOST_KNOWN:
            self.known.clear()
        return self.explore(rule, (), self.start)

    def explore(self, rule: Callable[..., Any], args: tuple[Any, ...], behind: Trail | None) -> Mix:
        if type(rule) is Sequenced:
            return self.sequence(rule.start, rule.stages, behind)
        table, ends = Branching(self), Mix({}, 1)
        table.follow((((rule, args),), 1, 1, behind, ends))
        return _tree_of(ends) if table.chose else ends


class _WentOn(Exception):
    """Ends a run in a rule that is already explored."""


class Branching(Table):
    run: _Run
    # The answers that this run is still to be given again.
    script: Iterator[Any]

    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.chose = explorer, False
        # Without choices there are too few paths for their meeting to be worth remembering.
        self.meeting = explorer.has_choices

    def follow(self, first: _Run) -> None:
        """Makes a run, and all those that it queues."""
        waiting = self.waiting = [first]
        work = 0
        while waiting:
            run = self.run = waiting.pop()
            script = self.script = iter(run[0])
            rule, args = next(script)
            try:
                outcome = rule(self, *args)
            except _WentOn as onward:
                self._end_in(onward.args[0])
            else:
                _, weight, total, behind, ends = self.run
                weights, key = ends.weights, (outcome, behind)
                if not weights:
                    weights[key], ends.total = weight, total
                elif ends.total % total:
                    ends.add(key, weight, total)
                else:
                    weights[key] = weights.get(key, 0) + weight * (ends.total // total)
            work += (_CHOSEN_RUN if self.chose else _RUN) + len(self.run[0])
            if work > 10_000 or not waiting:
                WORK.spend(work)
                work = 0

    def _end_in(self, tree: Mix) -> None:
        _, weight, total, _, ends = self.run
        if tree.subtrees:
            self.chose = True
            ends.add(tree.shared, weight, total)
        else:
            for key, ways in tree.weights.items():
                ends.add(key, weight * ways, total * tree.total)

    def go_on(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        _, weight, total, behind, ends = self.run
        if self.meeting:
            raise _WentOn(self.explorer.recall(rule, args, behind))
        self.run = ((rule, args),), weight, total, behind, ends
        return rule(self, *args)

    def roll(self, throw: Throw[T], telling: Telling[T] | None = None) -> T:
        answer: T
        for answer in self.script:
            return answer
        path, weight, total, behind, ends = self.run
        if behind and behind.place:
            answer = self._roll_from_tray(throw, behind)
            return answer
        ways, sides = throw.ways or throw.count_ways()
        total *= sides
        waiting = self.waiting
        for answer, count in ways:
            waiting.append(((*path, answer), weight * count, total, behind, ends))
        self.run = waiting.pop()
        return answer

    def _roll_from_tray(self, throw: Throw[T], behind: Trail) -> Any:
        place, known = behind.place, []
        for roll, count in throw.parts:
            faces, place = self.explorer.tray.draw(place, roll, count)
            known.append(faces)
        WORK.spend(throw.work(tuple(known)))
        ways, after = throw.spread(tuple(known)), trail(place, *behind[1:])
        return self._through(Mix({(outcome, after): count for outcome, count in ways.items()}, sum(ways.values())))

    def choose(self, choice: Choice[T]) -> T:
        answer: T
        for answer in self.script:
            return answer
        behind = self.run[3]
        if behind and behind.place:
            given, place = self.explorer.tray.decision(behind.place, choice.name, choice.options)
            if given:
                answer = self._surely(given[0], trail(place, *behind[1:]))
                return answer
        if choice.shortcut:
            answer = self._surely(next(iter(choice.options)), behind)
            return answer
        options: dict[Key, Mix] = {(option, behind): Mix({}, 1) for option in choice.options}
        answer = self._by_choice(options, lambda: Decision(choice.by, [_tree_of(ends) for ends in options.values()]))
        return answer

    def call(self, rule: Callable[[Table, *Args], T], *args: *Args) -> T:
        answer: T
        for answer in self.script:
            return answer
        answer = self._through(self.explorer.recall(rule, args, self.run[3]))
        return answer

    def each(self, rule: Callable[[Table, H, int], Counts], handful: H, dice: int) -> Counts:
        answer: Counts
        for answer in self.script:
            return tuple(answer)
        return tuple(self._through(self.explorer.each(rule, handful, dice, self.run[3])))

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

    def work_out(self, function: Callable[[*Args], R], *args: *Args) -> R:
        known, key = self.explorer.known, (function, args, None)
        found: R | None = known.get(key)
        if found is None:
            found = known[key] = function(*args)
        return found

    def has_used(self, token: Hashable) -> bool:
        for answer in self.script:
            return bool(answer)
        return self._surely(token in (self.run[3] or _NO_TRAIL).tokens, self.run[3])

    def use(self, token: Hashable) -> None:
        for _ in self.script:
            return
        place, tokens, milestones = self.run[3] or _NO_TRAIL
        self._surely(None, Trail(place, tokens | {token}, milestones))

    def renew(self) -> None:
        for _ in self.script:
            return
        place, _, milestones = self.run[3] or _NO_TRAIL
        self._surely(None, trail(place, milestones=milestones))

    def assume(self, rule: str) -> None:
        self.explorer.assumed[rule] = None

    def mark(self, milestone: str) -> None:
        if self.explorer.marking:
            path, weight, total, behind, ends = self.run
            place, tokens, passed = behind or _NO_TRAIL
            self.run = path, weight, total, Trail(place, tokens, passed | {milestone}), ends

    def _surely(self, answer: R, behind: Trail | None) -> R:
        """Goes on with no fork."""
        path, weight, total, _, ends = self.run
        self.run = (*path, answer), weight, total, behind, ends
        return answer

    def _through(self, tree: Mix) -> Any:
        """Forks on the outcomes of an explored rule, and returns the one that this run takes."""
        if tree.subtrees:
            following = {key: Mix({}, 1) for key in tree.outcomes}
            return self._by_choice(following, lambda: _then(tree, following))
        path, weight, total, _, ends = self.run
        total *= tree.total
        waiting = self.waiting
        for (answer, behind), count in tree.weights.items():
            waiting.append(((*path, answer), weight * count, total, behind, ends))
        self.run = waiting.pop()
        return answer

    def _by_choice(self, branches: Mapping[Any, Mix], build: Callable[[], Tree]) -> Any:
        path, weight, total, _, ends = self.run
        self.chose = self.explorer.has_choices = True
        ends.add(build, weight, total)
        self.waiting += [((*path, answer), 1, 1, behind, after) for (answer, behind), after in branches.items()]
        self.run = self.waiting.pop()
        return self.run[0][-1]


def _then(tree: Mix, following: Mapping[Key, Mix]) -> Tree:
    """Most calls are a rule's last word, and their tree is then its own."""
    if all(len(ends.weights) == 1 and key in ends.weights for key, ends in following.items()):
        return tree
    return Then(tree, {key: _tree_of(ends) for key, ends in following.items()})


def _tree_of(ends: Mix) -> Mix:
    """What follows a point, once every path from it has been run."""
    paths: dict[Any, int] = ends.weights
    if len(paths) == 1 and type(only := next(iter(paths))) is tuple:
        return Mix({only: 1}, 1)
    common = gcd(*paths.values())
    trees = [(build(), weight // common) for build, weight in paths.items() if type(build) is not tuple]
    if not trees:
        return reduced(paths, ends.total)
    scale = lcm(*[tree.total for tree, _ in trees])
    weights = {key: weight // common * scale for key, weight in paths.items() if type(key) is tuple}
    subtrees = [(tree, weight * (scale // tree.total)) for tree, weight in trees]
    return mixed(weights, ends.total // common * scale, subtrees)
