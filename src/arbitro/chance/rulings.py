"""Answers a rule with dice: a ruling, the next thing needed, or the odds."""

import random
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from arbitro.chance.odds.branching import Explorer
from arbitro.chance.odds.forecasts import Adviser, forecast, nested, yes_or_no
from arbitro.chance.outcomes import ways_to_tell
from arbitro.chance.playing import ChoiceNeeded, Counting, DiceNeeded, Playing, first_option
from arbitro.chance.questions import DiceQuestion, Rolled
from arbitro.chance.seeded import Player
from arbitro.chance.table import Choice, Procedure, Ruling, Table
from arbitro.chance.tray import Tray
from arbitro.core import Answer, Illegal, Step, Text, TooMuchWork
from arbitro.core.budget import aside_from_budget

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")

EXACT = Text("chance.exact")
# Players are waiting to choose.
_SHARE_FOR_ADVICE = 0.3


class _Underway(NamedTuple):
    """A procedure that is being played, with the dice that were left for it and the steps that came before."""

    procedure: Procedure[Any]
    tray: Tray
    before: Sequence[Step]


class _Refereeing(Playing):
    """Plays with the players' dice, and keeps track of the procedure in hand. A seed takes the best options."""

    def __init__(self, tray: Tray, seed: int | None, cites: str) -> None:
        super().__init__(tray)
        if seed is not None:
            self.rng, self.decide = random.Random(seed), _advised
        self.cites = cites
        self.underway: _Underway | None = None

    def resolve(self, procedure: Procedure[T]) -> T:
        before = list(self.steps) if procedure.opened_by_action else []
        self.underway = _Underway(procedure, self.tray.after(self.place), before)
        self.cites, self.about = procedure.cites, self.about | dict(procedure.extra)
        self.tell(procedure.steps)
        rule, decide = procedure.rule, self.decide
        if self.rng and procedure.aim:
            player = Player(procedure, procedure.aim, self)
            rule, self.decide = player.rule, player.decide
        outcome = rule(self)
        self.underway, self.decide = self.underway if procedure.odds_to_the_end else None, decide
        return outcome


def _advised(table: Playing, choice: Choice[T]) -> T:
    best = choice.advice().best if choice.advice else None
    return first_option(table, choice) if best is None else best


def settle(procedure: Procedure[Any], question: DiceQuestion) -> Answer:
    """The answer to a question that is one procedure."""
    if question.mode == "odds":
        return _odds(_Underway(procedure, question.tray, ()))
    return rule_on(partial(played, procedure=procedure), question)[1]


def played(table: Table, procedure: Procedure[T]) -> T:
    """Resolves a procedure, and reports its result."""
    outcome = table.resolve(procedure)
    table.report(procedure.result(outcome))
    for text in procedure.headlines(outcome):
        table.headline(text)
    return outcome


def rule_on(rule: Ruling[R], given: Rolled, cites: str = "") -> tuple[R | None, Answer]:
    """The outcome and its answer, or None and an answer that says what it needs. `cites` is as in a procedure."""
    return _ruling(rule, _Refereeing(given.tray, given.seed, cites), takes_dice=bool(given.rolls))


def _ruling(
    rule: Ruling[R], table: _Refereeing, *, takes_dice: bool = True, looks_ahead: bool = True
) -> tuple[R | None, Answer]:
    outcome, answer = None, Answer(table.steps)
    try:
        outcome = rule(table)
    except DiceNeeded as missing:
        answer.needs = _dice_needed(rule, table.tray, missing)
    except ChoiceNeeded as missing:
        choice = missing.choice
        otherwise = _past_the_offer(rule, table, choice) if choice.concerns and looks_ahead else {}
        answer.needs = _choice_needed(table, choice, otherwise)
    else:
        answer.result, answer.extra = nested(table.result), table.extra
        if takes_dice:
            answer.extra = {"used": {"dice": table.dice, "choices": table.choices}} | answer.extra
            table.tell(_left_over(table))
    answer.assumed, answer.extra = list(table.assumed), table.about | answer.extra
    if table.underway:
        answer.outlook = partial(_odds, table.underway, answer.assumed)
    return outcome, answer


