"""What a ruling finds: its working, the rules broken, the table afterwards, and what a picture of it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arbitro.core.answers import Answer, Step
from arbitro.core.language import Text
from arbitro.games.warpath.state.battlefield import Table
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import Point, tidy

# x and y, and the floor that the model climbs to once it is there, if it does.
Waypoint = tuple[float, float] | tuple[float, float, int]
Path = Sequence[Waypoint]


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
    path: Path
    end: Point
    floor: int
    cost: float
    rough: float
    climb: float


@dataclass
class Outcome:
    """`unit` is the one that acts, with the facing at which it moves."""

    unit: Unit | None = None
    steps: list[Step] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)
    after: Table | None = None
    tracks: Sequence[Track] = ()
    areas: Mapping[str, Region] = field(default_factory=dict)
    sight: Sequence[tuple[Point, Point]] = ()

    def say(self, rule: str, text: Text) -> None:
        self.steps.append(Step(rule, text))

    def refuse(self, rule: str, text: Text, distance: float | None = None) -> "Outcome":
        self.faults.append(Fault(rule, text, distance=distance))
        return self

    def answer(self) -> Answer:
        if not self.faults:
            return Answer(self.steps, self.result)
        faults = [fault._replace(distance=fault.distance and tidy(fault.distance))._asdict() for fault in self.faults]
        tried = [{"model": each.model, "path": each.path, "cost": tidy(each.cost)} for each in self.tracks]
        return Answer(
            [*self.steps, *(Step(fault.rule, fault.text) for fault in self.faults)],
            broken=list(dict.fromkeys(fault.rule for fault in self.faults)),
            extra={"faults": faults, "tried": tried},
        )


def inches(length: float, beside: float | None = None) -> Text:
    """A length to read: to a hundredth, or finer if it would look the same as the limit it is set `beside`."""
    places = 2
    while beside is not None and places < 5 and round(length, places) == round(beside, places):
        places += 1
    whole, _, part = f"{abs(length):.{places}f}".partition(".")
    part = part.rstrip("0")
    return Text("warpath.inches_part", whole=whole, part=part) if part else Text("warpath.inches", whole=whole)
