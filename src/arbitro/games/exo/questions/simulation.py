"""Plays a scene many times under the crew policy, to estimate how it tends to end."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import NormalDist, fmean, stdev
from typing import Annotated, Any

from arbitro.chance.playing import Playing
from arbitro.chance.questions import MOST_EFFORT
from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.errors import ArbitroError, TooMuchWork
from arbitro.core.language import Text, percent
from arbitro.engine.actions import Action
from arbitro.engine.registry import Ask
from arbitro.games.exo.actions.catalogue import ACTIONS, perform
from arbitro.games.exo.actions.forms import End, Pass
from arbitro.games.exo.actions.turn import ending, opened
from arbitro.games.exo.advice import policy
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.scene import Scene
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import in_book_order, named
from arbitro.inputs.fields import whole
from arbitro.inputs.questions import Question

# The actions of a small scene that an effort of 1 allows, and those after which the whole can be foreseen.
_WORK = 650_000
_SAMPLE = 6_000
# The runs, times turns, times the weight of the scene, that an effort of 1 allows whatever happens in them.
_ASSURED = 1_000_000
_SMALLEST_SCENE = 8
_Z95 = NormalDist().inv_cdf(0.975)
_OUTCOMES = ("escape", "boarding", "break_up", "undecided")
FATES = ("flying", "crippled", "boarded", "broken_up")
_PASS = Pass(do="pass")


class SimulateQuestion(Question):
    scene: Scene
    runs: Annotated[int, whole(2, 1_000_000)] = 1000
    turns: Annotated[int, whole(1, 1000)] = 30
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1


class _Work:
    """Counts the actions played. After a few, it refuses a simulation that they show to be past the budget."""

    def __init__(self, question: SimulateQuestion, start: Encounter) -> None:
        self.question, self.allowed = question, _WORK * question.effort
        # Each action costs more in a crowd.
        self.cost = 1 + len(start.crew) / 60 + len(start.pairs) / 100
        self.spent, self.runs, self.turns, self.foreseen = 0.0, 0, 0, False
        size = max(_SMALLEST_SCENE, len(start.crew) + sum(len(ship.weapons) for ship in start.ships) / 2 + 1)
        weight = size * (1 + size / 50 + len(start.pairs) / 25)
        self.assured_runs = _ASSURED * question.effort / (question.turns * weight)

    def add(self, turn: int, actions: int) -> None:
        """Some more actions, in this turn of a run."""
        self.spent += actions * self.cost
        if self.spent > _SAMPLE and not self.foreseen:
            self.foreseen = True
            # Until a run has ended, it must be taken to last all its turns.
            turns = self.turns / self.runs if self.runs else self.question.turns
            self._require(self.spent / (self.turns + turn) * turns)
        elif self.spent > 2 * self.allowed:
            self._require(self.spent / (self.runs + 1))

    def _require(self, each_run: float) -> None:
        if (runs := int(max(self.assured_runs, self.allowed / each_run))) < self.question.runs:
            text = Text("exo.simulation.runs_that_fit", runs=runs) if runs > 1 else Text("exo.simulation.too_much")
            raise TooMuchWork("effort", text)


def play_out(start: Encounter, table: Playing, turns: int, work: _Work) -> Books:
    """One encounter."""
    books = Books(start, table)
    work.add(books.turn, len(books.ships))
    while books.turn <= turns and books.any_contact():
        data = policy.next_action(books)
        work.add(books.turn, len(data["weapons"]) if data["do"] == "fire" else 1)
        before = books.fork()
        try:
            result = perform(books, _action(*data.items()))
        except (Illegal, ArbitroError):
            books, result = before, None
            perform(books, _PASS)
        if data["do"] == "dock" and result and result["success"]:
            perform(books, End(do="end", ship=data["target"], why="boarded"))
    work.runs, work.turns = work.runs + 1, work.turns + min(books.turn, turns)
    return books


# A crew keeps repeating itself.
@lru_cache(maxsize=4096)
def _action(*fields: tuple[str, Any]) -> Action:
    data = dict(fields)
    return ACTIONS[data["do"]].form(**data)


def simulate(question: SimulateQuestion, advance: Callable[[int, int], None] | None = None) -> Answer:
    try:
        start = opened(question.scene.encounter(), Playing(telling=False)).close()
    except ArbitroError as error:
        raise error.within("scene") from None
    runs = question.runs
    seed = question.seed or 0
    rng, work, assumed = random.Random(seed), _Work(question, start), dict[str, None]()
    outcomes, fates = Counter[str](), Counter[tuple[str, str]]()
    lengths, casualties = [], dict[str, list[int]]((ship.name, []) for ship in start.ships)
    for run in range(1, runs + 1):
        table = Playing(rng=rng, decide=lambda _, choice: next(iter(choice.options)), telling=False)
        books = play_out(start, table, question.turns, work)
        assumed |= table.assumed
        outcomes["undecided" if books.any_contact() else ending(books)] += 1
        lengths.append(min(books.turn, question.turns))
        fates.update((ship.name, _fate(ship)) for ship in books.ships.values())
        down = Counter(person.ship for person in books.crew.values() if person.wounds >= person.hit_points)
        for name, counts in casualties.items():
            counts.append(down[name])
        if advance:
            advance(run, runs)
    result = {
        "estimate": True,
        "runs": runs,
        "outcomes": {outcome: _share(outcomes[outcome], runs) for outcome in (*_OUTCOMES, *outcomes)},
        "turns": _mean(lengths),
        "ships": [
            {"name": name, **{fate: _share(fates[name, fate], runs) for fate in FATES}, "casualties": _mean(counts)}
            for name, counts in casualties.items()
        ],
    }
    return Answer(_working(question, start, seed, result), result, assumed=in_book_order(assumed))


def _fate(ship: Ship) -> str:
    if ship.wrecked:
        return "broken_up"
    return (
        "boarded" if ship.out == "boarded" else "flying" if ship.left["cabin"] and ship.left["engines"] else "crippled"
    )


def _share(count: int, runs: int) -> dict[str, float]:
    """A share with its Wilson interval, which holds near 0 and 1 too."""
    share, spread = count / runs, _Z95**2 / runs
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return _interval(share, centre - half, centre + half)


def _mean(values: Sequence[int]) -> dict[str, float]:
    mean, half = fmean(values), _Z95 * stdev(values) / math.sqrt(len(values))
    return _interval(mean, mean - half, mean + half)


def _interval(value: float, low: float, high: float) -> dict[str, float]:
    return {"value": round(value, 6), "low": round(max(0.0, low), 6), "high": round(high, 6)}


def _working(question: SimulateQuestion, start: Encounter, seed: int, result: dict[str, Any]) -> list[Step]:
    steps = [Step("EX-8", Text("exo.simulation.estimate", runs=question.runs, turns=question.turns, seed=seed))]
    for goal in dict.fromkeys(ship.goal for ship in start.ships):
        ships = [ship.name for ship in start.ships if ship.goal == goal]
        steps.append(Step("EX-11", Text(f"exo.simulation.{goal}", ships=ships)))
    steps.append(Step("EX-8", Text("exo.simulation.crew")))
    for outcome, share in result["outcomes"].items():
        value, low, high = (percent(share[each]) for each in ("value", "low", "high"))
        steps.append(
            Step("EX-4", Text("exo.simulation.outcome", outcome=named(outcome), value=value, low=low, high=high))
        )
    return steps


SIMULATE = Ask(SimulateQuestion, simulate)
