"""The questions with dice: shooting, a round of combat, a Leadership test and a pursuit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from arbitro.chance import DiceQuestion, Procedure, Table, settle
from arbitro.chance.questions import LONGEST_LIST
from arbitro.core import Answer, ArbitroError, Step, Text
from arbitro.engine import asks
from arbitro.games.whfb.rules.dice import flight, leadership, rolls, rounds, shooting
from arbitro.games.whfb.rules.dice.combat import Combat, Contact, Standing
from arbitro.games.whfb.rules.dice.parties import Left, Party, caveats
from arbitro.games.whfb.rules.dice.rounds import Round
from arbitro.games.whfb.state.combats import Combatant, Situation, Zone
from arbitro.games.whfb.state.forms import Count, Movement, Some, Units
from arbitro.games.whfb.state.troops import Bonus, Characteristic, Troop
from arbitro.inputs import Flag, Form, Name, pick, whole, word

MOST_IN_COMBAT = 40
# The budget counts the paths through a rule, and each of a round's takes about twice the usual.
SECONDS = 2

_A, _B = Text("whfb-dice.unit", label="A"), Text("whfb-dice.unit", label="B")
_SHOOTER, _TARGET = Text("whfb-dice.shooter"), Text("whfb-dice.target")

# A round, and each unit's fate once the pursuit is over.
_Ended = tuple[Round, tuple[str, ...]]


class _Dice(DiceQuestion):
    spanish: ClassVar[Mapping[str, str]] = rolls.SPANISH

    units: Units = "cm"


class ShootQuestion(_Dice):
    """Either a `shooter`, or the three numbers. With a shooter, those that are given replace its own."""

    rolls: ClassVar[Mapping[str, int]] = rolls.SHOOTING_ROLLS

    shooter: Troop | None = None
    shots: Annotated[int, whole(1, LONGEST_LIST)] | None = None
    ballistic_skill: Characteristic | None = None
    strength: Characteristic | None = None
    armour_piercing: Flag = False
    poison: Flag = False
    flaming: Flag = False
    target: Troop
    situation: Annotated[Situation, Field(default_factory=Situation)]


class InContact(Combatant):
    fighting: Some | None = None

    @model_validator(mode="after")
    def _has_so_many(self) -> Self:
        _check_fighting(self, self.fighting, "fighting")
        return self


def _check_fighting(troop: Troop, fighting: int | None, field: str) -> None:
    if fighting and fighting > troop.models:
        raise ArbitroError(field, Text("whfb-dice.too_many_fighting", fighting=fighting, models=troop.models))


class Pair(Form):
    """Two units in combat. `side` is the one of `b` that `a` is on."""

    units: Units = "cm"
    a: InContact
    b: InContact
    side: Zone = "front"
    first_round: Flag = True

    def combat(self, *, brief: bool = False) -> Combat:
        parties = Party(self.a, "a", _A, "a"), Party(self.b, "b", _B, "b")
        contact = Contact(0, 1, self.side, self.a.fighting, self.b.fighting)
        return Combat(parties, [contact], self.units, self.first_round, brief=brief)


class _Round(_Dice):
    """In a `brief` round, players roll each handful through and tell only its unsaved wounds."""

    decisions: ClassVar[Mapping[str, Callable[[object], Any]]] = rolls.BRIEF_DECISIONS
    rolls: ClassVar[Mapping[str, int]] = rolls.COMBAT_ROLLS

    brief: Flag = False


class FightQuestion(Pair, _Round):
    pass


class Named(Combatant):
    name: Name


class Touching(Form):
    """The front of `unit` is on that `side` of `enemy`."""

    unit: Name
    enemy: Name
    side: Zone = "front"
    fighting: Some | None = None
    enemy_fighting: Some | None = None


class CombatQuestion(_Round):
    a: Annotated[tuple[Named, ...], Field(min_length=1, max_length=MOST_IN_COMBAT)]
    b: Annotated[tuple[Named, ...], Field(min_length=1, max_length=MOST_IN_COMBAT)]
    contacts: Annotated[tuple[Touching, ...], Field(min_length=1, max_length=4 * MOST_IN_COMBAT)]
    first_round: Flag = True

    def combat(self) -> Combat:
        sides = {"a": self.a, "b": self.b}
        parties = [Party(each, side, "", f"{side}.{at}") for side in sides for at, each in enumerate(sides[side])]
        places: dict[str, int] = {}
        for at, party in enumerate(parties):
            if places.setdefault(party.troop.name, at) != at:
                raise ArbitroError(f"{party.field}.name", Text("whfb-dice.name_twice", name=party.name))
        contacts = list(self._contacts(parties, places))
        for at, party in enumerate(parties):
            if not any(at in contact[:2] for contact in contacts):
                raise ArbitroError("contacts", Text("whfb-dice.touches_no_one", unit=party.name))
        return Combat(parties, contacts, self.units, self.first_round, brief=self.brief)

    def _contacts(self, parties: Sequence[Party[Named]], places: Mapping[str, int]) -> Iterator[Contact]:
        met = set()
        for at, each in enumerate(self.contacts):
            field = f"contacts.{at}"
            unit, enemy = pick(each.unit, places, f"{field}.unit"), pick(each.enemy, places, f"{field}.enemy")
            names = {"unit": parties[unit].name, "enemy": parties[enemy].name}
            if parties[unit].side == parties[enemy].side:
                raise ArbitroError(f"{field}.enemy", Text("whfb-dice.not_enemies", **names))
            if (pair := frozenset((unit, enemy))) in met:
                raise ArbitroError(field, Text("whfb-dice.contact_twice", **names))
            met.add(pair)
            _check_fighting(parties[unit].troop, each.fighting, f"{field}.fighting")
            _check_fighting(parties[enemy].troop, each.enemy_fighting, f"{field}.enemy_fighting")
            yield Contact(unit, enemy, each.side, each.fighting, each.enemy_fighting)


_SPANISH_TESTS = {
    "desmoralización": "break",
    "pánico": "panic",
    "miedo": "fear",
    "reagrupar": "rally",
    "contenerse": "restraint",
    "estupidez": "stupidity",
}


class LeadershipQuestion(_Dice):
    """`margin` is what a break test's combat was lost by. To rally, `started_with` is the unit's models at first."""

    rolls: ClassVar[Mapping[str, int]] = rolls.TEST_ROLLS

    unit: Troop
    test: Annotated[str, word(*leadership.TESTS, **_SPANISH_TESTS)] = "panic"
    margin: Some = 0
    modifier: Bonus = 0
    started_with: Count | None = None


class PursuitQuestion(_Dice):
    rolls: ClassVar[Mapping[str, int]] = rolls.FLIGHT_ROLLS

    fleeing: Movement
    pursuing: Movement


@asks(ShootQuestion)
def shoot(question: ShootQuestion) -> Answer:
    target = Party(question.target, "target", _TARGET, "target")
    shooter = Party(question.shooter, "shooter", _SHOOTER, "shooter") if question.shooter else None
    volley = shooting.Volley(_shots(question, shooter, target), "shooter", target)
    procedure = volley.procedure(shooter)

    def fire(table: Table) -> Left:
        left = volley.fire(table)
        if volley.must_test(left):
            table.say("WH-28", Text("whfb-dice.must_test", unit=target.name))
        return left

    return settle(replace(procedure, rule=fire), question)


def _shots(question: ShootQuestion, shooter: Party[Troop] | None, target: Party[Troop]) -> list[shooting.Shots]:
    if shooter:
        first, *others = shooting.shots_of(shooter, target, question.situation, question.units)
    else:
        for field in ("shots", "ballistic_skill", "strength"):
            if getattr(question, field) is None:
                raise ArbitroError(field, Text("whfb-dice.no_shooter"))
        if question.situation.distance is not None:
            raise ArbitroError("situation.distance", Text("whfb-dice.no_range"))
        first, others = shooting.Shots(_SHOOTER, 0, 0, (), question.situation), []
    given = first._replace(
        number=question.shots or first.number,
        skill=first.skill if question.ballistic_skill is None else question.ballistic_skill,
        strength=first.strength if question.strength is None else (("profile", question.strength),),
        piercing=first.piercing or question.armour_piercing,
        poison=first.poison or question.poison,
        flaming=first.flaming or question.flaming,
    )
    return [given] if question.shots else [given, *others]


def _to_the_end(combat: Combat, table: Table) -> _Ended:
    fought = rounds.fight(table, combat, combat.start)
    if "breaks" not in fought.fates:
        return fought, fought.fates
    # Between two units that must chase, nothing but who broke bears on the dice.
    simple = len(combat.parties) == 2 and not (combat.parties[0].troop.restrains or combat.parties[1].troop.restrains)
    return fought, table.call(_chased, combat, combat.start if simple else fought.after, fought.fates)


def _chased(table: Table, combat: Combat, after: Standing, fates: tuple[str, ...]) -> tuple[str, ...]:
    fought = Round(after, None, 0, fates)
    return rounds.outcomes(fought, rounds.chase(table, combat, fought))


def _and_onward(combat: Combat, table: Table) -> _Ended:
    """If the two units fight on, the answer has them as they start the next round."""
    fought, fates = _to_the_end(combat, table)
    if "holds" in fates or "draw" in fates:
        units = {party.side: combat.carried_on(unit, fought.after) for unit, party in enumerate(combat.parties)}
        table.show(
            next_round={side: unit.model_dump(mode="json", exclude_defaults=True) for side, unit in units.items()}
        )
    return fought, fates


def _settled(
    combat: Combat,
    rule: Callable[[Combat, Table], _Ended],
    fields: Callable[[_Ended], Mapping[Any, Any]],
    question: DiceQuestion,
) -> Answer:
    procedure = rounds.procedure(combat, partial(rule, combat), fields)
    procedure.headlines = lambda ended: rounds.headlines(combat, *ended)
    return settle(procedure, question)


@asks(FightQuestion, SECONDS)
def fight(question: FightQuestion) -> Answer:
    combat = question.combat(brief=question.brief)

    @cache
    def losses(unit: int, left: Left) -> dict[Any, Any]:
        party = combat.parties[unit]
        fields: dict[Any, Any] = {f"{party.side}_casualties": party.troop.models - party.muster(left).models}
        if party.troop.champion:
            fields[f"{party.side}_champion_slain"] = not left[1]
        heroes = enumerate(left[1 + bool(party.troop.champion) :])
        return fields | {(f"{party.side}_heroes", at, "wounds_left"): wounds for at, wounds in heroes}

    def result(ended: _Ended) -> dict[Any, Any]:
        (after, winner, margin, _), fates = ended
        outcome = fates[winner == "a"] if winner else "draw"
        return {
            **losses(0, after.left[combat.spans[0]]),
            **losses(1, after.left[combat.spans[1]]),
            "winner": winner or "none",
            "margin": margin,
            "outcome": outcome,
            "ending": rounds.ending(ended[0].fates),
        }

    return _settled(combat, _to_the_end if question.mode == "odds" else _and_onward, result, question)


@asks(CombatQuestion, SECONDS)
def fight_several(question: CombatQuestion) -> Answer:
    combat = question.combat()
    return _settled(combat, _to_the_end, lambda ended: rounds.summary(combat, *ended), question)


@asks(LeadershipQuestion)
def take_test(question: LeadershipQuestion) -> Answer:
    party, kind = Party(question.unit, "unit", Text("whfb-dice.the_unit"), "unit"), question.test
    steps, extra = caveats(leadership.TESTS[kind], (party, ("leadership",)))
    why = leadership.settled(question.unit, kind, question.started_with)
    test = None if why else leadership.due(party, kind, question.modifier, question.margin)._replace(roll="test")
    steps += test.working() if test else ()
    if why:
        steps.append(Step(leadership.TESTS[kind], Text(why[1], unit=party.name)))

    def rule(table: Table) -> bool:
        return leadership.passes(table, test) if test else bool(why and why[0])

    def headlines(passed: bool) -> Iterator[Text]:
        yield Text("whfb-dice.test.passed" if passed else "whfb-dice.test.failed")

    procedure = Procedure(rule, lambda passed: {"passed": passed}, leadership.TESTS[kind], steps, extra, headlines)
    return settle(procedure, question)


@asks(PursuitQuestion)
def pursue(question: PursuitQuestion) -> Answer:
    fleeing, pursuing = (
        flight.Runner(Text(f"whfb-dice.{side}"), side, flight.dice_for(move, question.units))
        for side, move in (("fleeing", question.fleeing), ("pursuing", question.pursuing))
    )
    steps = [Step("WH-17", Text("whfb-dice.race", fleeing=fleeing.dice, pursuing=pursuing.dice))]
    rule = partial(flight.run_down, fleeing=fleeing, pursuers=[pursuing])
    procedure = Procedure(rule, lambda caught: {"caught": caught}, "WH-17", steps)
    procedure.headlines = lambda caught: [flight.verdict(caught)]
    return settle(procedure, question)
