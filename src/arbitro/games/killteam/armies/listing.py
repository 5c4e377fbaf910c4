"""An army as plain data for players and programs to read. Its models can be put into a question as they are."""

from collections.abc import Sequence
from typing import Any

from arbitro.games.killteam.armies.army import Army, Carried, Model
from arbitro.games.killteam.armies.finding import label

_ALWAYS = {"name", "type", "strength", "ap", "damage", "unapplied"}


def list_army(army: Army, labelled: Sequence[tuple[str, Model]]) -> dict[str, Any]:
    """Some of the army's models, each with its label. The notes are Texts."""
    models = [{"label": name, **_list_model(model)} for name, model in labelled]
    return {
        "name": army.name,
        "catalogue": army.catalogue,
        "models": models,
        "notes": [note.text for note in army.notes],
    }


def _list_model(model: Model) -> dict[str, Any]:
    """Every weapon is listed, even one that has no odds, and `unapplied` includes the weapons' abilities."""
    odds = {
        label(weapon): weapon.model_dump(mode="json", include=_ALWAYS)
        | weapon.model_dump(mode="json", exclude_defaults=True)
        for weapon in model.weapons
    }
    carried = model.carried or [Carried(name=label(weapon)) for weapon in model.weapons if weapon.name]
    weapons = [each.model_dump(mode="json") | odds.get(each.name, {}) for each in carried]
    unapplied = model.all_unapplied()
    return model.model_dump(mode="json", exclude={"carried", "skill"}) | {"weapons": weapons, "unapplied": unapplied}
