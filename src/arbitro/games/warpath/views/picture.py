"""The table as a picture, with a ruling drawn on it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from arbitro.core import Lang, Step, Text
from arbitro.games.warpath.rules.faults import Fault, Sketch, Track, inches
from arbitro.games.warpath.rules.formation import broken_links
from arbitro.games.warpath.state.battlefield import Battlefield
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.bodies import Body, centres_of
from arbitro.geometry.points import along, as_points, bounds
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import Point
from arbitro.inputs import fold
from arbitro.pictures.plan import ScalePlan
from arbitro.pictures.svg import AMBER, BLUE, GREEN, INK, PAPER, PURPLE, RED

_BROWN = "#8a5a2b"
_SIDES = (RED, BLUE, PURPLE, GREEN)
_COLOUR_WORDS = {"red": RED, "rojo": RED, "blue": BLUE, "azul": BLUE}
_AREAS = {"charge": (RED, "2 4"), "double": (AMBER, "8 4"), "move": (BLUE, None)}
_MOST_CAPTIONS = 12
_NOTHING = Sketch()


def draw(
    battlefield: Battlefield, lang: Lang, actor: Unit | None = None, over: Sketch = _NOTHING, steps: Sequence[Step] = ()
) -> str:
    """The whole table, or the part of it where a ruling happens. The `actor` has the facing at which it moves."""
    title = Text("warpath.picture.unit", unit=actor.name) if actor else Text("warpath.picture.table")
    picture = _Picture(battlefield, lang, ScalePlan(title.render(lang), _bounds(battlefield, actor, over), 1000))
    picture.plan.grid(6 if picture.plan.scale < 25 else 2)
    pieces = sorted(battlefield.terrain, key=lambda piece: not (piece.is_difficult or piece.kind == "ruin"))
    middles = iter(centres_of([opening for piece in pieces for opening in piece.ways_in]))
    for piece in pieces:
        picture.piece(piece, middles)
    picture.areas(over.areas)
    for unit in sorted(battlefield.units, key=lambda unit: unit.floor):
        picture.unit(unit, faded=bool(actor and unit.name == actor.name and len(over.tracks) == unit.size))
    picture.ruling(actor, over)
    for rule, text in steps[-_MOST_CAPTIONS:]:
        picture.plan.caption(f"{rule}. {text.render(lang)}")
    return picture.plan.svg()


def _bounds(battlefield: Battlefield, actor: Unit | None, over: Sketch) -> tuple[float, float, float, float]:
    points = [waypoint[:2] for track in over.tracks for waypoint in track.path]
    points += [end for line in over.sight for end in line]
    points += [corner for area in over.areas.values() for corner in area.corners]
    width, depth = battlefield.size
    if not points or not actor:
        return 0, 0, width, depth
    left, bottom, right, top = bounds([*points, *actor.centres])
    margin = 4 + actor.shape.girth
    across, down = max(right - left + 2 * margin, 24), max(top - bottom + 2 * margin, 16)
    across, down = min(max(across, 1.2 * down), width), min(down, depth)
    x, y = (
        min(max((left + right - across) / 2, 0), width - across),
        min(max((bottom + top - down) / 2, 0), depth - down),
    )
    return x, y, x + across, y + down


def _halfway(points: list[Point]) -> Point:
    path = as_points(points)
    [middle] = along(path, abs(path[1:] - path[:-1]).sum(keepdims=True) / 2).tolist()
    return middle.real, middle.imag


class _Picture:
    def __init__(self, battlefield: Battlefield, lang: Lang, plan: ScalePlan) -> None:
        self.battlefield, self.lang, self.plan = battlefield, lang, plan
        sides = battlefield.side_numbers
        spare = [colour for colour in _SIDES if colour not in map(_COLOUR_WORDS.get, sides)]
        self.sides = {side: (at, _COLOUR_WORDS.get(side) or spare[at % len(spare)]) for side, at in sides.items()}

    def words(self, message: str, **values: object) -> str:
        return Text(message, **values).render(self.lang)

    def body(self, body: Body, **style: Any) -> None:
        if len(body.corners) == 1:
            self.plan.circle(body.corners[0], body.radius, **style)
        else:
            self.plan.polygon(body.corners, **style)

    def piece(self, piece: Piece, middles: Iterator[Point]) -> None:
        """It takes the middle of each of its openings from `middles`."""
        styles: dict[str, dict[str, Any]] = {
            "impassable": {"fill": "#6b7079", "stroke": INK},
            "obstacle": {"fill": "#d9b382", "stroke": _BROWN, "stroke_dasharray": "3 2", "stroke_width": 1.5},
            "decorative": {"fill": "#9ccf8f", "stroke": GREEN, "stroke_dasharray": "1 3", "stroke_width": 2},
            "difficult": {"fill": self.plan.hatch(GREEN), "stroke": GREEN},
            "ruin": {"fill": self.plan.hatch(_BROWN, -45), "stroke": _BROWN, "stroke_dasharray": "9 3"},
            "building": {"fill": "#cfc8bb", "stroke": INK, "stroke_width": 3},
        }
        style = styles[piece.kind]
        self.body(piece.body, **style)
        self.plan.key(self.words(f"warpath.value.{piece.kind}"), **style)
        for number, (opening, middle) in enumerate(zip(piece.ways_in, middles, strict=False)):
            self.plan.line(
                [*opening.corners, opening.corners[-1]], stroke=AMBER, stroke_width=7, stroke_linecap="round"
            )
            self.plan.circle(middle, 6.5 / self.plan.scale, fill=AMBER, stroke=INK)
            self.plan.label(middle, str(number), size=9, halo=False)
            self.plan.key(self.words("warpath.picture.opening"), fill=AMBER)
        lines = [piece.name] if piece.name and (piece.is_difficult or piece.is_solid or piece.floors) else []
        if piece.floors:
            lines.append(self.words("warpath.picture.floors", count=len(piece.floors)))
        if piece.openings:
            lines.append(self.words("warpath.picture.building", defence=piece.toughness, room=piece.room))
            lines += [f"{unit.name} ×{unit.size}" for unit in self.battlefield.occupants(piece)]
        # Units stand inside pieces, so the words go above.
        top = max(y for _, y in piece.corners) + piece.radius
        for at, line in enumerate(reversed(lines)):
            self.plan.label((piece.body.core.centre[0], top), line, size=10, rise=13 + 12 * at, font_style="italic")

    def areas(self, areas: Mapping[str, Region]) -> None:
        for kind, (colour, dashes) in _AREAS.items():
            if kind in areas:
                style = {"fill": colour, "fill_opacity": 0.08 if kind == "charge" else 0.2, "stroke": colour}
                self.plan.area(areas[kind].rings(), stroke_width=2, stroke_dasharray=dashes, **style)
                self.plan.key(self.words(f"warpath.picture.{kind}"), stroke_dasharray=dashes, **style)

    def unit(self, unit: Unit, *, faded: bool) -> None:
        if not unit.centres:
            return
        for model, centre in enumerate(unit.centres):
            self.base(unit, model, centre, faded=faded)
        self.plan.key(unit.side, **self._colours(unit))
        name = [unit.name]
        name += [self.words("warpath.picture.floor", floor=unit.floor)] if unit.floor else []
        name += [self.words("warpath.picture.markers", count=unit.suppression)] if unit.suppression else []
        top = max(y for _, y in unit.centres) + self.battlefield.box_for(unit.shape)[1]
        middle = sum(x for x, _ in unit.centres) / unit.size
        self.plan.name((middle, top), " · ".join(name))
        if not faded:
            for link in broken_links(unit):
                self.fault(link)

    def _colours(self, unit: Unit) -> dict[str, Any]:
        """Every other side is hollow, so that colour is not the only difference."""
        number, colour = self.sides[fold(unit.side)]
        return {"fill": PAPER, "stroke": colour, "stroke_width": 2.2} if number % 2 else {"fill": colour, "stroke": INK}

    def base(self, unit: Unit, model: int, centre: Point, *, faded: bool = False) -> None:
        style = self._colours(unit)
        self.body(unit.shape.at(centre), opacity=0.25 if faded else None, **style)
        ink = INK if style["fill"] == PAPER else PAPER
        if isinstance(unit.base, tuple) or unit.arc < 360:
            nose, angle = unit.width / 2, math.radians(unit.facing)
            self.plan.line(
                [centre, (centre[0] + nose * math.sin(angle), centre[1] + nose * math.cos(angle))], stroke=ink
            )
        size = min(unit.width * self.plan.scale * 0.62, 13)
        if not faded and unit.size > 1 and size >= 6:
            self.plan.label(centre, str(model) if model else "★", size=size, halo=False, fill=ink)

    def ruling(self, unit: Unit | None, over: Sketch) -> None:
        for line in over.sight:
            style = {"stroke": PURPLE, "stroke_width": 1.5, "stroke_dasharray": "2 3"}
            self.plan.line(line, **style)
            self.plan.key(self.words("warpath.picture.sight"), fill="none", **style)
        if unit:
            for track in over.tracks:
                wrong = any(fault.model == track.model for fault in over.faults)
                self.track(unit, track, wrong=wrong, crowded=len(over.tracks) == unit.size > 1)
            for track in over.tracks:
                self.base(unit, track.model, track.end)
            # Those on other floors would be hidden under or over the arrivals.
            for other in self.battlefield.units:
                if over.tracks and other.floor != over.tracks[0].floor and other.name != unit.name:
                    for centre in other.centres:
                        self.body(other.shape.at(centre), **self._colours(other) | {"fill": "none"})
        for fault in over.faults:
            self.fault(fault)

    def track(self, unit: Unit, track: Track, *, wrong: bool, crowded: bool) -> None:
        points = [unit.centres[track.model], *(waypoint[:2] for waypoint in track.path)]
        if track.cost:
            self.plan.line(
                points, stroke=RED if wrong else INK, stroke_width=1.6, stroke_dasharray="6 3" if wrong else None
            )
            # A whole unit's paths bunch together, so its costs go on the places that its models leave.
            at = points[0] if crowded else _halfway(points)
            self.plan.label(at, inches(track.cost).render(self.lang), size=11)
        for x, y, *floor in track.path:
            if floor:
                self.plan.label((x, y), f"↕{floor[0]}", size=11, rise=-unit.width * self.plan.scale / 2 - 6)

    def fault(self, fault: Fault) -> None:
        if fault.at and fault.to and fault.distance is not None:
            style = {"stroke": RED, "stroke_width": 3, "stroke_dasharray": "3 3"}
            self.plan.line([fault.at, fault.to], **style)
            self.plan.key(self.words("warpath.picture.link"), fill="none", **style)
            middle = (fault.at[0] + fault.to[0]) / 2, (fault.at[1] + fault.to[1]) / 2
            self.plan.label(
                middle, inches(fault.distance).render(self.lang), size=11, rise=9, fill=RED, font_weight="bold"
            )
        elif fault.at:
            self.plan.label(fault.at, f"✕ {fault.rule}", size=12, rise=-14, fill=RED, font_weight="bold")
