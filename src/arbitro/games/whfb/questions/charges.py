"""The charge question, on a table or from a tape measure alone."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from arbitro.chance.questions import Rolled
from arbitro.chance.rulings import rule_on
from arbitro.chance.table import Table
from arbitro.core import Answer, ArbitroError, Illegal, Text
from arbitro.engine import asks
from arbitro.games.whfb.advice.charges import charge_together, chase, uncovered
from arbitro.games.whfb.questions.movement import UnitQuestion
from arbitro.games.whfb.rules.blocks import Block, bearing
from arbitro.games.whfb.rules.charges.arrival import piece_of
from arbitro.games.whfb.rules.charges.charge import Charge, why_no_charge
from arbitro.games.whfb.rules.charges.flight import away_from, flee
from arbitro.games.whfb.rules.charges.zones import settle_side, sides_due
from arbitro.games.whfb.rules.ground import TablePiece
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.views import charge_frames, charges
from arbitro.geometry.shapes import FARTHEST, Angle
from arbitro.inputs import Flag, Form, Name, pick, real

MOST_CHARGERS = 40
_Length = Annotated[float, real(-FARTHEST, FARTHEST)]


class Tape(Form):
    """Where the target stands, as the charger has it.

    `distance` is straight ahead, from the line of the charger's front to the target's nearest corner or edge. `offset`
    is how far to the right the target's centre is. `angle` is how far it has turned clockwise from facing the charger.
    """

    distance: _Length
    offset: _Length = 0.0
    angle: Angle = 0.0

    def place(self, target: Block, charger: Block) -> Block:
        turned = target._replace(at=0j, facing=bearing(180 + self.angle))
        nearest = min(corner.imag for corner in turned.rectangle.corners)
        at = charger.point(self.offset - turned.rectangle.centre.real, self.distance - nearest)
        return target._replace(at=at, facing=bearing(charger.facing + turned.facing))


class Enemy(Form):
    """A target that the tape places."""

    name: Name | None = None
    models: forms.Count
    frontage: forms.Count
    base: forms.Base = (20.0, 20.0)
    skirmishers: Flag = False

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        forms.check_frontage(self.frontage, self.models, "frontage")
        return self


class ChargeQuestion(UnitQuestion, Rolled):
    """A `table` and the `target`'s name, or else the `enemy` and the `tape`.

    `chargers` names other units of the table that charge the same target, in the order declared. The unit goes first
    unless it is named among them. `flees` is how far the target runs, if that is its response.
    """

    rolls: ClassVar[Mapping[str, int]] = {"zone": 6}
    spanish: ClassVar[Mapping[str, str]] = {"zona": "zone"}

    target: Name | None = None
    tape: Tape | None = None
    enemy: Enemy | None = None
    chargers: Annotated[tuple[Name, ...], Field(max_length=MOST_CHARGERS)] = ()
    flees: Annotated[float, real(0, FARTHEST)] | None = None
    over_units: Flag = False
    places: Flag = False

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        named, taped = ("target", "table"), ("tape", "enemy")
        if self.target and (self.tape or self.enemy):
            raise ArbitroError("target", Text("whfb-charges.two_targets"))
        for field in taped if self.tape or self.enemy else named:
            if getattr(self, field) is None:
                raise ArbitroError(field, Text("whfb-charges.no_target"))
        return self

    def set_out(self) -> tuple[Block, Block, World]:
        """The charger, its target, and the table with that target on it."""
        block, world = self.begin().start, self.world(self.table)
        if self.target:
            target, field = _named(self.target, world, "enemy", "target"), "target"
        else:
            assert self.tape
            assert self.enemy
            piece, field = forms.Unit(move=1, **self.enemy.model_dump()).piece("enemy", 0, self.units), "tape.distance"
            assert piece.block
            name = piece.name if piece.label else Text("whfb-charges.target")
            target = piece._replace(name=name).at(self.tape.place(piece.block, block))
            world = world.holding([*world.pieces, target])
        if why := forms.misplaced(block, world.holding([target])):
            raise ArbitroError(field, why)
        assert target.block
        return block, target.block, world

    def declared(self, block: Block, world: World) -> list[TablePiece]:
        """Every charger, in order."""
        own = self.unit.piece("friend", 0, self.units).at(block)
        everyone = world.holding([own, *world.pieces])
        named = [_named(name, everyone, "friend", f"chargers.{at}") for at, name in enumerate(self.chargers)]
        for at, piece in enumerate(named):
            if piece in named[:at]:
                raise ArbitroError(f"chargers.{at}", Text("whfb-charges.charges_twice", unit=piece.name))
        return named if own in named else [own, *named]


def _named(name: str, world: World, kind: str, field: str) -> TablePiece:
    piece = pick(name, {piece.label: piece for piece in world.pieces if piece.block and piece.label}, field)
    if sum(each.label == piece.label for each in world.pieces if each.block) > 1:
        raise ArbitroError(field, Text("whfb-charges.name_twice", name=piece.label))
    if piece.kind != kind:
        raise ArbitroError(field, Text(f"whfb-charges.not_{kind}", unit=piece.name))
    return piece


@asks(ChargeQuestion)
def check_charge(question: ChargeQuestion) -> Answer:
    block, target, world = question.set_out()
    declared = question.declared(block, world)
    everyone = world.holding([*(each for each in declared if each not in world.pieces), *world.pieces])
    chargers = [each.block for each in declared if each.block]
    extra = charge_frames.scene(block, target) if question.places else {}
    for charger in chargers:
        if why := why_no_charge(charger, target, everyone.without(charger), over_units=question.over_units):
            if question.picture:
                extra["svg"] = charge_frames.refusal_picture(charger, target, world, question.language, why.text)
            raise Illegal(why if charger == block else charges.about(piece_of(charger, world), why), **extra)

    def rule(table: Table) -> charges.Outcome:
        if question.flees is not None:
            outcome = _after_flight(question, block, chargers, target, everyone)
        else:
            table.tell(charges.zones(block, target, world))
            sides = [settle_side(table, sides_due(charger, target), target) for charger in chargers]
            outcome = _outcome(block, charge_together(chargers, sides, target, everyone), world)
        table.tell(charges.steps(outcome))
        table.report(charges.result(outcome))
        return outcome

    outcome, answer = rule_on(rule, question)
    answer.extra |= extra
    if outcome and question.places:
        answer.extra |= charge_frames.ending(outcome)
    if outcome and question.picture:
        answer.extra["svg"] = charge_frames.picture(outcome, question.language)
    return answer


def _outcome(block: Block, made: Sequence[Charge], world: World) -> charges.Outcome:
    [own] = [charge for charge in made if charge.charger == block]
    return charges.Outcome(own, {piece_of(charge.charger, world): charge for charge in made if charge is not own})


def _after_flight(
    question: ChargeQuestion, block: Block, chargers: Sequence[Block], target: Block, world: World
) -> charges.Outcome:
    """The target runs from the charger that was declared first, and each is measured from where it stands."""
    assert question.flees is not None
    flight = flee(target, away_from(target, chargers[0]), question.flees, world)
    after = world.without(target) if flight.left_table else world.moving(target, flight.end)
    made = [chase(each, flight.end, after.without(each)) for each in chargers]
    if flight.left_table:
        made = [charge._replace(made=None, cheapest=None) for charge in made]
    outcome = _outcome(block, made, world)._replace(flight=flight, fled_from=target)
    if outcome.charge.reaches:
        return outcome
    before, after = world.without(block), after.without(block)
    return outcome._replace(uncovered=uncovered(block, before, after, over_units=question.over_units))
