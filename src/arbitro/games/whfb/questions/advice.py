"""Advice on a combat: how it will go, which response to a charge, which weapon, and which frontage."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from arbitro.chance import MOST_EFFORT, Explorer
from arbitro.chance.odds.cases import in_order
from arbitro.core import Answer, Illegal, Step, Text, TooMuchWork, percent
from arbitro.core.budget import aside_from_budget
from arbitro.engine import asks
from arbitro.games.whfb.advice import combats
from arbitro.games.whfb.questions.dice import SECONDS, InContact, Pair
from arbitro.games.whfb.rules.dice import flight, leadership, rounds, shooting
from arbitro.games.whfb.rules.dice.combat import Combat
from arbitro.games.whfb.rules.dice.parties import required
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state.combats import Situation
from arbitro.games.whfb.state.forms import Count, check_frontage
from arbitro.games.whfb.state.troops import WEAPONS, Weapon
from arbitro.geometry.shapes import FARTHEST
from arbitro.inputs import Question, real, whole, word

MOST_ROUNDS = 60
MOST_FRONTAGES = 100
USUAL_FRONTAGES = range(3, 11)

T = TypeVar("T")
_Whose = Annotated[Literal["a", "b"], word("a", "b")]


class _Advice(Pair, Question):
    """Advice is always odds, so it takes either mode."""

    mode: Annotated[Literal["resolve", "odds"], word("resolve", "odds")] = "odds"
    effort: Annotated[int, whole(1, MOST_EFFORT)] = 1
    rounds: Annotated[int, whole(1, MOST_ROUNDS)] | None = None

    def ahead(self, usual: int, work: Callable[[int], T]) -> tuple[int, T, list[Step]]:
        """The work for the `rounds` asked for, or else for as many of the `usual` as can be afforded, and how many."""
        for count in range(0 if self.rounds else usual, 1, -1):
            with suppress(TooMuchWork), aside_from_budget():
                return count, work(count), _fewer(count, usual)
        count = self.rounds or 1
        return count, work(count), _fewer(count, self.rounds or usual)

    def changed(self, side: str, **fields: Any) -> Combat:
        unit: InContact = getattr(self, side)
        return self.model_copy(update={side: unit.model_copy(update=fields)}).combat()


def _fewer(count: int, wanted: int) -> list[Step]:
    """What any look ahead takes for granted, and whether it was cut short."""
    cut = [Step("WH-12", Text("whfb-advice.fewer", count=count))] if count < wanted else []
    return [Step("WH-12", Text("whfb-advice.alone")), *cut]


class RoundsQuestion(_Advice):
    pass


class ResponseQuestion(_Advice):
    """`a` charges `b`, and must spend `distance` to reach it. `situation` is that of `b`'s shots."""

    distance: Annotated[float, real(0, FARTHEST)]
    situation: Annotated[Situation, Field(default_factory=Situation)]


class WeaponQuestion(_Advice):
    """By default the unit chooses among its own weapons, and a hand weapon."""

    unit: _Whose = "a"
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=len(WEAPONS))] = ()


class FrontageQuestion(_Advice):
    """The models in contact follow from each frontage, on both sides."""

    unit: _Whose = "a"
    frontages: Annotated[tuple[Count, ...], Field(max_length=MOST_FRONTAGES)] = ()


def _begun(combat: Combat) -> Answer:
    """An answer that names what the combat leaves out."""
    steps, extra = rounds.prepared(combat)
    return Answer(steps, extra=extra)


def _names(combat: Combat) -> dict[str, Text | str]:
    return {party.side: party.name for party in combat.parties}


@asks(RoundsQuestion, SECONDS)
def over_rounds(question: RoundsQuestion) -> Answer:
    combat = question.combat()
    answer = _begun(combat)
    _, (first, after), granted = question.ahead(3, partial(combats.outlook, combat))
    steps = [*answer.steps, *rounds.outline(combat), *granted]
    for number, each in enumerate(after, 1):
        beaten = {f"{side}_beaten": percent(_beaten(each, side)) for side in "ab"}
        values = {"number": number, "goes_on": percent(each["goes_on"])} | beaten | _names(combat)
        steps.append(Step("WH-27", Text("whfb-advice.after", **values)))
    return Answer(steps, {"first_round": first, "rounds": after}, extra=answer.extra)


def _beaten(standings: Mapping[str, Fraction], side: str) -> Fraction:
    return standings[f"{side}_breaks"] + standings[f"{side}_wiped_out"]


def _compared(
    question: WeaponQuestion | FrontageQuestion, rule: str, options: Sequence[tuple[Any, Text, Combat]]
) -> Answer:
    """The best leaves the enemy likeliest to be beaten rather than the unit. The first round settles a tie."""
    own, enemy = question.unit, "b" if question.unit == "a" else "a"
    answer, rows = _begun(options[0][2]), []
    count, outlooks, granted = question.ahead(
        2, lambda count: [combats.outlook(each[2], count) for each in in_order(options)]
    )
    for (value, text, _), (first, after) in zip(options, outlooks, strict=True):
        chances = {
            "enemy_beaten": _beaten(after[-1], enemy),
            "beaten": _beaten(after[-1], own),
            "wins_first": _beaten(first, enemy) + first[f"{enemy}_holds"],
        }
        rows.append({"option": value, "text": text, "chances": chances})
    best = max(rows, key=lambda row: _merit(**row["chances"]))
    steps = [*answer.steps, *granted]
    for row in rows:
        shares = {name: percent(chance) for name, chance in row["chances"].items()}
        steps.append(Step(rule, Text("whfb-advice.option", option=row["text"], count=count, **shares)))
    steps.append(Step(rule, Text("whfb-advice.best", option=best["text"])))
    return Answer(steps, {"best": best["option"], "rounds": count, "options": rows}, extra=answer.extra)


