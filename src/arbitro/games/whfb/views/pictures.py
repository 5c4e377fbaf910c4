"""The picture that goes with each question, and a saved game's."""

import math
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import fromstring

from arbitro.core import Lang, Text
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.views import wording
from arbitro.games.whfb.views.drawing import Drawing, bounds, extent
from arbitro.games.whfb.views.frames import Ring
from arbitro.games.whfb.views.sheets import heading
from arbitro.pictures import svg

_COLOURS = (svg.BLUE, svg.RED, svg.GREEN, svg.PURPLE)


def whole_table(world: World, lang: Lang, title: Text) -> Drawing:
    assert world.ground
    return Drawing(title, (0, 0, *world.ground.size), world, lang, 900)


def battle_picture(battle: Battle, lang: Lang) -> str | None:
    if not battle.has_map:
        return None
    drawing = whole_table(battle.world([]), lang, heading(battle))
    for unit, side in zip(battle.table.units, battle.side_numbers, strict=True):
        if unit.models:
            drawing.unit(unit.block(battle.units), colour := _COLOURS[side % len(_COLOURS)], unit.name)
            drawing.key(unit.side, colour)
    return drawing.svg()


def move_picture(
    move: UnitMove, lang: Lang, title: Text, view: Sequence[float] | None = None, size: float = 640
) -> str:
    drawing = Drawing(title, view or bounds(extent([move])), move.world, lang, size)
    drawing.moves([move])
    if move.legal:
        spent, allowance, left = map(move.world.length, (move.spent, move.allowance, max(move.left, 0)))
        drawing.caption(Text("whfb.step.total", spent=spent, allowance=allowance, left=left))
    drawing.caption(*(Text("whfb.picture.reason", rule=rule, why=why) for rule, why in wording.reasons(move)))
    return drawing.svg()


def plan_picture(
    moves: Sequence[UnitMove], goal: complex | None, closest: UnitMove | None, lang: Lang, verdict: Text
) -> str:
    view = bounds([*extent([*moves, closest or moves[0]]), *([] if goal is None else [goal])])
    drawing = Drawing(Text("whfb.picture.plan"), view, moves[0].world, lang, 640 if len(moves) == 1 else 900)
    drawing.moves(moves)
    if closest:
        drawing.closest(closest.end)
    if closest and goal is not None and abs(moves[-1].end.at - goal) > 0.1:
        drawing.goal(goal)
    drawing.caption(verdict)
    return drawing.svg()


def reach_picture(begun: UnitMove, rings: Sequence[Ring], lang: Lang, caption: Text) -> str:
    view = bounds([*extent([begun]), *(complex(*corner) for ring in rings for corner in ring)])
    drawing = Drawing(Text("whfb.picture.reach_title"), view, begun.world, lang)
    drawing.area(rings)
    drawing.unit(begun.start, svg.BLUE, in_full=True)
    drawing.caption(caption)
    return drawing.svg()


def comparison_picture(ways: Mapping[str, UnitMove], lang: Lang) -> str:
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
