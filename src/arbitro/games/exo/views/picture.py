"""The position track of each pair of enemies, as a picture."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from arbitro.core import Lang, Text
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import ShipPair
from arbitro.games.exo.state.words import BEST_ADVANTAGE, DISTANCES, named
from arbitro.games.exo.views.status import heading
from arbitro.pictures.svg import BLUE, FAINT, INK, PAPER, RED, document, tag

_WIDTH, _MARGIN, _TOP, _ROW = 560, 60, 44, 140
_MOST_PAIRS = 30
_LONGEST_LABEL = 26


def draw(draft: Draft, lang: Lang) -> str:
    pairs = sorted(draft.pairs.values(), key=lambda pair: not draft.in_contact(pair))[:_MOST_PAIRS]
    title = heading(draft).render(lang)
    rows = [
        tag(
            "g",
            *_pair(pair, lang),
            transform=f"translate(0 {_TOP + at * _ROW})",
            opacity=1 if draft.in_contact(pair) else 0.55,
        )
        for at, pair in enumerate(pairs)
    ]
    return document(
        title,
        _WIDTH,
        _TOP + len(pairs) * _ROW,
        [tag("text", title, x=20, y=28, font_size=16, font_weight="bold"), *rows],
    )


def _pair(pair: ShipPair, lang: Lang) -> Iterator[Element]:
    yield tag("line", x1=20, x2=_WIDTH - 20, y1=0, y2=0, stroke=FAINT, stroke_width=0.5)
    for ship, x, anchor, colour in zip(pair.ships, (20, _WIDTH - 20), ("start", "end"), (BLUE, RED), strict=True):
        name = ship if len(ship) <= _LONGEST_LABEL else ship[: _LONGEST_LABEL - 1] + "…"
        yield tag("text", name, x=x, y=22, text_anchor=anchor, font_size=14, font_weight="bold", fill=colour)
        yield tag("text", named(pair.situation_of(ship)).render(lang), x=x, y=39, text_anchor=anchor, font_size=12)
    # The situation's track is the shorter, so that the distances are not read as its labels.
    colour = BLUE if pair.advantage > 0 else RED if pair.advantage else INK
    yield _label(Text("exo.field.situation"), lang, _WIDTH / 2, 22, fill=FAINT)
    yield from _track(_steps(190), 40, BEST_ADVANTAGE - pair.advantage, colour)
    yield _label(Text("exo.field.distance"), lang, _WIDTH / 2, 76, fill=FAINT)
    yield from _track(_steps(_MARGIN), 94, DISTANCES.index(pair.distance), INK)
    for at, distance in zip(_steps(_MARGIN), DISTANCES, strict=True):
        yield _label(named(distance), lang, at, 122, font_weight="bold" if distance == pair.distance else None)


def _label(text: Text, lang: Lang, x: float, y: float, **style: str | None) -> Element:
    return tag("text", text.render(lang), x=x, y=y, text_anchor="middle", font_size=12, **style)


def _steps(margin: int) -> list[float]:
    """Both scales have five steps."""
    return [margin + step * (_WIDTH - 2 * margin) / 4 for step in range(5)]


def _track(steps: list[float], y: int, at: int, colour: str) -> Iterator[Element]:
    yield tag("line", x1=steps[0], x2=steps[-1], y1=y, y2=y, stroke=FAINT, stroke_width=2)
    for step, x in enumerate(steps):
        radius, fill, stroke = (10, colour, colour) if step == at else (5, PAPER, FAINT)
        yield tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, stroke_width=2)
