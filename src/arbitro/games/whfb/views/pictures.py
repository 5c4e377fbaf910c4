"""The picture that goes with each question."""

import math
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import fromstring

from arbitro.core.language import Lang, Text
from arbitro.games.whfb.rules.moves import Move
from arbitro.games.whfb.views import wording
from arbitro.games.whfb.views.drawing import Drawing, bounds, extent
from arbitro.games.whfb.views.frames import Ring
from arbitro.pictures import svg


def move_picture(move: Move, lang: Lang, title: Text, view: Sequence[float] | None = None, size: float = 640) -> str:
    drawing = Drawing(title, view or bounds(extent([move])), move.scene, lang, size)
    drawing.moves([move])
    if move.legal:
        spent, allowance, left = map(move.scene.length, (move.spent, move.allowance, max(move.left, 0)))
        drawing.caption(Text("whfb.step.total", spent=spent, allowance=allowance, left=left))
    drawing.caption(*(Text("whfb.picture.reason", rule=rule, why=why) for rule, why in wording.reasons(move)))
    return drawing.svg()


def plan_picture(moves: Sequence[Move], goal: complex | None, closest: Move | None, lang: Lang, verdict: Text) -> str:
    view = bounds([*extent([*moves, closest or moves[0]]), *([] if goal is None else [goal])])
    drawing = Drawing(Text("whfb.picture.plan"), view, moves[0].scene, lang, 640 if len(moves) == 1 else 900)
    drawing.moves(moves)
    if closest:
        drawing.closest(closest.end)
    if closest and goal is not None and abs(moves[-1].end.at - goal) > 0.1:
        drawing.goal(goal)
    drawing.caption(verdict)
    return drawing.svg()


def reach_picture(begun: Move, rings: Sequence[Ring], lang: Lang, caption: Text) -> str:
    view = bounds([*extent([begun]), *(complex(*corner) for ring in rings for corner in ring)])
    drawing = Drawing(Text("whfb.picture.reach_title"), view, begun.scene, lang)
    drawing.area(rings)
    drawing.unit(begun.start, svg.BLUE, in_full=True)
    drawing.caption(caption)
    return drawing.svg()


def comparison_picture(ways: Mapping[str, Move], lang: Lang) -> str:
    """A panel for each way, all to one scale."""
    view = bounds(extent(ways.values()))
    pictures = [move_picture(move, lang, Text(f"whfb.value.{way}"), view, 440) for way, move in ways.items()]
    panels = [fromstring(picture.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1)) for picture in pictures]
    width, height = (max(float(panel.attrib[side]) for panel in panels) for side in ("width", "height"))
    columns = math.ceil(math.sqrt(len(panels)))
    for at, panel in enumerate(panels):
        panel.attrib.update(x=svg.number(at % columns * width), y=svg.number(at // columns * height))
    title = Text("whfb.picture.compare").render(lang)
    return svg.document(title, columns * width, math.ceil(len(panels) / columns) * height, panels)
