"""Plays a scene many times under the crew policy, to estimate how it tends to end."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field

from arbitro.chance import MOST_EFFORT
from arbitro.chance.simulations import Cast, Rolling, Simulation, average, share
from arbitro.core import Answer, ArbitroError, Step, Text, percent
from arbitro.core.budget import allowing
from arbitro.engine import Ask
from arbitro.games.exo.actions.turn import ending, follow_up, opened
from arbitro.games.exo.advice import automatic
from arbitro.games.exo.advice.sketch import Sketch
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import ENDINGS, Encounter
from arbitro.games.exo.state.fields import NAME, keyed, some
from arbitro.games.exo.state.scene import Scene
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.tables import SECTIONS
from arbitro.games.exo.state.words import in_book_order, named
from arbitro.inputs import Form, Question, field_name, whole, word

_SECONDS = 39
_OUTCOMES = ("escape", "boarding", "break_up", "undecided")
FATES = ("flying", "crippled", "boarded", "broken_up")


_SUMS = ("total", "squares")
_RULES = {field_name(each.rule): each.rule for each in SECTIONS.values()}
_RULE = word(*_RULES.values(), **_RULES)
_MOST_RUNS = 1_000_000
_BETWEEN_LOOKS = 20


class SoFar(Form):
    """An earlier answer's tally. Going on from it gives the same answer as playing all the runs at once."""

    runs: Annotated[int, whole(0, _MOST_RUNS)] = 0
    dice: Annotated[int, whole(0, 20_000_000)] = 0
    counts: Annotated[Mapping[str, int], keyed(NAME, whole(0, 10**12), 400)] = Field(default_factory=dict)
    assumed: Annotated[tuple[str, ...], some(_RULE, len(SECTIONS))] = ()


class SimulateQuestion(Question):
    scene: Scene
    runs: Annotated[int, whole(2, _MOST_RUNS)] = 1000
    turns: Annotated[int, whole(1, 1000)] = 30
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1
    so_far: SoFar = SoFar()


def play_out(draft: Sketch, simulation: Simulation) -> Draft:
    """One encounter. The policy neither delays nor adds an action, so a turn keeps the order that it began with."""
    simulation.played(draft.turn, len(draft.ships))
    while draft.turn <= simulation.turns and draft.any_contact():
        people = order.undeclared(draft) if draft.phase == "declare" else []
        for person in people:
            draft.declare(person)
        follow_up(draft)
        actions = len(people)
        for slot in order.agenda(draft):
            if slot.deed in draft.plans[slot.who].pending and draft.crew[slot.who].standing and draft.any_contact():
                actions += len(automatic.act(draft, slot).get("weapons", ())) or 1
        simulation.played(draft.turn, actions + 1)
        if draft.any_contact():
            automatic.move_on(draft)
    simulation.played(draft.turn)
    return draft


def _too_long(runs: int) -> Text:
    return Text("exo.simulation.runs_that_fit", runs=runs) if runs > 1 else Text("exo.simulation.too_much")


def simulate(
    question: SimulateQuestion,
    advance: Callable[[int, int], None] | None = None,
    *,
    watch: Callable[[dict[str, Any], int], None] | None = None,
) -> Answer:
    """`advance` is told the runs done, and `watch` now and then the result so far. Both get the runs asked for too."""
    try:
        start = opened(question.scene.encounter()).close()
    except ArbitroError as error:
        raise error.within("scene") from None
    runs, seed, so_far = question.runs, question.seed or 0, question.so_far
    if so_far.runs >= runs:
        raise ArbitroError("runs", Text("rulings.out_of_range", value=runs, low=so_far.runs + 1, high=_MOST_RUNS))
    if any(count > so_far.runs for name, count in so_far.counts.items() if name.rpartition(".")[2] not in _SUMS):
        raise ArbitroError("so_far", Text("rulings.invalid", value="{…}"))
    cast = Cast(len(start.crew), sum(len(ship.weapons) for ship in start.ships), len(start.pairs))
    counts = Counter(so_far.counts)
    with allowing(_SECONDS * question.effort):
        simulation = Simulation(runs - so_far.runs, question.turns, cast, _too_long)
        table = Rolling(seed, so_far.dice)
        sketch = Sketch(start, table)
        for run in simulation.each_run(so_far.runs):
            draft = play_out(sketch.fork(), simulation)
            _count(counts, draft, min(draft.turn, question.turns))
            if advance:
                advance(run, runs)
            if watch and not run % _BETWEEN_LOOKS:
                watch(_estimates(start, counts, run), runs)
    result, assumed = _estimates(start, counts, runs), in_book_order((*so_far.assumed, *table.assumed))
    extra = {"so_far": {"runs": runs, "dice": table.thrown, "counts": dict(counts), "assumed": assumed}}
    return Answer(_working(question, start, seed, result), result, assumed=assumed, extra=extra)


def _count(counts: Counter[str], draft: Draft, turns: int) -> None:
    counts["undecided" if draft.any_contact() else ending(draft)] += 1
    down = Counter(person.ship for person in draft.crew.values() if person.wounds >= person.hit_points)
    for name, number in {"turns": turns, **{str(at): down[name] for at, name in enumerate(draft.ships)}}.items():
        counts[f"{name}.total"] += number
        counts[f"{name}.squares"] += number**2
    counts.update(f"{at}.{_fate(ship)}" for at, ship in enumerate(draft.ships.values()))


def _estimates(start: Encounter, counts: Counter[str], runs: int) -> dict[str, Any]:
    def mean(name: object) -> dict[str, float]:
        return average(counts[f"{name}.total"], counts[f"{name}.squares"], runs)

    outcomes = (*_OUTCOMES, *(each for each in ENDINGS if counts[each]))
    return {
        "estimate": True,
        "runs": runs,
        "outcomes": {outcome: share(counts[outcome], runs) for outcome in outcomes},
        "turns": mean("turns"),
        "ships": [
            {"name": ship.name, **{fate: share(counts[f"{at}.{fate}"], runs) for fate in FATES}, "casualties": mean(at)}
            for at, ship in enumerate(start.ships)
        ],
    }


def _fate(ship: Ship) -> str:
    if ship.wrecked:
        return "broken_up"
    return (
        "boarded" if ship.out == "boarded" else "flying" if ship.left["cabin"] and ship.left["engines"] else "crippled"
    )


def _working(question: SimulateQuestion, start: Encounter, seed: int, result: dict[str, Any]) -> list[Step]:
    steps = [Step("EX-8", Text("exo.simulation.estimate", runs=question.runs, turns=question.turns, seed=seed))]
    for goal in dict.fromkeys(ship.goal for ship in start.ships):
        ships = [ship.name for ship in start.ships if ship.goal == goal]
        steps.append(Step("EX-11", Text(f"exo.simulation.{goal}", ships=ships)))
    steps.append(Step("EX-8", Text("exo.simulation.crew")))
    for outcome, figures in result["outcomes"].items():
        value, low, high = (percent(figures[each]) for each in ("value", "low", "high"))
        steps.append(
            Step("EX-4", Text("exo.simulation.outcome", outcome=named(outcome), value=value, low=low, high=high))
        )
    return steps


SIMULATE = Ask(SimulateQuestion, simulate, _SECONDS)
