"""The exact chance of escaping within some turns, and the best stance now."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated, Any, NamedTuple

from arbitro.chance import MOST_EFFORT, onward, quiet_table
from arbitro.core import Answer, ArbitroError, Step, Text, TooMuchWork, percent
from arbitro.engine import asks
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.chase import CHASER, RUNNER, USUAL_TURNS, Chase, Flier, Tactic
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.conditions import Conditions
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.fields import Distance, each_named_once, one_of
from arbitro.games.exo.state.tables import STAND_INS, GmTables
from arbitro.games.exo.state.words import in_book_order, named
from arbitro.inputs import Name, Question, pick, unknown, whole

MOST_TURNS = 100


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


def _as_given(question: EscapeQuestion) -> _Setting:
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
    chase = Chase(question.tables, fliers, conditions, RUNNER if question.declares_first == "runner" else CHASER)
    return _Setting(chase, question.distance, (named("runner"), named("chaser")))


def _from_encounter(question: EscapeQuestion, draft: Draft) -> _Setting:
    for field in sorted(
        question.model_fields_set & {"runner", "chaser", "distance", "declares_first", "conditions", "tables"}
    ):
        raise ArbitroError(field, Text("exo.bad.one_of", fields=[field, "state"]))
    fleeing = [ship for ship in draft.ships.values() if ship.goal == "flee"]
    if question.ship is None and len(fleeing) != 1:
        raise ArbitroError("ship", Text("exo.bad.which", known=list(draft.ships)))
    runner = pick(question.ship, draft.ships, "ship", partial=True) if question.ship else fleeing[0]
    chaser = draft.enemy(runner, question.target)
    others = [enemy.name for enemy in draft.contacts(runner) if enemy is not chaser]
    distance = draft.pair(runner, chaser).distance
    return _Setting(Chase.between(draft, runner, chaser), distance, (runner.name, chaser.name), others)


@asks(EscapeQuestion, seconds=5)
def escape(question: EscapeQuestion) -> Answer:
    table = quiet_table()
    setting = _from_encounter(question, Draft(question.state, table)) if question.state else _as_given(question)
    chase, start = setting.chase, setting.chase.start(setting.distance)
    ours, theirs = (chase.tactics(side, start.stopped[side]) for side in (RUNNER, CHASER))
    pairs = list(product(ours, theirs))
    starts = [onward(chase.turn, start), *(onward(chase.declared, start, pair) for pair in pairs)]
    try:
        by_turn = chase.chances(table, question.turns, starts)
    except TooMuchWork:
        raise TooMuchWork("effort", Text("exo.escape.too_much")) from None
    chance, after = by_turn[-1][0], dict(zip(pairs, by_turn[-1][1:], strict=True))
    # A runner who declares first meets the best answer; one who declares second knows the chaser's stance.
    if chase.first == RUNNER:
        worth = {tactic: min(after[tactic, each] for each in theirs) for tactic in ours}
        best = max(ours, key=worth.__getitem__)
        answer = min(theirs, key=lambda each: after[best, each])
    else:
        answer = min(theirs, key=lambda each: max(after[tactic, each] for tactic in ours))
        worth = {tactic: after[tactic, answer] for tactic in ours}
        best = max(ours, key=worth.__getitem__)
    runner, chaser = setting.names
    steps = [
        *_premises(setting, question.turns),
        *(Step("EX-12", Text("exo.escape.option", option=each.text, chance=percent(worth[each]))) for each in ours),
        Step("EX-12", Text("exo.escape.best", runner=runner, chaser=chaser, ours=best.text, theirs=answer.text)),
        Step("EX-4", Text("exo.escape.chance", chance=percent(chance), count=question.turns)),
    ]
    result = {"chance": chance, **_stance(best), "chaser": _stance(answer)}
    stances = [_stance(each) | {"text": each.text, "chance": worth[each]} for each in ours]
    extra = {"stances": stances, "by_turn": [chances[0] for chances in by_turn], "left_out": setting.others}
    return Answer(steps, result, assumed=in_book_order(table.assumed), extra=extra)


def _premises(setting: _Setting, turns: int) -> Iterator[Step]:
    chase, distance, (runner, chaser), others = setting
    yield Step("EX-4", Text("exo.escape.goal", runner=runner, chaser=chaser, distance=named(distance), count=turns))
    for way, need in zip(chase.ways[RUNNER], chase.to_go[RUNNER], strict=True):
        yield Step("EX-7", Text("exo.escape.way", who=runner, condition=way.title, count=need))
    yield Step("EX-8", Text("exo.escape.model", first=runner if chase.first == RUNNER else chaser))
    if others:
        yield Step("EX-13", Text("exo.escape.left_out", runner=runner, chaser=chaser, others=others, count=len(others)))


def _stance(tactic: Tactic) -> dict[str, Any]:
    defensive, offensive = tactic.stance
    word = "hold" if not tactic.rolls else "defensive" if defensive else "offensive" if offensive else "plain"
    return {"stance": word, "offensive": offensive}
