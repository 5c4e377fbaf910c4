"""The results of shooting and melee, whose dice the players roll themselves."""

import numpy as np

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.warpath.actions import moves
from arbitro.games.warpath.actions.orders import Casualties
from arbitro.games.warpath.advice.seating import places_round, stand
from arbitro.games.warpath.barriers import Order
from arbitro.games.warpath.rules.faults import Outcome
from arbitro.games.warpath.rules.formation import FROM_LEADER
from arbitro.games.warpath.rules.layout import Scene
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.state.battlefield import Table, are_enemies
from arbitro.games.warpath.state.units import MOST_MARKERS, Unit
from arbitro.games.warpath.views.sheets import broken_links
from arbitro.geometry.points import as_points, from_nearest


def casualties(scene: Scene, asked: Casualties) -> Outcome:
    table = scene.table
    unit = table.unit(asked.unit)
    charger = table.unit(asked.charged_by, "charged_by") if asked.charged_by else None
    if charger and not are_enemies(unit, charger):
        raise ArbitroError("charged_by", Text("warpath.not_an_enemy", target=charger.name, unit=unit.name))
    outcome, kept = Outcome(unit), _survivors(scene, unit, asked)
    markers = min(max(unit.suppression + asked.suppression, 0), MOST_MARKERS)
    outcome.result = {"left": len(kept), "suppression": markers}
    if not kept:
        outcome.say("WP-4", Text("warpath.destroyed", unit=unit.name))
        outcome.after = table.with_units(gone=[unit])
        if charger and charger.centres and unit.centres and charger.floor != unit.floor:
            outcome.after = _take_the_place(outcome, Scene(outcome.after), charger, unit)
        return outcome
    after = unit.changed(
        models=tuple(unit.centres[at] for at in kept) if unit.centres else len(kept), suppression=markers
    )
    if len(kept) < unit.size or not asked.suppression:
        outcome.say("WP-4", Text("warpath.loses", unit=unit.name, count=unit.size - len(kept), left=len(kept)))
    if kept[0]:
        outcome.say("WP-4", Text("warpath.new_leader", number=kept[0]))
    if len(kept) < unit.size and broken_links(after):
        outcome.say("WP-4", Text("warpath.must_close_up", unit=unit.name))
    if asked.suppression:
        outcome.say("WP-12", Text("warpath.has_markers", unit=unit.name, count=markers))
    outcome.after = table.with_units([after])
    return outcome


def _survivors(scene: Scene, unit: Unit, asked: Casualties) -> list[int]:
    if asked.count > unit.size:
        raise ArbitroError("count", Text("warpath.too_many_casualties", unit=unit.name, count=unit.size))
    moves.check_model(unit, max(asked.models, default=0), "models")
    kept = [model for model in range(unit.size) if model not in asked.models]
    if asked.models and asked.count not in (0, unit.size - len(kept)):
        raise ArbitroError("count", Text("warpath.count_or_models"))
    if asked.models or not unit.centres:
        return kept[: unit.size - asked.count]
    # The chain is grown from the leader, so whoever is lost from its end leaves it whole.
    centres, order, apart = as_points(unit.centres), [0], np.full(unit.size, np.inf)
    while len(order) < unit.size:
        apart = np.minimum(apart, np.abs(centres - centres[order[-1]]))
        apart[order] = np.inf
        order.append(int(apart.round(6).argmin()))
    return sorted(order[: unit.size - asked.count])


def _take_the_place(outcome: Outcome, scene: Scene, charger: Unit, fallen: Unit) -> Table:
    """WP-17."""
    mover, held = Mover(scene, charger.changed(models=charger.size), Order("move")), as_points(fallen.centres)
    places = np.concatenate([held, places_round(mover, held[0], FROM_LEADER + 2 * mover.shape.girth)])
    if ruin := scene.table.ruin_at(fallen.centres[0], fallen.floor):
        places = places[ruin.body.holds(places)]
    ends = stand(mover, places, from_nearest(places, held), fallen.floor) if charger.climbs else None
    if ends is None:
        outcome.say("WP-17", Text("warpath.keeps_its_floor", unit=charger.name, floor=fallen.floor))
        return scene.table
    outcome.say("WP-17", Text("warpath.takes_the_place", unit=charger.name, target=fallen.name, floor=fallen.floor))
    return scene.table.with_units([charger.changed(models=tuple(ends), floor=fallen.floor)])
