"""The teams at a glance: a card for each model, with its wounds as discs and its flesh wounds as crossed boxes."""

import textwrap
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from arbitro.core import Lang, Text, spell
from arbitro.games.killteam.state.match import Fighter, Match, Seat, Team
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS
from arbitro.games.killteam.views.sheets import heading, marks
from arbitro.pictures.svg import AMBER, BLUE, FAINT, GREEN, INK, PURPLE, RED, document, tag

_COLOURS = (BLUE, RED, GREEN, PURPLE)
_CARDS_IN_ROW = 4
_WIDTH, _HEIGHT, _GAP, _MARGIN = 180, 58, 8, 16
_MOST_DISCS = 7


def picture(match: Match, lang: Lang) -> str:
    title = heading(match).render(lang)
    parts = [tag("text", title, x=_MARGIN, y=28, font_size=17, font_weight="bold")]
    top = 40
    for number, team in enumerate(match.teams):
        colour = _COLOURS[number % len(_COLOURS)]
        parts.append(tag("text", _caption(team, lang), x=_MARGIN, y=top + 18, font_size=14, fill=colour))
        for at, model in enumerate(team.models):
            row, column = divmod(at, _CARDS_IN_ROW)
            place = f"translate({_MARGIN + column * (_WIDTH + _GAP)} {top + 26 + row * (_HEIGHT + _GAP)})"
            parts.append(tag("g", *_card(model, marks(match, Seat(number, at)), colour, lang), transform=place))
        top += 26 + -(-len(team.models) // _CARDS_IN_ROW) * (_HEIGHT + _GAP)
    parts.append(tag("text", Text("killteam-match.legend").render(lang), x=_MARGIN, y=top + 14, font_size=11))
    return document(title, 2 * _MARGIN + _CARDS_IN_ROW * (_WIDTH + _GAP) - _GAP, top + 26, parts)


def _caption(team: Team, lang: Lang) -> str:
    parts = [_short(team.name, 45), Text("killteam-match.points", count=team.command_points)]
    parts += [Text("killteam-round.victory_points", count=team.victory_points)] * bool(team.victory_points)
    return " · ".join(spell(part, lang) for part in (*parts, *[Text("killteam-match.mark.broken")] * team.broken))


def _short(text: str, most: int) -> str:
    # The end is kept, because namesakes differ there.
    return text if len(text) <= most else f"{text[: most - 5].rstrip()}…{text[-4:]}"


def _card(model: Fighter, words: list[str | Text], colour: str, lang: Lang) -> Iterator[Element]:
    out = model.out_of_action
    edge, dashes = (FAINT, "4 3") if out else (AMBER if model.shaken else colour, None)
    fill = "none" if out else "white"
    yield tag(
        "rect", width=_WIDTH, height=_HEIGHT, rx=6, fill=fill, stroke=edge, stroke_width=2, stroke_dasharray=dashes
    )
    struck = "line-through" if out else None
    yield tag("text", _short(model.name, 23), x=9, y=17, font_size=12, text_decoration=struck)
    wounds = model.datasheet.wounds
    if wounds > _MOST_DISCS:
        yield tag("text", f"● {model.wounds_left}/{wounds}", x=9, y=34, font_size=12, fill=colour)
    for at in range(wounds if wounds <= _MOST_DISCS else 0):
        yield tag(
            "circle", cx=14 + 14 * at, cy=30, r=5, fill=colour if at < model.wounds_left else "none", stroke=colour
        )
    for at in range(MOST_FLESH_WOUNDS):
        left = _WIDTH - 50 + 15 * at
        yield tag("rect", x=left, y=25, width=10, height=10, fill="none", stroke=FAINT)
        if at < model.flesh_wounds:
            yield tag("path", d=f"M{left} 25l10 10m0 -10l-10 10", stroke=INK, stroke_width=2)
    yield tag("text", textwrap.shorten(spell(words, lang), 30, placeholder="…"), x=9, y=50, font_size=10)
