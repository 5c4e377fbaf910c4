"""A saved game as a sheet, and what a screen needs of it."""

import json
from collections.abc import Iterator
from typing import Any

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.whfb.state.affairs import phase_name
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.forms import USUAL_SIZE
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.games.whfb.views.frames import figures
from arbitro.games.whfb.views.guide import combatants, guidance, matchup
from arbitro.geometry.shapes import spot

_STATES = (
    "fleeing",
    "rallied",
    "charged",
    "afraid",
    "stupid",
    "frenzy_lost",
    "terror_tested",
    "high_ground",
    "defends_obstacle",
    "is_duelling",
)


def heading(battle: Battle) -> Text:
    return Text("whfb-battle.over" if battle.over else "whfb-battle.heading", turn=battle.turn, side=battle.playing)


def _marks(battle: Battle, unit: Regiment) -> Iterator[Text]:
    if not unit.models:
        yield Text("whfb-battle.mark.destroyed")
        return
    for each in (each for each in battle.engagements if unit.name in each.pair):
        ours = each.unit == unit.name
        yield Text(f"whfb-turn.mark.{'engages' if ours else 'engaged'}_{each.side}", enemy=each.pair[ours])
    if charge := battle.charge_of(unit):
        yield Text("whfb-turn.mark.charging", enemy=charge.target)
    marks = {"lance": unit.block(battle.units).in_lance, "shot": unit.shot, "marched": unit.marched}
    if not (unit.fleeing or unit.charged):
        marks |= {"moved": unit.moved and not unit.marched, "no_shooting": not unit.may_shoot}
    yield from (Text(f"whfb-battle.mark.{mark}") for mark, held in marks.items() if held)
    yield from (Text(f"whfb-turn.mark.{mark}") for mark in _STATES if getattr(unit, mark))
    if unit.wounds_lost:
        yield Text("whfb-turn.mark.wounds_lost", count=unit.wounds_lost)
    for leader in unit.party().groups[1:]:
        if leader.role == "hero" or leader.profile.wounds_lost:
            yield Text("whfb-turn.mark.leader", name=leader.name, left=leader.left, wounds=leader.wounds)


def _units_sheet(battle: Battle) -> Sheet:
    rows = []
    for unit in battle.table.units:
        stance: list[object] = ["-"] * 2
        if unit.models:
            block = unit.block(battle.units)
            formation = Text("whfb.formation", frontage=block.frontage, ranks=block.ranks)
            stance = [formation, unit.at and Text("whfb-battle.placed", at=spot(unit.at), facing=block.facing)]
        lost = [Text("whfb-battle.mark.casualties", count=unit.casualties)] if unit.casualties else []
        rows.append([unit.name, unit.side, unit.models, *stance[: 1 + battle.has_map], [*lost, *_marks(battle, unit)]])
    stances = ("formation", "at")[: 1 + battle.has_map]
    return Sheet(heading(battle), columns("whfb.field", "name", "side", "models", *stances, "marks"), rows)


def sheets(battle: Battle) -> list[Sheet]:
    if battle.over:
        return [_units_sheet(battle)]
    guide = guidance(battle)
    rows = [
        [offer.title, json.dumps(offer.action | ({offer.lacks: "…"} if offer.lacks else {}), ensure_ascii=False)]
        for offer in (*guide.offers, guide.onward)
        if offer
    ]
    title = Text("whfb-turn.next", phase=phase_name(battle.phase), text=guide.text)
    return [_units_sheet(battle), Sheet(title, columns("whfb-turn.column", "what", "action"), rows)]


def view(battle: Battle) -> dict[str, Any]:
    units = []
    for unit, side in zip(battle.table.units, battle.side_numbers, strict=True):
        hindrances = {
            "cannot_move": battle.cannot_move(unit),
            "cannot_march": battle.cannot_march(unit),
            "cannot_shoot": battle.cannot_aim(unit),
            "cannot_charge": battle.cannot_charge(unit),
        }
        reasons = {name: why and why._asdict() for name, why in hindrances.items()}
        formation = {"frontage": unit.frontage, "ranks": unit.block(battle.units).ranks, "armed": unit.is_armed}
        marks = list(_marks(battle, unit))
        units.append({"side": side, "playing": battle.is_playing(unit), "marks": marks, **formation, **reasons})
    blocks = [unit.block(battle.units) if unit.models and battle.has_map else None for unit in battle.table.units]
    return {
        "heading": heading(battle),
        "phase": phase_name(battle.phase),
        "guide": guidance(battle).to_data(),
        "combats": [list(combatants(battle, each)) for each in battle.combats()],
        "matchup": matchup(battle),
        "has_map": battle.has_map,
        "size": battle.table.size or USUAL_SIZE[battle.units],
        "units": units,
        "figures": figures(blocks),
    }
