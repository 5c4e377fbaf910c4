"""The OpenAPI schema. The questions and actions in it come from the registry."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from arbitro import referee
from arbitro.engine import registry
from arbitro.saves.sending import Change
from arbitro.service.armies import Upload
from arbitro.service.calls import JSON, Reply, json_reply
from arbitro.service.forms import QuietSchema
from arbitro.service.library import LibraryChange
from arbitro.service.routes import Route
from arbitro.service.saved_games import Renaming
from arbitro.service.seats import Invitation

Schema = dict[str, Any]

_PLACE = "#/components/schemas/"
_TEXT = {"type": "string"}
_IDS = {"type": "array", "items": _TEXT}
_OBJECT = {"type": "object"}
_KEY = {"key": {"type": "http", "scheme": "bearer", "description": "With --lan: the key in the QR code's link."}}
# Every route reads it for itself, as `Call.lang`.
_LANGUAGE = {
    "name": "lang",
    "in": "query",
    "required": False,
    "schema": {"anyOf": [_TEXT, {"type": "null"}], "title": "Lang"},
    "description": "`es` or `en`.",
}


def _record(**properties: Any) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


_ANSWER = _record(
    legal={"type": "boolean"},
    broken=_IDS,
    steps={"type": "array", "items": _record(rule=_TEXT, text=_TEXT)},
    assumed=_IDS,
)
_SHARED = {
    "AnyAnswer": _ANSWER | {"properties": _ANSWER["properties"] | dict.fromkeys(("result", "odds", "needs"), _OBJECT)},
    "AnyError": _record(error=_record(field=_TEXT, message=_TEXT)),
    "AnySetup": _record(game={"type": "string", "enum": list(registry.NAMES)}),
    "AnyExport": _record(format={"const": "arbitro-game"}),
}


def _json_of(name: str) -> Schema:
    return {JSON: {"schema": {"$ref": _PLACE + name}}}


def described(route: Route) -> Schema:
    """What FastAPI cannot tell about a route, which reads its own body so that every error is in our own words."""
    responses: dict[int | str, Schema] = {
        422: {"description": "The request cannot be understood, or is too much work.", "content": _json_of("AnyError")},
        "default": {"description": "Any other error.", "content": _json_of("AnyError")},
    }
    if route.gives:
        responses[200] = {"content": _json_of(route.gives)}
    if route.content_type != JSON:
        responses[200] = {"content": {route.content_type: {}}}
    body = {}
    if route.takes:
        as_it_is: Schema = {"application/octet-stream": {}} if route.takes == "Upload" else {}
        body["requestBody"] = {"required": route.takes != "Change", "content": as_it_is | _json_of(route.takes)}
    return {
        "operation_id": route.function.__name__,
        "tags": [route.function.__module__.rpartition(".")[2].replace("_", " ")],
        "status_code": route.status,
        "responses": responses,
        "openapi_extra": body,
        "include_in_schema": route.public,
    }


def complete(document: Schema) -> Reply:
    """FastAPI's document, with the schemas that its routes refer to."""
    questions = {name: referee.find_question(name).form for name in referee.question_names()}
    actions = {
        f"{game}.do.{name}": form for game in registry.NAMES for name, form in registry.game(game).play.actions.items()
    }
    forms: list[type[BaseModel]] = [
        *questions.values(),
        *actions.values(),
        Change,
        LibraryChange,
        Renaming,
        Invitation,
        Upload,
    ]
    references, shared = models_json_schema(
        [(form, "validation") for form in forms], ref_template=_PLACE + "{model}", schema_generator=QuietSchema
    )
    schemas = shared["$defs"]

    def named(form: type[BaseModel], field: str, name: str, more: Schema) -> Schema:
        plain: Schema = schemas[references[form, "validation"]["$ref"].removeprefix(_PLACE)]
        properties = plain["properties"] | more | {field: {"type": "string", "const": name}}
        return plain | {"properties": properties, "required": sorted({field, *plain.get("required", ())})}

    guard = schemas["Change"]["properties"]
    own = {name: named(form, "ask", name, {}) for name, form in questions.items()}
    own |= {name: named(form, "do", name.rpartition(".")[2], guard) for name, form in actions.items()}
    more_dice = {"type": "object", "properties": guard | {"dice": _OBJECT, "choices": _OBJECT}}
    own["AnyQuestion"] = {
        "oneOf": [{"$ref": _PLACE + name} for name in questions],
        "discriminator": {"propertyName": "ask"},
    }
    own["AnyAction"] = {"anyOf": [*({"$ref": _PLACE + name} for name in actions), more_dice]}
    paths = {
        path: {method: each | {"parameters": [*each.get("parameters", ()), _LANGUAGE]} for method, each in ways.items()}
        for path, ways in document["paths"].items()
    }
    components = {"schemas": schemas | own | _SHARED, "securitySchemes": _KEY}
    return json_reply(document | {"paths": paths, "security": [{}, {"key": []}], "components": components})
