"""Data made up from a JSON Schema: of the right shape, and often at the very limit of a field."""

import copy

from tests.saves.mutation import places

TEXTS = ["", "0", "1", "4+", "D3", "2D6", "x2", "-1", "Melee", "Assault 2 S4", "T3 W1", "A1", "ñ", "<b>", "x" * 200]


class Inventor:
    def __init__(self, schemas, rng):
        self.schemas, self.rng, self.texts = schemas, rng, TEXTS

    def varied(self, name, data):
        """Sound data of the schema with that name, with a field or two made up. Its own names come up often."""
        data = copy.deepcopy(data)
        self.texts = TEXTS + [holder[key] for holder, key in places(data) if isinstance(holder[key], str)] * 3
        for _ in range(self.rng.randint(1, 2)):
            self._vary(self.schemas[name], data)
        return data

    def _vary(self, schema, data):
        for option in self._options(schema):
            if isinstance(data, list) and data and option.get("items"):
                return self._vary(option["items"], self.rng.choice(data))
            if isinstance(data, dict) and (fields := option.get("properties")):
                inner = [name for name in data if name in fields and isinstance(data[name], dict | list)]
                if inner and self.rng.random() < 0.6:
                    name = self.rng.choice(inner)
                    return self._vary(fields[name], data[name])
                name = self.rng.choice([name for name in fields if name != "effort"])
                data[name] = self.value(fields[name])
                break
        return None

    def _options(self, schema):
        if "$ref" in schema:
            return self._options(self.schemas[schema["$ref"].rpartition("/")[2]])
        return [each for option in schema["anyOf"] for each in self._options(option)] if "anyOf" in schema else [schema]

    def value(self, schema, depth=0):
        rng, schema = self.rng, self.rng.choice(self._options(schema))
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
        chosen = [name for name in fields if name in schema.get("required", ()) or self.rng.random() * len(fields) < 1]
        return {name: self.value(fields[name], depth + 1) for name in chosen if name != "effort"}
