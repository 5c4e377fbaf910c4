"""Data made up from a JSON Schema: of the right shape, and often at the very limit of a field."""

import json
from contextlib import suppress
from functools import cache

from arbitro import ArbitroError
from arbitro.inputs import read
from arbitro.service.forms import QuietSchema
from tests.saves.mutation import places

TEXTS = ["", "0", "1", "4+", "D3", "2D6", "x2", "-1", "Melee", "Assault 2 S4", "T3 W1", "A1", "ñ", "<b>", "x" * 200]
# These say what is asked, and how long it may take.
KEPT = ("ask", "do", "effort")


@cache
def _schemas(form):
    schema = form.model_json_schema(schema_generator=QuietSchema)
    return schema.get("$defs", {}) | {"form": schema, form.__name__: schema}


def fill(items, most):
    """Repeats the first up to the limit, each time with a name of its own."""
    for at in range(len(items), most):
        item = json.loads(json.dumps(items[0]))
        items.append(item | {"name": f"n{at}"} if isinstance(item, dict) and "name" in item else item)
    return items


class Inventor:
    def __init__(self, schemas, rng):
        self.schemas, self.rng, self.texts = schemas, rng, TEXTS

    @classmethod
    def of(cls, form, rng):
        """For one form, whose schema has the name `form`."""
        return cls(_schemas(form), rng)

    def varied(self, name, data, names=()):
        """Sound data of the schema with that name, with a field or two made up. Its own names come up often."""
        # Through JSON, so that a record that is in two places is changed in one.
        data = json.loads(json.dumps(data))
        own = [holder[key] for holder, key in places(data) if isinstance(holder[key], str)]
        self.texts = [*TEXTS, *own * 3, *names]
        for _ in range(self.rng.randint(1, 2)):
            self._vary(self.schemas[name], data)
        return data

    def sound(self, form, field, /, **others):
        """A value that the form takes for a field, beside the others."""
        for _ in range(500):
            value = self.value(self.schemas[form.__name__]["properties"][field])
            with suppress(ArbitroError):
                if value is not None and value is not False and read(form, others | {field: value}):
                    return value
        raise AssertionError(f"nothing fits {form.__name__}.{field}")

    def limits(self, data, schema=None, path=()):
        """Each field of the data that has a stated limit, given or not: its record's title, its path and its schema."""
        for option in self.options(schema or self.schemas["form"]):
            if isinstance(data, list) and data and "items" in option:
                yield from self.limits(data[0], option["items"], (*path, 0))
            elif isinstance(data, dict) or (data is None and not option.get("required")):
                for name, field in option.get("properties", {}).items():
                    for each in self.options(field):
                        if each.keys() & {"maximum", "maxItems"} and name not in (*KEPT, "seed"):
                            yield option["title"], (*path, name), each
                    yield from self.limits((data or {}).get(name), field, (*path, name))

    def _vary(self, schema, data):
        for option in self.options(schema):
            if isinstance(data, list) and data and option.get("items"):
                if "maxItems" in option and self.rng.random() < 0.1:
                    return fill(data, option["maxItems"])
                return self._vary(option["items"], self.rng.choice(data))
            if isinstance(data, dict) and (fields := option.get("properties")):
                inner = [name for name in data if name in fields and isinstance(data[name], dict | list)]
                if inner and self.rng.random() < 0.6:
                    name = self.rng.choice(inner)
                    return self._vary(fields[name], data[name])
                name = self.rng.choice([name for name in fields if name not in KEPT] or list(fields))
                data[name] = self.value(fields[name])
                break
        return None

    def options(self, schema):
        if "$ref" in schema:
            return self.options(self.schemas[schema["$ref"].rpartition("/")[2]])
        return [each for option in schema["anyOf"] for each in self.options(option)] if "anyOf" in schema else [schema]

    def value(self, schema, depth=0):
        rng, schema = self.rng, self.rng.choice(self.options(schema))
        if "enum" in schema or "const" in schema:
            return rng.choice(schema.get("enum") or [schema["const"]])
        kind = schema.get("type", "string")
        kind = kind if isinstance(kind, str) else rng.choice(kind)
        if kind in ("integer", "number"):
            low, high = schema.get("minimum", -9), schema.get("maximum", 9)
            small = min(high, max(low, rng.randint(-2, 9)))
            return rng.choice([low, high, small, small, small + 1e-9 if kind == "number" else small])
        if kind == "array":
            items = schema.get("prefixItems") or [schema.get("items", {})] * rng.randint(0, 3 if depth < 4 else 0)
            return [self.value(each, depth + 1) for each in items]
        if kind == "object":
            return self._record(schema, depth)
        return {"boolean": rng.random() < 0.5, "null": None}.get(kind, rng.choice(self.texts))

    def _record(self, schema, depth):
        if isinstance(each := schema.get("additionalProperties"), dict):
            return {self.rng.choice(self.texts): self.value(each, depth + 1)}
        fields = schema.get("properties", {})
        share = self.rng.choice([1, 1, 3]) / max(1, len(fields))
        chosen = [name for name in fields if name in schema.get("required", ()) or self.rng.random() < share]
        return {name: self.value(fields[name], depth + 1) for name in chosen if name != "effort"}
