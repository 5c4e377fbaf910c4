"""Builds SVG as a tree, so that a user's text can only ever be text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

from arbitro.inputs import printable

# One palette for every picture. The accents stay distinct to colour-blind players.
PAPER = "#fbf8f1"
INK = "#22252b"
FAINT = "#8a8f98"
BLUE = "#0072b2"
RED = "#c8401a"
GREEN = "#00875f"
AMBER = "#e69f00"
PURPLE = "#9a5ba8"


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.10g}"


def points(corners: Iterable[Iterable[float]]) -> str:
    return " ".join(",".join(number(each) for each in corner) for corner in corners)


def tag(name: str, /, *children: Element | str, **attributes: str | float | None) -> Element:
    """An element. `stroke_width=2` is `stroke-width="2"`, `class_` is `class`, and None leaves an attribute out."""
    element = Element(name)
    for key, value in attributes.items():
        if value is not None:
            element.set(
                key.rstrip("_").replace("_", "-"), printable(value) if isinstance(value, str) else number(value)
            )
    for child in children:
        if not isinstance(child, str):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + printable(child)
        else:
            element.text = (element.text or "") + printable(child)
    return element


def document(title: str, width: float, height: float, children: Iterable[Element]) -> str:
    """A whole picture, `width` by `height` pixels with y downwards, on its own paper."""
    root = tag(
        "svg",
        tag("title", title),
        tag("rect", width=width, height=height, fill=PAPER),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        width=width,
        height=height,
        role="img",
        font_family="system-ui, 'DejaVu Sans', sans-serif",
        fill=INK,
    )
    return tostring(root, encoding="unicode")
