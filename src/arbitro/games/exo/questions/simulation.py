"""Plays a scene many times under the crew policy, to estimate how it tends to end."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

from arbitro.chance import MOST_EFFORT
from arbitro.chance.simulations import Cast, Simulation, average, share
from arbitro.core import Answer, ArbitroError, Step, Text, percent
from arbitro.core.budget import allowing
from arbitro.engine import Ask
from arbitro.games.exo.actions.turn import ending, follow_up, opened
from arbitro.games.exo.advice import automatic
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.scene import Scene
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import in_book_order, named
from arbitro.inputs import Question, whole

_SECONDS = 39
_OUTCOMES = ("escape", "boarding", "break_up", "undecided")
FATES = ("flying", "crippled", "boarded", "broken_up")


class SimulateQuestion(Question):
    scene: Scene
    runs: Annotated[int, whole(2, 1_000_000)] = 1000
    turns: Annotated[int, whole(1, 1000)] = 30
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1


def _play_out(draft: Draft, simulation: Simulation) -> Draft:
    """One encounter, in which every crew is automatic."""
    draft.automatic = frozenset(draft.ships)
    simulation.played(draft.turn, len(draft.ships))
    while draft.turn <= simulation.turns and draft.any_contact():
        if draft.phase == "declare":
            people = order.undeclared(draft)
            simulation.played(draft.turn, len(people))
            for person in people:
                automatic.declare(draft, person)
            follow_up(draft)
        if slot := order.next_slot(draft):
            draft, tried = automatic.act(draft, slot)
            simulation.played(draft.turn, len(tried["weapons"]) if tried["do"] == "fire" else 1)
        else:
            simulation.played(draft.turn, 1)
            automatic.move_on(draft)
    simulation.played(draft.turn)
    return draft


def _too_long(runs: int) -> Text:
    return Text("exo.simulation.runs_that_fit", runs=runs) if runs > 1 else Text("exo.simulation.too_much")


def simulate(question: SimulateQuestion, advance: Callable[[int, int], None] | None = None) -> Answer:
    try:
        start = opened(question.scene.encounter()).close()
    except ArbitroError as error:
        raise error.within("scene") from None
    runs, seed = question.runs, question.seed or 0
    cast = Cast(len(start.crew), sum(len(ship.weapons) for ship in start.ships), len(start.pairs))
    outcomes, fates = Counter[str](), Counter[tuple[str, str]]()
    casualties: dict[str, list[int]] = {ship.name: [] for ship in start.ships}
    with allowing(_SECONDS * question.effort):
        simulation = Simulation(runs, question.turns, cast, _too_long)
        for run, table in enumerate(simulation.tables(seed), 1):
            draft = _play_out(Draft(start, table), simulation)
            outcomes["undecided" if draft.any_contact() else ending(draft)] += 1
            fates.update((ship.name, _fate(ship)) for ship in draft.ships.values())
            down = Counter(person.ship for person in draft.crew.values() if person.wounds >= person.hit_points)
            for name, counts in casualties.items():
                counts.append(down[name])
            if advance:
                advance(run, runs)
    result = {
        "estimate": True,
        "runs": runs,
        "outcomes": {outcome: share(outcomes[outcome], runs) for outcome in (*_OUTCOMES, *outcomes)},
        "turns": average(simulation.lengths),
        "ships": [
            {"name": name, **{fate: share(fates[name, fate], runs) for fate in FATES}, "casualties": average(counts)}
            for name, counts in casualties.items()
        ],
    }
    return Answer(_working(question, start, seed, result), result, assumed=in_book_order(simulation.assumed))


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
