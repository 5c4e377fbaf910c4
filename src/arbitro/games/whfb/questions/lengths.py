"""The same unit, table and move in the other edition's lengths."""

from typing import Annotated, Any

from pydantic import Field

from arbitro.core import Answer, Step, Text
from arbitro.engine import asks
from arbitro.games.whfb.state import forms
from arbitro.geometry.shapes import tidy
from arbitro.inputs import Question

# The editions' Movement values: 4" is 10 cm. A half goes to the even number, so 5" is 12 cm and 7" is 18.
CM_PER_INCH_OF_MOVEMENT = 2.5


class ConvertQuestion(Question):
    units: forms.Units = "cm"
    to: forms.Units
    unit: forms.Unit | None = None
    table: forms.Tabletop | None = None
    orders: Annotated[tuple[forms.WrittenOrder, ...], Field(max_length=forms.MOST_ORDERS)] = ()
    goal: forms.Goal | None = None

    def length(self, amount: float) -> float:
        """Exactly, as bases are, so that what touched still touches. There and back gives the first number again."""
        exact = amount * forms.MM_PER_UNIT[self.units] / forms.MM_PER_UNIT[self.to]
        return round(exact, 3) if abs(exact - round(exact, 3)) < 2e-6 else tidy(exact)

    def lengths(self, amounts: tuple[float, ...]) -> list[float]:
        return [self.length(each) for each in amounts]

    def movement(self, move: float) -> float:
        if self.to == self.units:
            return move
        if self.to == "cm":
            centimetres = move * CM_PER_INCH_OF_MOVEMENT
            return round(centimetres) if move == round(move) else tidy(centimetres)
        inches = move / CM_PER_INCH_OF_MOVEMENT
        return round(inches) if round(round(inches) * CM_PER_INCH_OF_MOVEMENT) == move else tidy(inches)


def _as_given(form: Any, **converted: object) -> dict[str, Any]:
    return {**form.model_dump(mode="json", exclude_unset=True), **converted}


def _unit(question: ConvertQuestion, unit: forms.Unit) -> dict[str, Any]:
    return _as_given(unit, at=question.lengths(unit.at), move=question.movement(unit.move))


def _piece(question: ConvertQuestion, piece: forms.Terrain) -> dict[str, Any]:
    if piece.circle:
        return _as_given(piece, circle=question.lengths(piece.circle))
    return _as_given(piece, polygon=[question.lengths(corner) for corner in piece.corners])


def _order(question: ConvertQuestion, order: forms.WrittenOrder) -> dict[str, Any]:
    """An advance stays the same share of the unit's Movement."""
    if order.advance is None:
        return _as_given(order)
    if not (unit := question.unit):
        return {"advance": question.length(order.advance)}
    return {"advance": tidy(order.advance / unit.move * question.movement(unit.move))}


@asks(ConvertQuestion)
def convert(question: ConvertQuestion) -> Answer:
    converted: dict[str, Any] = {"units": question.to, "orders": [_order(question, each) for each in question.orders]}
    if question.unit:
        converted["unit"] = _unit(question, question.unit)
    if table := question.table:
        converted["table"] = {
            "size": question.lengths(table.size or forms.USUAL_SIZE[question.units]),
            "terrain": [_piece(question, each) for each in table.terrain],
            "units": [_unit(question, each) for each in table.units],
        }
    if goal := question.goal:
        converted["goal"] = _as_given(goal, at=goal.at and question.lengths(goal.at))
    told = Text("whfb.converted", units=Text(f"whfb.value.{question.to}"))
    return Answer([Step("WH-1", told)], {}, extra={"converted": converted})
