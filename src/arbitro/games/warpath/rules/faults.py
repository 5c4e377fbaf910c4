"""What a ruling finds: the way that each model went, the rules broken, and what a picture of it shows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from arbitro.chance import Table
from arbitro.chance.playing import Playing
from arbitro.core import Illegal, Step, Text
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import Point, tidy

# x and y, and the floor that the model climbs to once it is there, if it does.
Waypoint = tuple[float, float] | tuple[float, float, int]
Waypoints = Sequence[Waypoint]


class Fault(NamedTuple):
    """A broken rule. `to` is the other end of a broken link of the formation."""

    rule: str
    text: Text
    model: int | None = None
    at: Point | None = None
    distance: float | None = None
    to: Point | None = None


class Track(NamedTuple):
    """One model's journey. `rough` is how much of its length is difficult, and `climb` the height gained and lost."""

    model: int
    path: Waypoints
    end: Point
    floor: int
    cost: float
    rough: float
    climb: float


class Foul(Illegal):
    """A refusal, with the working so far, where each fault lies, and the ways that were `tried`."""

    def __init__(self, table: Table, *faults: Fault, tried: Sequence[Track] = ()) -> None:
        self.faults, self.tried = faults, tried
        super().__init__(
            *(Step(fault.rule, fault.text) for fault in faults),
            working=table.steps,
            **warnings(table),
            faults=[fault._replace(distance=fault.distance and tidy(fault.distance))._asdict() for fault in faults],
            tried=[{"model": each.model, "path": each.path, "cost": tidy(each.cost)} for each in tried],
        )


class Sketch(NamedTuple):
    """What a picture draws over the table."""

    tracks: Sequence[Track] = ()
    areas: Mapping[str, Region] = {}
    sight: Sequence[tuple[Point, Point]] = ()
    faults: Sequence[Fault] = ()


class Sketching(Playing):
    """A table that also keeps what the rules sketch. Any other drops it."""

    sketch = Sketch()


def sketch(table: Table, **parts: Any) -> None:
    if isinstance(table, Sketching):
        table.sketch = table.sketch._replace(**parts)


def warn(table: Table, steps: Iterable[Step]) -> None:
    """Steps that the players should read before they go ahead. The answer also has them as `warnings`."""
    for step in steps:
        table.say(*step)
        table.show(warnings=[step._asdict()])


def warnings(table: Table) -> dict[str, Any]:
    """The answer's `warnings`, if it has any."""
    shown = table.extra if isinstance(table, Playing) else {}
    return {"warnings": shown["warnings"]} if "warnings" in shown else {}


def inches(length: float, beside: float | None = None) -> Text:
    """A length to read: to a hundredth, or finer if it would look the same as the limit it is set `beside`."""
    places = 2
    while beside is not None and places < 5 and round(length, places) == round(beside, places):
        places += 1
    whole, _, part = f"{abs(length):.{places}f}".partition(".")
    part = part.rstrip("0")
    return Text("warpath.inches_part", whole=whole, part=part) if part else Text("warpath.inches", whole=whole)
