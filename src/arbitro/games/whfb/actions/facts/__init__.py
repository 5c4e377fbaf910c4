"""What a rule needs to know of the table: from the map, or else from the players."""

from arbitro.chance import Table
from arbitro.games.whfb.actions.facts.mapped import Mapped
from arbitro.games.whfb.actions.facts.source import Facts
from arbitro.games.whfb.actions.facts.tape import ByTape
from arbitro.games.whfb.state.battle import Battle


def facts_of(table: Table, battle: Battle) -> Facts:
    return Mapped(table, battle) if battle.has_map else ByTape(table, battle)
