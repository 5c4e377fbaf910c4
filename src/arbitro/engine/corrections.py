"""Every game's `correct` action: records with some fields replaced, and the steps that say what changed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from arbitro.chance import Table
from arbitro.core import ArbitroError, Rule, Step, Text
from arbitro.engine.actions import Action, Does
from arbitro.inputs import field_name, read

F = TypeVar("F", bound=BaseModel)
A = TypeVar("A", bound=Action)


def correction(
    form: type[A],
    corrected: Callable[[F, A], F],
    differences: Callable[[F, F, A], Iterable[Step]],
    *,
    nothing: Step,
    note: Step | None = None,
    and_more: str | None = None,
) -> Does[F]:
    """The action that sets things by hand. Its steps are the `differences` that it made, or else `nothing`.

    The players' own `note`, if the form has one, is told with that step's message and cites the first change's rule.
    With the message `and_more`, its row in the log is the first change and a count of the others.
    """

    def correct(table: Table, state: F, action: A) -> F:
        after = corrected(state, action)
        steps = list(differences(state, after, action))
        if note and (words := getattr(action, "note", None)):
            steps.append(Step((steps[0] if steps else note).rule, Text(note.text.id, note=words)))
        first, *others = steps or [nothing]
        table.tell([first, *others])
        if and_more:
            table.summarise(Text(and_more, first=first.text, count=len(others)) if others else first.text)
        return after

    return Does(form, correct)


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


def rules_of_readings(rules: Iterable[Rule]) -> dict[str, str]:
    """The id of the rule that each reading belongs to."""
    return {reading.name: rule.id for rule in rules for reading in rule.readings}


class Change(NamedTuple):
    field: str
    old: Any
    new: Any


def changes(before: BaseModel, after: BaseModel, fields: Iterable[str] | None = None) -> Iterator[Change]:
    """How two records differ, in these fields or in all."""
    for field in type(before).model_fields if fields is None else fields:
        if (old := getattr(before, field)) != (new := getattr(after, field)):
            yield Change(field, old, new)
