"""Data with one field at a limit that its form states, or past it."""

import json

from arbitro import ArbitroError
from arbitro.inputs import read
from tests.fuzz.inventing import fill


def with_value(data, path, value):
    holder = data = json.loads(json.dumps(data))
    for key in path[:-1]:
        if isinstance(holder, dict) and holder.get(key) is None:
            holder[key] = {}
        holder = holder[key]
    holder[path[-1]] = value
    return data


def at_and_past(data, path, schema):
    """The data with that field at each of its limits, and past the upper one. A list must have something to repeat."""
    if "maximum" in schema:
        *at, past = schema.get("minimum", schema["maximum"]), schema["maximum"], schema["maximum"] + 1
        return [with_value(data, path, n) for n in at], with_value(data, path, past)
    items, most = data, schema["maxItems"]
    for key in path:
        items = items[key] if isinstance(items, list) else (items or {}).get(key)
    if not (items and isinstance(items, list)):
        return [], None
    return [with_value(data, path, fill(items[:], most))], with_value(data, path, fill(items[:], most + 1))


def check_refused(form, data, path):
    field = ""
    try:
        read(form, data)
    except ArbitroError as error:
        field = error.field
    assert path[-1] in field.split("."), field or "it is taken"
