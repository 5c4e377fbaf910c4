"""The exact chance of escaping within some turns, and the best stance now."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from arbitro.chance import MOST_EFFORT, onward, quiet_table
from arbitro.core import Answer, ArbitroError, Step, Text, TooMuchWork, percent
from arbitro.engine import asks
from arbitro.games.exo.rules import flying
from arbitro.games.exo.rules.chase import RUNNER, USUAL_TURNS, Chase, Flier, Tactic
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.conditions import Conditions
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.fields import Distance, each_named_once, one_of
from arbitro.games.exo.state.ships import MOST_SHIPS
from arbitro.games.exo.state.tables import STAND_INS, GmTables
from arbitro.games.exo.state.words import in_book_order, named
from arbitro.inputs import Flag, Name, Question, pick, unknown, whole

MOST_TURNS = 100
_MOST_DECLARATIONS = 10_000


class Pursuer(Flier):
    """One more chaser. Without a `distance` it is at the first one's. `declares_first` is against the runner alone."""

    distance: Distance | None = None
    declares_first: Flag | None = None


class EscapeQuestion(Question):
    """Either the pilots and their scene, or an encounter's `state` and the `ship` that runs."""

    turns: Annotated[int, whole(1, MOST_TURNS)] = USUAL_TURNS
    runner: Flier | None = None
    chaser: Flier | None = None
    more_chasers: Annotated[tuple[Pursuer, ...], Field(max_length=MOST_SHIPS)] = ()
    distance: Distance = "medium"
    declares_first: Annotated[str, one_of("runner", "chaser")] = "runner"
    conditions: Conditions = ()
    tables: GmTables = STAND_INS
    state: Encounter | None = None
    ship: Name | None = None
    target: Name | None = None
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1


class _Setting(NamedTuple):
    """The chase leaves out the runner's `others` enemies, and its `friends` that are in contact with a chaser."""

    chase: Chase
    distances: Sequence[str]
    runner: str | Text
    chasers: Sequence[str | Text]
    others: Sequence[str] = ()
    friends: Sequence[str] = ()


def _as_given(question: EscapeQuestion) -> _Setting:
    if question.runner is None or question.chaser is None:
        raise ArbitroError("runner" if question.runner is None else "chaser", Text("rulings.missing"))
    names = [condition.name for condition in question.conditions]
    each_named_once(names, "conditions")
    more = question.more_chasers
    fliers = {"runner": question.runner, "chaser": question.chaser}
    fliers |= {f"more_chasers.{at}": each for at, each in enumerate(more)}
    for field, flier in fliers.items():
        for name in flier.progress.keys() - names:
            raise ArbitroError(f"{field}.progress", unknown(name, names))
    for field in question.model_fields_set & {"ship", "target"}:
        raise ArbitroError(field, Text("exo.bad.needs_state"))
    distances = [question.distance, *(each.distance or question.distance for each in more)]
    for distance in distances:
        flying.require_contact(distance)
    first = question.declares_first == "chaser"
    slower = [first, *(first if each.declares_first is None else each.declares_first for each in more)]
    places = [0, *(-1 if each else 1 for each in slower)]
    declaring = sorted(range(len(fliers)), key=places.__getitem__)
    chase = Chase(question.tables, list(fliers.values()), [question.conditions] * len(fliers), declaring)
    numbered = [Text("exo.escape.chaser", number=number) for number in range(1, len(fliers))]
    return _Setting(chase, distances, named("runner"), numbered if more else [named("chaser")])


def _from_encounter(question: EscapeQuestion, draft: Draft) -> _Setting:
    for field in sorted(
        question.model_fields_set
        & {"runner", "chaser", "more_chasers", "distance", "declares_first", "conditions", "tables"}
    ):
        raise ArbitroError(field, Text("exo.bad.one_of", fields=[field, "state"]))
    fleeing = [ship for ship in draft.ships.values() if ship.goal == "flee"]
    if question.ship is None and len(fleeing) != 1:
        raise ArbitroError("ship", Text("exo.bad.which", known=list(draft.ships)))
    runner = pick(question.ship, draft.ships, "ship", partial=True) if question.ship else fleeing[0]
    enemies = draft.contacts(runner)
    chasers = enemies if enemies and question.target is None else [draft.enemy(runner, question.target)]
    friends = {each.name: None for chaser in chasers for each in draft.contacts(chaser) if each.side == runner.side}
    return _Setting(
        Chase.between(draft, runner, *chasers),
        [draft.pair(runner, each).distance for each in chasers],
        runner.name,
        [each.name for each in chasers],
        [each.name for each in enemies if each not in chasers],
        [name for name in friends if name != runner.name],
    )


