"""Datasheets and weapons as players read them."""

from arbitro.core.language import Text, is_message
from arbitro.games.killteam.armies.army import Model
from arbitro.games.killteam.state.characteristics import ap_data
from arbitro.games.killteam.state.profiles import Weapon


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
    """A weapon that wounds on a fixed number has no use for a Strength."""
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


def characteristic(field: str) -> Text | str:
    """A field that a profile spells with letters of its own, by its usual name. Any other is typed as it is."""
    return Text(f"killteam-armies.field.{field}") if is_message(f"killteam-armies.field.{field}") else field
