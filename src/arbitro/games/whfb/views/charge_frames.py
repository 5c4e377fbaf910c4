"""A charge as plain geometry for a screen, and as a picture."""

from collections.abc import Iterable
from typing import Any

from arbitro.core import Lang, Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.charges.arrival import piece_of
from arbitro.games.whfb.rules.charges.charge import Charge
from arbitro.games.whfb.rules.charges.zones import SIDES, depth_to_hold, face
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.views import charges, frames
from arbitro.games.whfb.views.drawing import Drawing, bounds, extent
from arbitro.pictures.svg import AMBER, BLUE, FAINT, GREEN, PURPLE


def _zone_lines(block: Block, target: Block) -> list[list[complex]]:
    return [face(target, side).zone(depth_to_hold(block, target))[:2] for side in SIDES]


def _arc(block: Block, target: Block) -> list[complex]:
    return [] if block.troops.loose else face(block, "front").zone(depth_to_hold(block, target))


def scene(block: Block, target: Block) -> dict[str, Any]:
    """The two units before the charge, the lines between the target's zones, and the charger's arc."""
    charger, enemy = frames.figures([block, target])
    lines = [frames.spots(line) for line in _zone_lines(block, target)]
    return {"scene": {"charger": charger, "target": enemy, "zones": lines, "arc": frames.spots(_arc(block, target))}}


def _target_after(charge: Charge) -> Block:
    return charge.made.arrival.target if charge.made else charge.target


def ending(outcome: charges.Outcome) -> dict[str, Any]:
    """The move, and where everyone stands after it."""
    charge, flight = outcome.charge, outcome.flight
    ends = [outcome.end(each) for each in (charge, *outcome.others.values())]
    target, charger, *others = frames.figures([flight.end if flight else _target_after(charge), *ends])
    after = {"charger": charger, "target": target, "others": others}
    return {"frames": frames.frames([outcome.move(charge)]), "after": after}


def _drawing(block: Block, target: Block, world: World, lang: Lang, more: Iterable[complex] = ()) -> Drawing:
    view = bounds([*block.rectangle.corners, *target.rectangle.corners, *more])
    drawing = Drawing(Text("whfb-charges.picture"), view, world, lang)
    for line in _zone_lines(block, target):
        drawing.plan.line(frames.spots(line), stroke=PURPLE, stroke_width=0.8, stroke_dasharray="6 4")
    return drawing


def refusal_picture(block: Block, target: Block, world: World, lang: Lang, why: Text) -> str:
    drawing, style = _drawing(block, target, world, lang), {"fill": AMBER, "fill_opacity": 0.15, "stroke": AMBER}
    if arc := _arc(block, target):
        drawing.plan.polygon(frames.spots(arc), **style)
        drawing.plan.key(drawing.words(Text("whfb-charges.arc")), **style)
    drawing.unit(block, BLUE, in_full=True)
    drawing.caption(why)
    return drawing.svg()


def picture(outcome: charges.Outcome, lang: Lang) -> str:
    charge, move, end = outcome.charge, outcome.move(outcome.charge), outcome.end(outcome.charge)
    others = {unit: outcome.end(each) for unit, each in outcome.others.items()}
    target = outcome.flight.end if outcome.flight else _target_after(charge)
    world = charge.world.without(charge.target, *others.values(), *(unit.block for unit in others if unit.block))
    held = [corner for block in (end, target, *others.values()) for corner in block.rectangle.corners]
    drawing = _drawing(charge.charger, outcome.fled_from or charge.target, world, lang, [*held, *extent([move])])
    for stood in filter(None, (outcome.fled_from, charge.charger, *(unit.block for unit in others))):
        drawing.outline(stood, fill="none", stroke=FAINT, stroke_dasharray="3 2")
    drawing.unit(target, PURPLE, piece_of(charge.target, charge.world).label)
    drawing.key(Text("whfb.value.enemy"), PURPLE)
    for unit, block in others.items():
        drawing.unit(block, GREEN, unit.label)
    drawing.moves([move], end)
    drawing.caption((charges.chase_verdict if outcome.flight else charges.verdict)(charge).text)
    return drawing.svg()