def _merit(enemy_beaten: Fraction, beaten: Fraction, wins_first: Fraction) -> tuple[Fraction, Fraction]:
    return enemy_beaten - beaten, wins_first


@asks(WeaponQuestion, SECONDS)
def choose_weapon(question: WeaponQuestion) -> Answer:
    unit: InContact = getattr(question, question.unit)
    options = []
    for weapon in dict.fromkeys(question.weapons or (unit.weapon, *unit.weapons, "hand")):
        text = Text("whfb-advice.hand_and_shield" if weapon == "hand" and unit.shield else f"whfb.gear.{weapon}")
        options.append((weapon, text, question.changed(question.unit, weapon=weapon)))
    return _compared(question, "WH-25", options)


@asks(FrontageQuestion, 2 * SECONDS)
def choose_frontage(question: FrontageQuestion) -> Answer:
    unit: InContact = getattr(question, question.unit)
    for at, frontage in enumerate(question.frontages):
        check_frontage(frontage, unit.models, f"frontages.{at}")
    usual = {unit.frontage or unit.models, *(each for each in USUAL_FRONTAGES if each <= unit.models)}
    free = {side: getattr(question, side).model_copy(update={"fighting": None}) for side in "ab"}
    options = [
        (
            each,
            Text("whfb-advice.wide", count=each),
            question.model_copy(update=free).changed(question.unit, frontage=each),
        )
        for each in sorted(set(question.frontages) or usual)
    ]
    return _compared(question, "WH-26", options)


@asks(ResponseQuestion, SECONDS)
def choose_response(question: ResponseQuestion) -> Answer:
    charging = question.model_copy(update={"a": question.a.model_copy(update={"charged": True})})
    combat = charging.combat()
    answer, (charger, target) = _begun(combat), combat.parties
    move = required(charger.troop, "move", charger.name, "a")
    barred, volley = dict(_barred(question, combat, move)), None
    if "shoot" not in barred:
        situation = question.situation.model_copy(update={"stand_and_shoot": True, "distance": question.distance})
        try:
            volley = shooting.Volley(shooting.shots_of(target, charger, situation, question.units), "b", charger)
        except Illegal as refusal:
            barred["shoot"] = refusal.answer.steps[0]
    charge = combats.Charged(combat, charging.changed("b", afraid=True), question.distance, move, volley)
    dice, length = flight.runner(target, question.units).dice, World(question.units).length
    lengths = {"reach": length(2 * move), "distance": length(question.distance)}
    steps = [*answer.steps, Step("WH-16", Text("whfb-advice.charge", dice=dice, **lengths))]
    if feeling := leadership.dread(target.troop, charger.troop):
        steps.append(Step("WH-29", Text("whfb-advice.dread", test=Text(f"whfb-dice.test.{feeling}"))))
    explorer, open_to_it = Explorer(), [each for each in ("hold", "shoot", "flee") if each not in barred]
    count, found, granted = question.ahead(
        2, lambda count: [charge.chances(each, count, explorer) for each in open_to_it]
    )
    rows = [
        {"option": response, "text": Text(f"whfb-advice.response.{response}"), "chances": chances}
        for response, chances in zip(open_to_it, found, strict=True)
    ]
    return _best_response(rows, count, [*steps, *barred.values(), *granted], answer.extra)


def _best_response(rows: Sequence[dict[str, Any]], count: int, steps: list[Step], extra: dict[str, Any]) -> Answer:
    for row in rows:
        shares = {name: percent(chance) for name, chance in row["chances"].items()}
        steps.append(Step("WH-16", Text("whfb-advice.response", option=row["text"], count=count, **shares)))

    def merit(row: Mapping[str, Any]) -> tuple[Fraction, Fraction]:
        chances = row["chances"]
        return chances["enemy_beaten"] - chances["destroyed"], -chances["flees"]

    best, safest = max(rows, key=merit), max(rows, key=lambda row: (-row["chances"]["destroyed"], merit(row)))
    last = Step("WH-16", Text("whfb-advice.best_response", best=best["text"], safest=safest["text"]))
    result = {"best": best["option"], "safest": safest["option"], "rounds": count, "options": rows}
    return Answer([*steps, last], result, extra=extra)


def _barred(question: ResponseQuestion, combat: Combat, move: float) -> Iterator[tuple[str, Step]]:
    """WH-16: the responses that the target cannot choose, and why."""
    if question.distance <= move:
        yield "shoot", Step("WH-16", Text("whfb-advice.too_near"))
    if leadership.is_immune(question.b):
        yield "flee", Step("WH-16", Text("whfb-advice.cannot_flee", unit=combat.parties[1].name))
