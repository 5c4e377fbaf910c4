"""A matrix as a picture and as a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import starmap
from xml.etree.ElementTree import Element

from arbitro.core import Lang, Text, spell
from arbitro.games.killteam.advice.matrix import Matrix
from arbitro.inputs import fold
from arbitro.pictures import svg
from arbitro.pictures.svg import tag

# From 0 to 100% in tenths, pale to dark, so that it reads in grey too.
SHADES = ("#fff6dc", "#fee8b0", "#fdd68a", "#fdbf6b", "#fba253", "#f58442", "#d24f25", "#b8361f", "#951c1c", "#670b1c")
# A picture with more cells than this has shades but no figures.
MOST_FIGURES = 20_000
_WIDE, _HIGH, _LETTER, _MARGIN = 34, 22, 6.9, 16
_LONGEST_LABEL = 44


def shade(chance: Fraction) -> int:
    return min(len(SHADES) - 1, chance.numerator * len(SHADES) // chance.denominator)


def ink(shade: int) -> str:
    return "#ffffff" if shade > 5 else svg.INK


def figure(chance: Fraction) -> str:
    """A whole percentage that never rounds the possible to 0 or the uncertain to 100."""
    whole = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    return "<1" if whole == 0 and chance else ">99" if whole == 100 and chance < 1 else str(whole)


def short(text: str, longest: int = _LONGEST_LABEL) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def starred(name: str, unapplied: object) -> str:
    return f"{name} *" if unapplied else name


def to_svg(matrix: Matrix, lang: Lang) -> str:
    weapons = [starred(short(spell(row.title, lang)), row.unapplied) for row in matrix.rows]
    bearers = [short(row.bearer) for row in matrix.rows]
    targets = [starred(short(column.name), column.unapplied) for column in matrix.columns]
    title, note = Text("killteam-analysis.title").render(lang), Text("killteam-analysis.starred").render(lang)
    second = _MARGIN + max(map(len, bearers)) * _LETTER * 1.1 + 10
    left = second + max(map(len, weapons)) * _LETTER + 10
    slant = max(map(len, targets)) * _LETTER
    top = 52 + slant * 0.77
    bottom = top + len(weapons) * _HIGH
    parts = [tag("text", title, x=_MARGIN, y=28, font_size=16, font_weight="bold")]
    for at, (bearer, weapon) in enumerate(zip(bearers, weapons, strict=True)):
        y = top + at * _HIGH + 15
        if not at or bearer != bearers[at - 1]:
            parts.append(tag("text", bearer, x=_MARGIN, y=y, font_weight="bold", font_size=11))
        parts.append(tag("text", weapon, x=second, y=y))
    for at, target in enumerate(targets):
        place = f"translate({svg.number(left + (at + 0.5) * _WIDE)} {svg.number(top - 6)}) rotate(-50)"
        parts.append(tag("text", target, transform=place))
    parts.append(tag("g", *_cells(matrix), transform=f"translate({svg.number(left)} {svg.number(top)})"))
    parts += _legend(bottom + 14)
    parts += [tag("text", note, x=_MARGIN, y=bottom + 62)] if matrix.unapplied else []
    width = max(left + len(targets) * _WIDE + slant * 0.65, len(title) * 9.8, len(note) * _LETTER, 12 * _WIDE)
    return svg.document(title, round(width + 2 * _MARGIN), round(bottom + 76), [tag("g", *parts, font_size=12)])


def _cells(matrix: Matrix) -> Iterator[Element]:
    """One path for each shade, so that a whole catalogue's picture stays small enough to open."""
    squares: list[list[str]] = [[] for _ in SHADES]
    figures: list[list[Element]] = [[] for _ in SHADES]
    numbered = len(matrix.rows) * len(matrix.columns) <= MOST_FIGURES
    for down, line in enumerate(matrix.cells):
        for across, chance in enumerate(line):
            x, y, level = across * _WIDE, down * _HIGH, shade(chance)
            squares[level].append(f"M{x} {y}h{_WIDE - 1}v{_HIGH - 1}H{x}z")
            if numbered:
                figures[level].append(tag("text", figure(chance), x=x + _WIDE / 2, y=y + 15))
    for level, colour in enumerate(SHADES):
        if squares[level]:
            yield tag("path", d="".join(squares[level]), fill=colour)
            yield tag("g", *figures[level], fill=ink(level), text_anchor="middle")


def _legend(y: float) -> Iterator[Element]:
    for level, colour in enumerate(SHADES):
        yield tag("rect", x=_MARGIN + level * _WIDE, y=y, width=_WIDE, height=10, fill=colour)
    for level in range(0, len(SHADES) + 1, 2):
        yield tag("text", str(level * 10), x=_MARGIN + level * _WIDE, y=y + 23, text_anchor="middle", font_size=10)


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if fold(name).startswith(("=", "+", "-", "@")) else name


def to_csv(matrix: Matrix, lang: Lang) -> str:
    """A row for each weapon and a column for each target, with chances from 0 to 1. The last column and the last row
    name the abilities that were not applied."""
    model, weapon, unapplied = (
        Text(f"killteam-analysis.csv.{each}").render(lang) for each in ("model", "weapon", "unapplied")
    )
    decimals = lru_cache(maxsize=None)(lambda top, bottom: f"{top / bottom:.6f}")
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow([model, weapon, *(_as_text(column.name) for column in matrix.columns), unapplied])
    for row, line in zip(matrix.rows, matrix.cells, strict=True):
        names = [_as_text(row.bearer), _as_text(spell(row.title, lang))]
        chances = starmap(decimals, map(Fraction.as_integer_ratio, line))
        sheet.writerow([*names, *chances, _as_text(" / ".join(row.unapplied))])
    if any(column.unapplied for column in matrix.columns):
        sheet.writerow([unapplied, "", *(_as_text(" / ".join(each.unapplied)) for each in matrix.columns), ""])
    return text.getvalue()