@asks(EscapeQuestion, seconds=5)
def escape(question: EscapeQuestion) -> Answer:
    table = quiet_table()
    setting = _from_encounter(question, Draft(question.state, table)) if question.state else _as_given(question)
    chase, start = setting.chase, setting.chase.start(*setting.distances)
    ours = chase.all_tactics(start)
    options = [ours if ship == RUNNER else chase.tactics(start, ship) for ship in chase.declaring]
    try:
        if prod(map(len, options)) > _MOST_DECLARATIONS:
            raise TooMuchWork("effort", Text("exo.escape.too_many"))
        declarations = list(product(*options))
        starts = [onward(chase.turn, start, ()), *(chase.declared(start, each) for each in declarations)]
        by_turn = chase.chances(table, question.turns, starts)
    except TooMuchWork:
        cure = "exo.escape.too_many" if len(setting.chasers) > 1 else "exo.escape.too_much"
        raise TooMuchWork("effort", Text(cure)) from None
    after = dict(zip(declarations, by_turn[-1][1:], strict=True))

    def best_from(*so_far: Tactic) -> tuple[Tactic, ...]:
        """All the declarations, when each pilot who is left knows the earlier ones and makes the best."""
        if len(so_far) == len(options):
            return so_far
        prefer = max if chase.declaring[len(so_far)] == RUNNER else min
        return prefer((best_from(*so_far, each) for each in options[len(so_far)]), key=after.__getitem__)

    line, chance = best_from(), by_turn[-1][0]
    best, *theirs = (line[chase.declaring.index(ship)] for ship in range(len(line)))
    worth = {each: after[best_from(*line[: chase.declaring.index(RUNNER)], each)] for each in ours}
    (chaser, answer), *others = answers = list(zip(setting.chasers, theirs, strict=True))
    steps = [
        *_premises(setting, question.turns),
        *(Step("EX-12", Text("exo.escape.option", option=each.text, chance=percent(worth[each]))) for each in ours),
        Step(
            "EX-12", Text("exo.escape.best", runner=setting.runner, chaser=chaser, ours=best.text, theirs=answer.text)
        ),
        *(Step("EX-12", Text("exo.escape.best_too", chaser=name, theirs=each.text)) for name, each in others),
        Step("EX-4", Text("exo.escape.chance", chance=percent(chance), count=question.turns)),
    ]
    result = {"chance": chance, **_stance(best), "chaser": _stance(answer)}
    extra = {
        "stances": [_stance(each) | {"text": each.text, "chance": worth[each]} for each in ours],
        "chasers": [_stance(each) | {"name": name, "text": each.text} for name, each in answers],
        "by_turn": [chances[0] for chances in by_turn],
        "left_out": setting.others,
        "friends": setting.friends,
    }
    return Answer(steps, result, assumed=in_book_order(table.assumed), extra=extra)


def _premises(setting: _Setting, turns: int) -> Iterator[Step]:
    chase, distances, runner, chasers, others, friends = setting
    for chaser, distance in zip(chasers, map(named, distances), strict=True):
        yield Step("EX-4", Text("exo.escape.goal", runner=runner, chaser=chaser, distance=distance, count=turns))
    for way, need in zip(chase.ways[RUNNER], chase.to_go[RUNNER], strict=True):
        yield Step("EX-7", Text("exo.escape.way", who=runner, condition=way.title, count=need))
    in_order = [(runner, *chasers)[ship] for ship in chase.declaring]
    if len(chasers) == 1:
        yield Step("EX-8", Text("exo.escape.model", first=in_order[0]))
    else:
        yield Step("EX-8", Text("exo.escape.pack", runner=runner, order=in_order))
    if others:
        yield Step(
            "EX-13", Text("exo.escape.left_out", runner=runner, chaser=chasers, others=others, count=len(others))
        )
    if friends:
        yield Step("EX-13", Text("exo.escape.friends", runner=runner, friends=friends))


def _stance(tactic: Tactic) -> dict[str, Any]:
    defensive, offensive = tactic.stance
    word = "hold" if not tactic.rolls else "defensive" if defensive else "offensive" if offensive else "plain"
    return {"stance": word, "offensive": offensive}
