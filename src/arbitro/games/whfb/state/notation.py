"""Orders as players type them, in either language: `giro derecha, filas -1, avanzar 4,5`."""

import re
from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

from arbitro.core import ArbitroError, Lang, Text
from arbitro.core.language import decimal
from arbitro.games.whfb.rules.orders import Advance, Order, Ranks, Reform, SpotTurn, Wheel
from arbitro.inputs import fold, parse_number, shown
from arbitro.inputs.names import nearest

LONGEST = 10_000


def _meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, spellings in words.items() for word in spellings.split()}


_VERBS = _meanings(
    advance="advance forward move avanzar avance avanza avanzo mover mueve muevo",
    retreat="retreat backwards retroceder retrocede retrocedo",
    turn="turn giro girar gira",
    wheel="wheel pivotar pivotaje pivota pivoto pivote",
    ranks="ranks rank filas fila formacion",
    reform="reform reorganizar reorganizarse reorganizacion reorganiza reorganizo",
)
SIDE_WORDS = _meanings(
    left="izquierda izq left",
    right="derecha der dcha right",
    about="about around back atras detras vuelta",
)
_NAMES = _meanings(frontage="frontage wide frontal frente", facing="facing face encaramiento encarar mirando")
_FEWER = _meanings(fewer="remove quitar quita quito", more="add anadir anade anado")
_COUNTS = {"one": "1", "una": "1", "two": "2", "dos": "2"}
_MARCHING = _meanings(march="march marching marchar marcha marcho marchando")
_UNITS = _meanings(cm="cm", **{"in": 'in inch inches pulgada pulgadas "'})
_FILLERS = _meanings(
    nothing="a al la el un hacia de con dar media grados cambio cambiar change to the of by with degrees deg o"
)
# A comma between two digits is a decimal comma, and a frontage or a facing belongs to the order before it.
_BETWEEN_ORDERS = re.compile(r";|(?<!\d),|,(?!\d)|\b(?:then|and|y|luego|despu[eé]s)\b", re.IGNORECASE)
# In Spain, 4'5 is four and a half.
_HIGH_COMMA = re.compile(r"(?<=\d)['\u2019](?=\d)")
_TOKEN = re.compile(r"[+-]? ?(?:\d+(?:[.,]\d+)?|\.\d+)|[a-z]+|[^\s°:=.]")


def parse_orders(text: str, units: str) -> list[dict[str, Any]]:
    """The orders as plain data. A length may name its `units`, but is never converted."""
    if len(text) > LONGEST:
        raise ArbitroError("", Text("rulings.text_length", longest=LONGEST))
    phrases: list[str] = []
    lines = normalize("NFKC", text).splitlines()
    for phrase in (each.strip() for line in lines for each in _BETWEEN_ORDERS.split(line)):
        if phrases and fold(phrase).partition(" ")[0] in _NAMES:
            phrases[-1] += f" {phrase}"
        elif fold(phrase):
            phrases.append(phrase)
    orders = []
    for at, phrase in enumerate(phrases):
        try:
            orders.append(_order(phrase, units))
        except ArbitroError as error:
            raise error.within(at) from None
    return orders


def _order(phrase: str, units: str) -> dict[str, Any]:
    found = _TOKEN.findall(_HIGH_COMMA.sub(",", fold(phrase)))
    tokens = [_COUNTS.get(token, token.strip()) for token in found if token not in _FILLERS]
    if any(token in _MARCHING for token in tokens):
        raise ArbitroError("", Text("whfb.read.march", phrase=shown(phrase)))
    verbs = [token for token in tokens if token in _VERBS]
    if not verbs and [SIDE_WORDS.get(token) for token in tokens if token != "face"] == ["about"]:
        return {"turn": "about"}
    if not verbs:
        near = nearest(tokens[0], _VERBS) if tokens else None
        raise ArbitroError("", Text("whfb.read.near" if near else "whfb.read.order", phrase=shown(phrase), near=near))
    tokens.remove(verbs[0])
    verb = _VERBS[verbs[0]]
    if verb in ("advance", "retreat") and tokens and tokens[-1] in _UNITS and _UNITS[tokens.pop()] != units:
        raise ArbitroError("", Text("whfb.read.units", phrase=shown(phrase), units=Text(f"whfb.value.{units}")))
    # Each number becomes a float and each word its meaning, so that an order can be told by its pattern.
    words = SIDE_WORDS | _NAMES | _FEWER
    parts = [float(parse_number(token)) if token[-1].isdigit() else words.get(token, token) for token in tokens]
    order = _by_pattern(verb, parts) if verb != "reform" else _reform(parts)
    if order is None:
        example = Text(f"whfb.example.{'advance' if verb == 'retreat' else verb}")
        raise ArbitroError("", Text("whfb.read.form", phrase=shown(phrase), example=example))
    return order


def _by_pattern(verb: str, parts: list[float | str]) -> dict[str, Any] | None:
    match verb, parts:
        # There is no such move, but the ruling says so and offers the way to do it.
        case ("retreat", [float(distance)]) | ("advance", ["about", float(distance)] | [float(distance), "about"]):
            return {"advance": -abs(distance)}
        case "ranks", ["fewer" | "more" as way]:
            return {verb: 1 if way == "more" else -1}
        case _, [float(amount)]:
            return {verb: amount}
        case "turn", ["left" | "right" | "about" as side]:
            return {verb: side}
        case "turn" | "wheel", ["left" | "right" as side, float(angle)] | [float(angle), "left" | "right" as side]:
            return {verb: angle if side == "right" else -angle} if angle >= 0 else None
        case "ranks", ["fewer" | "more" as way, float(change), *rest] if change > 0:
            return _by_pattern(verb, [change if way == "more" else -change, *rest])
        case "ranks", [float(change), "frontage", float(frontage)]:
            return {verb: change, "frontage": frontage}
    return None


def _reform(parts: list[float | str]) -> dict[str, Any] | None:
    names, numbers = parts[::2], parts[1::2]
    known = {"frontage", "facing"}.intersection(names)
    if len(names) == len(numbers) == len(known) and all(isinstance(number, float) for number in numbers):
        return {"reform": dict(zip(names, numbers, strict=True))}
    return None


def write_orders(orders: Iterable[Order], lang: Lang) -> str:
    """The reverse of `parse_orders`."""
    return ", ".join(" ".join(_words(order, lang)) for order in orders)


def _words(order: Order, lang: Lang) -> list[str]:
    def said(word: str, amount: float | None = None) -> list[str]:
        return [Text(f"whfb.word.{word}").render(lang), *([] if amount is None else [decimal(amount, lang, 9)])]

    def named(**amounts: float | None) -> list[str]:
        return [each for word, amount in amounts.items() if amount is not None for each in said(word, amount)]

    match order:
        case Advance(distance):
            return said("advance", distance)
        case SpotTurn(angle):
            return [*said("turn"), *said(order.side)] if order.side else said("turn", angle)
        case Wheel(angle):
            return [*said("wheel"), *said("left" if angle < 0 else "right", abs(angle))]
        case Ranks(change, frontage):
            return [*said("ranks"), f"{change:+}", *named(frontage=frontage)]
        case Reform(frontage, facing):
            return [*said("reform"), *named(frontage=frontage, facing=facing)]
