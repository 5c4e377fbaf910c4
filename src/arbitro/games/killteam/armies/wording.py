"""Armies, datasheets and weapons as players and programs read them."""

from collections.abc import Sequence
from typing import Any

from arbitro.core import Text
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.state.characteristics import ap_data
from arbitro.games.killteam.state.datasheets import Carried, Model, label
from arbitro.games.killteam.state.profiles import Weapon

_ALWAYS = {"name", "type", "strength", "ap", "damage", "unapplied"}


def _need(value: int | None) -> str:
    return f"{value}+" if value and value < 7 else "-"


def profile(sheet: Model) -> Text:
    return Text(
        "killteam-match.profile",
        ws=_need(sheet.weapon_skill or sheet.skill),
        bs=_need(sheet.ballistic_skill or sheet.skill),
        strength=sheet.strength or "-",
        toughness=sheet.toughness,
        wounds=sheet.wounds,
        attacks=str(sheet.attacks),
        leadership=sheet.leadership or "-",
        save=_need(sheet.save) + (f" {sheet.invulnerable}++" if _need(sheet.invulnerable) != "-" else ""),
    )


def weapon_line(weapon: Weapon) -> Text:
    """A weapon that wounds on a fixed number has no use for a Strength, and one that only marks has only a type."""
    if weapon.marks:
        return weapon.type.text
    strength = "*" if weapon.wounds_on else weapon.strength.to_data()
    return Text(
        "killteam-match.weapon",
        type=weapon.type.text,
        strength=Text("killteam-match.user") if strength == "User" else strength,
        ap=ap_data(weapon.ap),
        damage=str(weapon.damage),
    )


def weapon_profile(weapon: Weapon) -> Text:
    line = weapon_line(weapon)
    return Text("killteam-match.named_weapon", name=weapon.name, profile=line) if weapon.name else line


def list_army(army: Army, labelled: Sequence[tuple[str, Model]]) -> dict[str, Any]:
    """Some of the army's models, each with its label. They can go into a question as they are. The notes are Texts."""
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
    abilities = [each.model_dump(mode="json", exclude_defaults=True) for each in model.abilities]
    lists = {"weapons": weapons, "abilities": abilities, "unapplied": unapplied, "conditional": model.conditional()}
    return model.model_dump(mode="json", exclude={"carried", "skill", "abilities"}) | lists
