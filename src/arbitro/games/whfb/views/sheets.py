"""A saved game as a sheet, and what a screen needs of it."""

from typing import Any

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.whfb.state.battle import Battle, Regiment
from arbitro.games.whfb.state.forms import USUAL_SIZE
from arbitro.games.whfb.views.frames import figures
from arbitro.geometry.shapes import spot


def heading(battle: Battle) -> Text:
    return Text("whfb-battle.over" if battle.over else "whfb-battle.heading", turn=battle.turn, side=battle.playing)


def _marks(unit: Regiment, units: str) -> list[Text]:
    marks = {"destroyed": True} if not unit.models else {"lance": unit.block(units).in_lance, "shot": unit.shot}
    if unit.models:
        marks |= {"marched": unit.marched, "moved": unit.moved and not unit.marched, "no_shooting": not unit.may_shoot}
    return [Text(f"whfb-battle.mark.{mark}") for mark, held in marks.items() if held]


def sheets(battle: Battle) -> list[Sheet]:
    rows = []
    for unit in battle.table.units:
        stance: list[object] = ["-"] * 2
        if unit.models:
            block = unit.block(battle.units)
            formation = Text("whfb.formation", frontage=block.frontage, ranks=block.ranks)
            stance = [formation, Text("whfb-battle.placed", at=spot(unit.at), facing=block.facing)]
        lost = [Text("whfb-battle.mark.casualties", count=unit.casualties)] if unit.casualties else []
        rows.append([unit.name, unit.side, unit.models, *stance, [*lost, *_marks(unit, battle.units)]])
    return [Sheet(heading(battle), columns("whfb.field", "name", "side", "models", "formation", "at", "marks"), rows)]


def view(battle: Battle) -> dict[str, Any]:
    units = []
    for unit, side in zip(battle.table.units, battle.side_numbers, strict=True):
        hindrances = {
            "cannot_move": battle.cannot_move(unit),
            "cannot_march": battle.cannot_march(unit),
            "cannot_shoot": battle.cannot_shoot(unit),
        }
        reasons = {name: why and why._asdict() for name, why in hindrances.items()}
        units.append({"side": side, "playing": battle.is_playing(unit), "marks": _marks(unit, battle.units), **reasons})
    blocks = [unit.block(battle.units) if unit.models else None for unit in battle.table.units]
    size = battle.table.size or USUAL_SIZE[battle.units]
    return {"heading": heading(battle), "size": size, "units": units, "figures": figures(blocks)}
