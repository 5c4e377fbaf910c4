"""What every game's `correct` action is made of: a record with some fields replaced, and what that changed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from arbitro.core.errors import ArbitroError
from arbitro.inputs.forms import field_name, read

F = TypeVar("F", bound=BaseModel)


class Change(NamedTuple):
    field: str
    old: Any
    new: Any


def given(action: BaseModel, *fields: str) -> dict[str, Any]:
    """Those of these fields that the players filled in."""
    return {field: value for field in fields if (value := getattr(action, field)) is not None}


def patched(form: type[F], fields: Mapping[str, Any], patch: Mapping[str, Any], within: str = "set") -> F:
    """A record with the players' fields over its own. A fault is placed `within` that field of the action."""
    try:
        return read(form, {**fields, **{field_name(field): value for field, value in patch.items()}})
    except ArbitroError as error:
        raise error.within(within) from None


def switched(readings: F, named: F | None) -> F:
    """The readings in force, but for those that the players named."""
    return readings.model_copy(update=named.model_dump(exclude_unset=True)) if named else readings


def changes(before: BaseModel, after: BaseModel, fields: Iterable[str] | None = None) -> Iterator[Change]:
    """How two records differ, in these fields or in all."""
    for field in type(before).model_fields if fields is None else fields:
        if (old := getattr(before, field)) != (new := getattr(after, field)):
            yield Change(field, old, new)
