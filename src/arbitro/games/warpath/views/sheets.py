"""What follows from a table as it stands: who is in formation, and each building's Defence and room."""

from typing import Any

from arbitro.core.language import Text
from arbitro.games.warpath.rules.faults import Fault, Outcome
from arbitro.games.warpath.rules.formation import formation_faults
from arbitro.games.warpath.state.battlefield import Table
from arbitro.games.warpath.state.units import Unit


def broken_links(unit: Unit) -> list[Fault]:
    return list(formation_faults(unit.shape, unit.centres))


def survey(table: Table) -> Outcome:
    outcome = Outcome()
    units: list[dict[str, Any]] = []
    for unit in table.units:
        links = broken_links(unit)
        for link in links:
            outcome.say(link.rule, Text("warpath.of_unit", unit=unit.name, text=link.text))
        units.append({"unit": unit.name, "in_formation": not links, "links": [(each.at, each.to) for each in links]})
    if not outcome.steps:
        outcome.say("WP-4", Text("warpath.all_in_formation"))
    buildings = []
    for name, building in table.buildings.items():
        if building.openings:
            inside, room, defence = sum(u.size for u in table.occupants(building)), building.room, building.toughness
            outcome.say("WP-18", Text("warpath.building", building=name, room=room, inside=inside, defence=defence))
            buildings.append({"building": name, "defence": defence, "capacity": room, "occupants": inside})
    outcome.result = {"units": units, "buildings": buildings}
    return outcome
