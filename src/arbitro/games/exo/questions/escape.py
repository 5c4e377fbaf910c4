"""The exact chance of escaping within some turns, and the best stance now."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from arbitro.chance.budget import Budget
from arbitro.chance.playing import Playing
from arbitro.chance.questions import MOST_EFFORT
from arbitro.chance.table import Table
from arbitro.core.answers import Answer, Step
from arbitro.core.errors import ArbitroError, TooMuchWork
from arbitro.core.language import Text, percent
from arbitro.engine.registry import Ask
from arbitro.games.exo.advice.chase import Chase, Flier, Tactic
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.rules.shots import power_effect
from arbitro.games.exo.state.conditions import Conditions
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.fields import Distance, each_named_once, one_of
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.tables import STAND_INS, GmTables
from arbitro.games.exo.state.words import in_book_order, named
from arbitro.inputs.fields import Name, whole
from arbitro.inputs.names import pick, unknown
from arbitro.inputs.questions import Question

MOST_TURNS = 100
USUAL_TURNS = 5


class EscapeQuestion(Question):
    """Either the two pilots and their scene, or an encounter's `state` and the `ship` that runs."""

    turns: Annotated[int, whole(1, MOST_TURNS)] = USUAL_TURNS
    runner: Flier | None = None
    chaser: Flier | None = None
    distance: Distance = "medium"
    declares_first: Annotated[str, one_of("runner", "chaser")] = "runner"
    conditions: Conditions = ()
    tables: GmTables = STAND_INS
    state: Encounter | None = None
    ship: Name | None = None
    target: Name | None = None
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1


class _Setting(NamedTuple):
    """`others` are the runner's enemies that the chase leaves out."""

    chase: Chase
    distance: str
    names: tuple[str | Text, str | Text]
    others: Sequence[str] = ()


def _as_given(question: EscapeQuestion, table: Table) -> _Setting:
    if question.runner is None or question.chaser is None:
        raise ArbitroError("runner" if question.runner is None else "chaser", Text("rulings.missing"))
    names = [condition.name for condition in question.conditions]
    each_named_once(names, "conditions")
    for field, flier in (("runner", question.runner), ("chaser", question.chaser)):
        for name in flier.progress.keys() - names:
            raise ArbitroError(f"{field}.progress", unknown(name, names))
    for field in question.model_fields_set & {"ship", "target"}:
        raise ArbitroError(field, Text("exo.bad.needs_state"))
    flying.require_contact(question.distance)
    fliers, conditions = (question.runner, question.chaser), (question.conditions, question.conditions)
    chase = Chase(table, question.tables, fliers, conditions, question.declares_first == "runner")
    return _Setting(chase, question.distance, (named("runner"), named("chaser")))


def _from_encounter(question: EscapeQuestion, books: Books) -> _Setting:
    for field in sorted(
        question.model_fields_set & {"runner", "chaser", "distance", "declares_first", "conditions", "tables"}
    ):
        raise ArbitroError(field, Text("exo.bad.one_of", fields=[field, "state"]))
    fleeing = [ship for ship in books.ships.values() if ship.goal == "flee"]
    if question.ship is None and len(fleeing) != 1:
        raise ArbitroError("ship", Text("exo.bad.which", known=list(books.ships)))
    runner = pick(question.ship, books.ships, "ship", partial=True) if question.ship else fleeing[0]
    chaser = books.enemy(runner, question.target)
    others = [enemy.name for enemy in books.contacts(runner) if enemy is not chaser]
    distance = books.pair(runner, chaser).distance
    return _Setting(chase_between(books, runner, chaser), distance, (runner.name, chaser.name), others)


def chase_between(books: Books, runner: Ship, chaser: Ship) -> Chase:
    speeds = [turns.speed(books, pilot) if (pilot := books.at_post(ship, "pilot")) else () for ship in (runner, chaser)]
    fliers = _flier(books, runner), _flier(books, chaser)
    conditions = books.conditions(runner), books.conditions(chaser)
    return Chase(books.table, books.tables, fliers, conditions, runner_first=speeds[0] <= speeds[1])


