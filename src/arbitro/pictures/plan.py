"""A table seen from above, to scale. It takes table coordinates, with y upwards; strokes and text are in pixels."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from arbitro.pictures import svg
from arbitro.pictures.svg import FAINT, INK, PAPER, tag

Spot = Sequence[float]

_MARGIN = 34
_LINE = 21
_LETTER = 7.6
_HALO: dict[str, Any] = {
    "fill": PAPER,
    "stroke": PAPER,
    "stroke_width": 3,
    "stroke_linejoin": "round",
    "opacity": 0.85,
    "aria_hidden": "true",
}


class ScalePlan:
    """Shows `bounds` (left, bottom, right, top) at most `size` pixels a side. A style is attributes, as in `tag`."""

    def __init__(self, title: str, bounds: Sequence[float], size: float = 900) -> None:
        self.title = title
        self.left, self.bottom, self.right, self.top = bounds
        self.scale = size / max(self.right - self.left, self.top - self.bottom, 1e-3)
        self._across = (self.right - self.left) * self.scale
        self._down = (self.top - self.bottom) * self.scale
        self._width = max(self._across + 2 * _MARGIN, 520)
        self._patterns: dict[str, Element] = {}
        self._rulers: list[Element] = []
        self._shapes: list[Element] = []
        self._labels: list[Element] = []
        self._names: list[tuple[float, float, float]] = []
        self._keys: dict[str, dict[str, Any]] = {}
        self._captions: list[str] = []

    def pixel(self, point: Spot) -> tuple[float, float]:
        x, y = _MARGIN + (point[0] - self.left) * self.scale, _MARGIN + (self.top - point[1]) * self.scale
        return round(x, 1), round(y, 1)

    def grid(self, step: float) -> None:
        """Faint lines every `step`, numbered along the left and bottom edges. A large plan gets fewer."""
        while step * self.scale < 28:
            step *= 2
        faint = {"stroke": FAINT, "stroke_width": 0.5, "opacity": 0.45}
        for at in range(math.ceil(self.left / step), math.floor(self.right / step) + 1):
            self.line([(at * step, self.bottom), (at * step, self.top)], **faint)
            x, y = self.pixel((at * step, self.bottom))
            self._rulers.append(tag("text", svg.number(at * step), x=x, y=y + 15, text_anchor="middle"))
        for at in range(math.ceil(self.bottom / step), math.floor(self.top / step) + 1):
            self.line([(self.left, at * step), (self.right, at * step)], **faint)
            x, y = self.pixel((self.left, at * step))
            self._rulers.append(tag("text", svg.number(at * step), x=x - 5, y=y + 4, text_anchor="end"))

    def hatch(self, colour: str, angle: int = 45, gap: int = 7) -> str:
        """A striped `fill`, so that nothing is told by colour alone."""
        name = f"hatch-{colour.lstrip('#')}-{angle}-{gap}"
        self._patterns[name] = tag(
            "pattern",
            tag("rect", width=gap, height=gap, fill=colour, opacity=0.16),
            tag("rect", width=1.2, height=gap, fill=colour, opacity=0.6),
            id=name,
            width=gap,
            height=gap,
            patternUnits="userSpaceOnUse",
            patternTransform=f"rotate({angle})",
        )
        return f"url(#{name})"

    def polygon(self, corners: Iterable[Spot], **style: Any) -> None:
        self._shapes.append(tag("polygon", points=svg.points(map(self.pixel, corners)), **style))

    def area(self, rings: Iterable[Iterable[Spot]], **style: Any) -> None:
        """Several outlines as one shape; a ring inside another is a hole."""
        outline = " ".join(f"M{svg.points(map(self.pixel, ring))}Z" for ring in rings)
        self._shapes.append(tag("path", d=outline, fill_rule="evenodd", **style))

    def circle(self, centre: Spot, radius: float, **style: Any) -> None:
        x, y = self.pixel(centre)
        self._shapes.append(tag("circle", cx=x, cy=y, r=radius * self.scale, **style))

    def line(self, points: Iterable[Spot], **style: Any) -> None:
        style = {"fill": "none", "stroke": INK, "stroke_linejoin": "round", **style}
        self._shapes.append(tag("polyline", points=svg.points(map(self.pixel, points)), **style))

    def label(self, at: Spot, text: str, *, size: float = 12, rise: float = 0, halo: bool = True, **style: Any) -> None:
        """Text centred `rise` pixels above a point, over all the shapes. Its halo keeps it readable on any of them."""
        x, y = self.pixel(at)
        style = {"x": x, "y": y - rise + size * 0.35, "font_size": size, "text_anchor": "middle", **style}
        if halo:
            self._labels.append(tag("text", text, **(style | _HALO)))
        self._labels.append(tag("text", text, **style))

    def name(self, at: Spot, text: str, size: float = 11) -> None:
        """A name over a point, and above any other that is in its way."""
        (x, start), half, line = self.pixel(at), 0.3 * size * len(text), 1.1 * size
        y = start
        for other_y, other_x, other_half in sorted(self._names, reverse=True):
            if abs(x - other_x) < half + other_half and abs(y - other_y) < line:
                y = other_y - line
        self._names.append((y, x, half))
        self.label(at, text, size=size, rise=8 + start - y, font_weight="bold")

    def key(self, text: str, **style: Any) -> None:
        """An entry of the legend: a swatch in that style. Repeats are dropped."""
        self._keys.setdefault(text, style)

    def caption(self, text: str) -> None:
        """A paragraph under the legend."""
        self._captions += textwrap.wrap(text, int((self._width - 2 * _MARGIN) / _LETTER))

    def svg(self) -> str:
        foot: list[Element] = []
        x, y = float(_MARGIN), _MARGIN + self._down + 22
        for text, style in self._keys.items():
            width = 38 + _LETTER * len(text)
            if not foot or x + width > self._width - _MARGIN:
                x, y = _MARGIN, y + _LINE
            foot += [tag("rect", x=x, y=y - 11, width=20, height=13, **style), tag("text", text, x=x + 26, y=y)]
            x += width
        for text in self._captions:
            y += _LINE
            foot.append(tag("text", text, x=_MARGIN, y=y))
        # A nested picture clips whatever lies outside the bounds.
        frame = {"x": _MARGIN, "y": _MARGIN, "width": self._across, "height": self._down}
        parts = [
            tag("defs", *self._patterns.values()),
            tag("text", self.title, x=_MARGIN, y=22, font_size=15, font_weight="bold"),
            tag("svg", *self._shapes, *self._labels, viewBox=" ".join(map(svg.number, frame.values())), **frame),
            tag("rect", fill="none", stroke=FAINT, **frame),
            tag("g", *self._rulers, font_size=10, fill=FAINT),
            tag("g", *foot, font_size=13),
        ]
        return svg.document(self.title, self._width, y + 16, parts)
