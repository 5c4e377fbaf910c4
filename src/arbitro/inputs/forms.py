"""Forms check what users give us, and turn every fault into one error that names the field and the cure."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from arbitro.core import ArbitroError, Text
from arbitro.inputs.names import fold, nearest, shown, unknown

_MOST_FIELDS = 1000


class Form(BaseModel):
    """An immutable record that refuses unknown fields. Field names match in any case, and null means absent."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = cls.__pydantic_fields__
        for key, value in data.items():
            if value is None or key not in fields:
                return _tidied(data, fields)
        return data


def field_name(key: object) -> str:
    """`Flesh wounds` and `flesh-wounds` as `flesh_wounds`."""
    return fold(str(shown(key))).replace(" ", "_").replace("-", "_")


def _tidied(data: Mapping[Any, Any], fields: Mapping[str, Any]) -> dict[str, Any]:
    if len(data) > _MOST_FIELDS:
        raise ArbitroError("", Text("rulings.too_long", most=_MOST_FIELDS))
    known = {field.alias or name: field for name, field in fields.items()}
    tidy: dict[str, Any] = {}
    for key, value in data.items():
        name = key if key in known else field_name(key)
        if name not in known:
            near = nearest(name, known)
            cure = Text("rulings.field_near", near=near) if near else Text("rulings.field_known", known=list(known))
            raise ArbitroError(str(shown(key)), cure)
        if name in tidy:
            raise ArbitroError(name, Text("rulings.field_twice"))
        # A null is kept where it says something: that a field with another default is empty.
        field = known[name]
        if value is not None or (field.default is not None and type(None) in get_args(field.annotation)):
            tidy[name] = value
    return tidy


F = TypeVar("F", bound=BaseModel)


def read(form: type[F], data: object) -> F:
    """The form filled in from plain data, or an ArbitroError for its first fault."""
    try:
        return form.model_validate(data)
    except ValidationError as invalid:
        raise explain(invalid) from None
    except RecursionError:
        raise ArbitroError("", Text("rulings.too_deep")) from None


def explain(invalid: ValidationError) -> ArbitroError:
    """The first fault that pydantic found, in our own words."""
    fault = invalid.errors(include_url=False)[0]
    place = list(_place(fault))
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, ArbitroError):
        return cause.within(*place)
    return ArbitroError(".".join(place), _cure(fault))


def _place(fault: ErrorDetails) -> Iterator[str]:
    for part in fault["loc"]:
        # pydantic puts the names of its own validators among the fields'.
        if "[" not in str(part):
            yield str(shown(part))


def _cure(fault: ErrorDetails) -> Text:
    kind, context, value = fault["type"], fault.get("ctx", {}), shown(fault["input"])
    if kind == "missing":
        return Text("rulings.missing")
    if kind in ("too_short", "string_too_short"):
        return Text("rulings.too_short", count=context["min_length"])
    if kind in ("too_long", "string_too_long"):
        return Text("rulings.too_long", most=context["max_length"])
    if kind in ("literal_error", "enum"):
        return unknown(
            fault["input"], [each.strip("'") for each in context["expected"].replace(" or ", ", ").split(", ")]
        )
    expected = {
        "model": "rulings.not_a_form",
        "dict": "rulings.not_a_form",
        "mapping": "rulings.not_a_form",
        "list": "rulings.not_a_list",
        "tuple": "rulings.not_a_list",
        "frozen": "rulings.not_a_list",
        "string": "rulings.not_text",
        "bool": "rulings.not_a_flag",
        "int": "rulings.not_whole",
        "float": "rulings.not_a_number",
        "finite": "rulings.not_a_number",
    }
    return Text(expected.get(kind.partition("_")[0], "rulings.invalid"), value=value)
