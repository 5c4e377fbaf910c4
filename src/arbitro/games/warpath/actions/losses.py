"""What a unit loses: models, damage and its nerve. And what becomes of its passengers (WP-23)."""

from typing import Annotated

import numpy as np
from pydantic import Field

from arbitro.chance import Table
from arbitro.chance.previews import quiet_table
from arbitro.core import ArbitroError, Text
from arbitro.engine import Action
from arbitro.games.warpath.actions.orders import ModelNumber, OfUnit, check_model
from arbitro.games.warpath.advice.formations import in_place_of, in_the_rubble
from arbitro.games.warpath.rules.dice.attacks import Harm
from arbitro.games.warpath.rules.faults import Fault, Foul
from arbitro.games.warpath.rules.formation import broken_links
from arbitro.games.warpath.rules.layout import Layout
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.troops import MOST_MODELS
from arbitro.games.warpath.state.units import MOST_MARKERS, Unit
from arbitro.geometry.points import as_points
from arbitro.inputs import Name, whole


class Losses(OfUnit):
    """What the players' dice did to a unit: `count` models of the referee's choice, or those in `models`."""

    count: Annotated[int, whole(0, MOST_MODELS)] = 0
    models: Annotated[tuple[ModelNumber, ...], Field(max_length=MOST_MODELS)] = ()
    suppression: Annotated[int, whole(-MOST_MARKERS, MOST_MARKERS)] = 0
    charged_by: Name | None = None


class CasualtiesAction(Losses, Action):
    pass


def casualties(table: Table, battle: Battle, losses: Losses) -> Battle:
    unit = battle.table.unit(losses.unit)
    name = losses.charged_by or battle.charger_of(unit)
    charger = battle.table.unit(name, "charged_by") if name else None
    if charger and not are_enemies(unit, charger):
        raise ArbitroError("charged_by", Text("warpath.not_an_enemy", target=charger.name, unit=unit.name))
    after = _reduced(table, unit, losses)
    row = "casualties" if after.size < unit.size or not losses.suppression else "suppression"
    table.summarise(Text(f"warpath-game.row.{row}", unit=unit.name, count=unit.size - after.size))
    table.report({"left": after.size, "suppression": after.suppression})
    return _left_as(table, battle, unit, after, charger)


def suffer(table: Table, battle: Battle, unit: Unit, harm: Harm, charger: Unit | None = None) -> Battle:
    """What the referee's dice did, which they have already told."""
    after = _reduced(quiet_table(), unit, Losses(unit=unit.name, count=harm.casualties))
    after = after.changed(damage=harm.carried, nerve_due=unit.nerve_due or harm.nerve_test)
    return _left_as(table, battle, unit, after, charger)


def lose(table: Table, battle: Battle, unit: Unit, count: int, suppression: int) -> Battle:
    after = _reduced(table, unit, Losses(unit=unit.name, count=min(count, unit.size), suppression=suppression))
    return _left_as(table, battle, unit, after, None)


def _left_as(table: Table, battle: Battle, unit: Unit, after: Unit, charger: Unit | None) -> Battle:
    if after.size:
        return battle.with_units(after)
    battle = destroyed(table, battle, unit)
    if charger and charger.centres and unit.centres and charger.floor != unit.floor:
        return _take_the_place(table, battle, charger, unit)
    return battle


def destroyed(table: Table, battle: Battle, unit: Unit) -> Battle:
    """The battle without a unit that has lost its last model."""
    after = battle.with_units(gone=[unit])
    table.headline(Text("warpath-game.news.destroyed", unit=unit.name))
    for passenger in (passengers := battle.table.inside(unit.name)):
        after = _bail_out(table, after, passenger, unit, passengers)
    if after.table.units and after.is_over and not battle.is_over:
        table.headline(Text("warpath-game.news.last_side", side=after.table.units[0].side))
    return after


def _bail_out(table: Table, battle: Battle, unit: Unit, wreck: Unit, passengers: list[Unit]) -> Battle:
    """WP-23: as from a fallen building. The players then enter its casualties."""
    out = unit.changed(inside=None, suppression=min(unit.suppression + 1, MOST_MARKERS))
    if battle.table.map:
        if not (ends := in_the_rubble(Mover(Layout(battle), unit, "move"), wreck.hull, passengers)):
            raise Foul(table, Fault("WP-4", Text("warpath.no_room_outside", unit=unit.name, building=wreck.name)))
        out = out.changed(models=tuple(ends))
    _tell_all(table, "WP-23", Text("warpath-orders.bails_out", unit=unit.name, transport=wreck.name))
    return battle.with_units(out)


def _reduced(table: Table, unit: Unit, losses: Losses) -> Unit:
    """What is left of a unit, which may be no models."""
    kept, markers = _survivors(unit, losses), min(max(unit.suppression + losses.suppression, 0), MOST_MARKERS)
    models = tuple(unit.centres[at] for at in kept) if unit.centres else len(kept)
    after = unit.changed(models=models, suppression=markers, damage=unit.damage if len(kept) == unit.size else 0)
    if not kept:
        table.say("WP-4", Text("warpath.destroyed", unit=unit.name))
        return after
    if len(kept) < unit.size or not losses.suppression:
        _tell_all(table, "WP-4", Text("warpath.loses", unit=unit.name, count=unit.size - len(kept), left=len(kept)))
    if kept[0]:
        table.say("WP-4", Text("warpath.new_leader", number=kept[0]))
    if len(kept) < unit.size and broken_links(after):
        table.say("WP-4", Text("warpath.must_close_up", unit=unit.name))
    if losses.suppression:
        _tell_all(table, "WP-12", Text("warpath.has_markers", unit=unit.name, count=markers))
    return after


def _tell_all(table: Table, rule: str, text: Text) -> None:
    table.say(rule, text)
    table.headline(text)


def _survivors(unit: Unit, losses: Losses) -> list[int]:
    if losses.count > unit.size:
        raise ArbitroError("count", Text("warpath.too_many_casualties", unit=unit.name, count=unit.size))
    check_model(unit, max(losses.models, default=0), "models")
    kept = [model for model in range(unit.size) if model not in losses.models]
    if losses.models and losses.count not in (0, unit.size - len(kept)):
        raise ArbitroError("count", Text("warpath.count_or_models"))
    if losses.models or not unit.centres:
        return kept[: unit.size - losses.count]
    # The chain is grown from the leader, so whoever is lost from its end leaves it whole.
    centres, order, apart = as_points(unit.centres), [0], np.full(unit.size, np.inf)
    while len(order) < unit.size:
        apart = np.minimum(apart, np.abs(centres - centres[order[-1]]))
        apart[order] = np.inf
        order.append(int(apart.round(6).argmin()))
    return sorted(order[: unit.size - losses.count])


def _take_the_place(table: Table, battle: Battle, charger: Unit, fallen: Unit) -> Battle:
    """WP-17."""
    mover = Mover(Layout(battle), charger.changed(models=charger.size), "move")
    if charger.climbs and (ends := in_place_of(mover, fallen)):
        taken = Text("warpath.takes_the_place", unit=charger.name, target=fallen.name, floor=fallen.floor)
        _tell_all(table, "WP-17", taken)
        return battle.with_units(charger.changed(models=tuple(ends), floor=fallen.floor))
    table.say("WP-17", Text("warpath.keeps_its_floor", unit=charger.name, floor=fallen.floor))
    return battle
