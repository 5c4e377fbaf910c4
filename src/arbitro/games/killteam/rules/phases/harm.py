"""Mortal wounds that come from no attack."""

from typing import NamedTuple

from arbitro.chance import Table
from arbitro.games.killteam.rules.injuries import injury_roll, mortal_wounds
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.rules.victims import Victim


class Exposed(NamedTuple):
    """A model that may suffer them, and how it stands."""

    victim: Victim
    health: Health


def suffer(table: Table, health: Health, model: Victim, count: int) -> Health:
    """KT-6 and KT-8: one after another, and then an injury roll if it is down."""
    health = mortal_wounds(table, health, model, count)
    return table.call(injury_roll, health, model) if health.last_damage else health