def _odds(underway: _Underway, assumed: Sequence[str] = ()) -> Answer:
    procedure, tray, before = underway
    found = forecast(procedure.lighter or procedure, tray)
    odds = found.odds | dict(procedure.more_odds(tray) if procedure.more_odds else {})
    steps, extra = [*procedure.steps, *procedure.outline()], dict(procedure.extra)
    if tray.start or not steps:
        # What the given dice have settled so far is part of the working.
        table = _Refereeing(tray, None, procedure.cites)
        table.explaining = False
        _, so_far = _ruling(partial(played, procedure=procedure), table, looks_ahead=False)
        steps += so_far.steps[len(procedure.steps) :]
        steps += procedure.closing or [Step(procedure.cites, EXACT)]
        if so_far.needs and "best" in so_far.needs:
            extra["advice"] = so_far.needs
    if found.milestones:
        extra["funnel"] = found.milestones
    return Answer([*before, *steps], odds=odds, assumed=list(dict.fromkeys((*assumed, *found.assumed))), extra=extra)


def _dice_needed(rule: Ruling[Any], tray: Tray, missing: DiceNeeded) -> dict[str, Any]:
    roll, handful = missing.roll, missing.count
    if roll.handful is not None:
        counting = Counting(tray, missing)
        with suppress(Illegal):
            rule(counting)
        handful = counting.count
    text = Text("chance.roll", count=handful, sides=roll.sides, about=roll.about)
    return {
        "roll": roll.name,
        "by": roll.by,
        "count": missing.count,
        "handful": handful,
        "sides": roll.sides,
        "need": missing.need,
        "rule": roll.rule,
        "text": Text("chance.roll_needing", roll=text, need=missing.need) if missing.need else text,
    } | (ways_to_tell(missing.throw) if missing.throw else {})


def _past_the_offer(rule: Ruling[Any], table: _Refereeing, offer: Choice[Any]) -> dict[str, Any]:
    """What comes next if an offer is passed over for its whole handful, so that it need not hold play up."""

    def pass_over(ahead: Playing, choice: Choice[Any]) -> Any:
        if choice.concerns != offer.concerns:
            raise ChoiceNeeded(choice)
        return first_option(ahead, choice)

    ahead = Playing(table.tray, decide=pass_over, telling=False)
    with suppress(DiceNeeded, ChoiceNeeded):
        rule(ahead)
    following = _Refereeing(table.tray.plus({}, ahead.decided), None, table.cites)
    return {"choices": ahead.decided, "needs": _ruling(rule, following, looks_ahead=False)[1].needs}


def _choice_needed(table: _Refereeing, choice: Choice[Any], otherwise: dict[str, Any]) -> dict[str, Any]:
    best, odds = None, {}
    if choice.advice:
        best, chances, assumed = choice.advice()
        odds = {value: {event: yes_or_no(each[event]) for event in each} for value, each in chances().items()}
        table.assumed |= dict.fromkeys(assumed)
    elif table.underway and (aim := table.underway.procedure.aim):
        procedure, tray, _ = table.underway
        # Play can go on without the odds, if they are too much work.
        with suppress(TooMuchWork), aside_from_budget(_SHARE_FOR_ADVICE):
            adviser = Adviser(procedure.lighter or procedure, aim, Explorer(tray, sharing=True))
            advised, forecasts = adviser.weigh(tray, choice)
            if otherwise and sum(map(len, otherwise["choices"].values())) > 1:
                # The first option alone counts on the handful's later offers.
                past = adviser.after(tray.plus({}, otherwise["choices"]))
                instead = adviser.best(choice, forecasts | {next(iter(forecasts)): past})
                otherwise = otherwise | {"best": instead, "odds": past.odds}
            best, odds = advised, {value: each.odds for value, each in forecasts.items()}
    options = [
        {"value": value, "text": text} | ({"odds": odds[value]} if odds else {})
        for value, text in choice.options.items()
    ]
    needs = {"choice": choice.name, "by": choice.by, "rule": choice.rule, "text": choice.about}
    needs |= ({} if best is None else {"best": best}) | {"options": options}
    return needs | ({"otherwise": otherwise, "again": choice.concerns in table.offered} if otherwise else {})


def _left_over(table: _Refereeing) -> Iterator[Step]:
    for name, faces in table.tray.faces.items():
        if spare := len(faces) - len(table.dice.get(name, ())) + len(table.rolled.get(name, ())):
            about = table.rolls[name].about if name in table.rolls else name
            yield Step(table.cites, Text("chance.dice_left_over", count=spare, name=about))
    for name, decisions in table.tray.choices.items():
        if (spare := len(decisions) - len(table.choices.get(name, ()))) > 0:
            yield Step(table.cites, Text("chance.choices_left_over", count=spare, name=name))