def _flier(books: Books, ship: Ship) -> Flier:
    pilot = books.at_post(ship, "pilot")
    skill = books.skill(pilot, "pilot") if pilot else None
    return Flier(
        skill=skill[1] if skill else 0,
        manoeuvre=min(100, books.manoeuvre(ship)),
        modifier=power_effect(books.table, books.tables, "life_support", ship.power_of("life_support")),
        rolls=skill is not None and not books.grounded(ship.model_copy(update={"stopped_until": 0})),
        stopped=max(0, ship.stopped_until - books.turn + 1),
        coordination=pilot.coordination if pilot else 0,
        atmospheric=ship.atmospheric,
        progress=ship.progress,
    )


def escape(question: EscapeQuestion) -> Answer:
    table = Playing(telling=False)
    setting = _from_encounter(question, Books(question.state, table)) if question.state else _as_given(question, table)
    chase, start = setting.chase, setting.chase.start(setting.distance)
    try:
        chase.charge(Budget(question.effort), question.turns)
    except TooMuchWork:
        raise TooMuchWork("effort", Text("exo.escape.too_much")) from None
    by_turn = [chase.payoffs(start, count) for count in range(1, question.turns + 1)]
    chance, row, column = chase.settle(by_turn[-1])
    ours, theirs = (chase.tactics(party, party.flier.stopped) for party in (chase.runner, chase.chaser))
    # A runner who declares second knows the chaser's stance; one who declares first meets the best answer.
    worth = [min(answers) if chase.runner_first else answers[column] for answers in by_turn[-1]]
    stances: list[dict[str, Any]] = [
        _stance(tactic) | {"text": _words(tactic), "chance": each} for tactic, each in zip(ours, worth, strict=True)
    ]
    (runner, chaser), best = setting.names, {"ours": _words(ours[row]), "theirs": _words(theirs[column])}
    steps = [
        *_premises(setting, question.turns),
        *(Step("EX-12", Text("exo.escape.option", option=s["text"], chance=percent(s["chance"]))) for s in stances),
        Step("EX-12", Text("exo.escape.best", runner=runner, chaser=chaser, **best)),
        Step("EX-4", Text("exo.escape.chance", chance=percent(chance), count=question.turns)),
    ]
    result = {"chance": chance, **_stance(ours[row]), "chaser": _stance(theirs[column])}
    extra = {
        "stances": stances,
        "by_turn": [chase.settle(payoffs)[0] for payoffs in by_turn],
        "left_out": setting.others,
    }
    return Answer(steps, result, assumed=in_book_order(table.assumed), extra=extra)


def _premises(setting: _Setting, turns: int) -> Iterator[Step]:
    chase, distance, (runner, chaser), others = setting
    yield Step("EX-4", Text("exo.escape.goal", runner=runner, chaser=chaser, distance=named(distance), count=turns))
    for way, need in zip(chase.runner.ways, chase.runner.needs, strict=True):
        yield Step("EX-7", Text("exo.escape.way", who=runner, condition=way.title, count=need))
    yield Step("EX-8", Text("exo.escape.model", first=runner if chase.runner_first else chaser))
    if others:
        yield Step("EX-13", Text("exo.escape.left_out", runner=runner, chaser=chaser, others=others, count=len(others)))


def _stance(tactic: Tactic) -> dict[str, Any]:
    defensive, offensive = tactic.stance
    word = "hold" if not tactic.rolls else "defensive" if defensive else "offensive" if offensive else "plain"
    return {"stance": word, "offensive": offensive}


def _words(tactic: Tactic) -> Text:
    return tactic.stance.text if tactic.rolls else Text("exo.stance.hold")


ESCAPE = Ask(EscapeQuestion, escape)
