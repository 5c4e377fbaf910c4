"""`killteam.abilities`: the list that the rules read, for an editor or a manual."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel

from arbitro.chance import Amount
from arbitro.core import Answer, Step, Text
from arbitro.engine import asks
from arbitro.games.killteam.rules.traits import TRAITS, Trait
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs import Question, word

Schema = dict[str, Any]


class AbilitiesQuestion(Question):
    mode: Annotated[Literal["resolve", "odds"], word("resolve", "odds")] = "resolve"


def _label(*path: str) -> Text:
    return Text(".".join(("killteam-abilities", *path)))


def _schema(form: type[BaseModel], field: str) -> Schema:
    """A field's JSON Schema in one piece, with titles in the player's language. Null is left unsaid."""
    schema = _properties(form)[field]
    schema = schema.get("anyOf", [schema])[0]
    if "$ref" in schema:
        inner = get_args(form.model_fields[field].annotation)[0]
        parts = {name: _schema(inner, name) | {"title": _label("part", name)} for name in inner.model_fields}
        required = [name for name, part in inner.model_fields.items() if part.is_required()]
        return {"type": "object", "properties": parts, "required": required}
    if "enum" in schema:
        return {"oneOf": [{"const": each, "title": _label("value", each)} for each in schema["enum"]]}
    default = form.model_fields[field].default
    default = default.to_data() if isinstance(default, Amount) else default
    plain = {key: value for key, value in schema.items() if key not in ("title", "default")}
    return plain | ({"default": default} if isinstance(default, int | str) else {})


@cache
def _properties(form: type[BaseModel]) -> Schema:
    properties: Schema = form.model_json_schema()["properties"]
    return properties


def _described(listed: tuple[Trait, ...]) -> Iterator[dict[str, Any]]:
    for ability in listed:
        owner, field, part = ability.owner, ability.field, ability.part
        kind = "weapon" if owner == "weapon" else "model"
        schema, entry = _schema(Weapon if kind == "weapon" else Model, field), {"owner": owner, "field": field}
        # A part that needs the rest of its field cannot be set alone.
        if part and not schema["required"]:
            inner = {key: value for key, value in schema["properties"][part].items() if key != "title"}
            yield entry | {"part": part, "label": _label(kind, field, part), "schema": inner}
        else:
            yield entry | {"label": _label(kind, field), "schema": schema}


@asks(AbilitiesQuestion)
def abilities(question: AbilitiesQuestion) -> Answer:
    rolls = [
        {"roll": roll, "label": _label("roll", roll), "abilities": list(_described(listed))}
        for roll, listed in TRAITS.items()
    ]
    return Answer([Step("KT-19", _label("listed"))], result={"rolls": rolls})
