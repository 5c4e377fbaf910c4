"""A new game, from its units or from the army files that list them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arbitro.chance.previews import quiet_table
from arbitro.games.whfb.actions.turn import begin_turn, lead_on
from arbitro.games.whfb.armies.setups import NamedArmies, muster
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.battle import Battle, BattleTable
from arbitro.inputs import Form, field_name, read


class Setup(Battle):
    """With `armies`, it needs no `table`."""

    table: BattleTable | None = None  # type: ignore[assignment]
    armies: NamedArmies = ()


class _Armies(Form):
    units: forms.Units | None = None
    armies: NamedArmies = ()


def start(setup: Mapping[str, Any], folder: Path | None) -> Battle:
    """The units of `armies` join those that the table lists. Armies alone are measured as their first file is."""
    named = read(_Armies, {key: value for key, value in setup.items() if field_name(key) in _Armies.model_fields})
    fields = {key: value for key, value in setup.items() if field_name(key) != "armies"}
    table = fields.get("table") or {}
    if named.armies and isinstance(table, dict) and isinstance(listed := table.get("units") or [], list):
        mustered, lengths = muster(named.armies, named.units or ("cm" if listed else None), folder)
        fields = {key: value for key, value in fields.items() if field_name(key) != "units"}
        fields |= {"table": table | {"units": [*listed, *mustered]}, "units": lengths}
    battle, quiet = read(Battle, fields).checked().as_mapped(), quiet_table()
    return lead_on(quiet, begin_turn(quiet, battle) if battle.phase == "start" and not battle.due else battle)
