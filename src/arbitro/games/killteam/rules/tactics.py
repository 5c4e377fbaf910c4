"""KT-29 and KT-30: the Tactics that every team has, and what Markerlights give."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from arbitro.core import Text, spell
from arbitro.games.killteam.state.abilities import Ability, Effect, When
from arbitro.games.killteam.state.effects import Strike, Trigger
from arbitro.inputs import field_name, fold
from arbitro.inputs.names import unknown_word

_SHOOTING, _FIGHTING = When(during=("shooting",)), When(during=("fighting",))

# Each specialism's are in the order of their levels. One with no effects changes the order of play, or a model's
# marks or fate, and its rule is with the round's.
_LISTED: dict[str | None, dict[str, dict[str, Any]]] = {
    None: {
        "Tactical Re-roll": {},
        "Decisive Move": {"phases": "movement"},
        "Decisive Shot": {"phases": "shooting", "cost": 2},
        "Decisive Strike": {"phases": "fight", "cost": 2},
        "Insane Bravery": {"phases": "morale", "effects": [Effect(fearless=True)]},
        "Gritted Teeth": {"phases": ("shooting", "fight"), "effects": [Effect(ignores_flesh_wounds=True)]},
    },
    "leader": {
        "Lead by Example": {"phases": "fight"},
        "Fire on My Target": {"phases": "shooting"},
        "Force of Will": {"lasts": "round", "whole_team": True, "effects": [Effect(ignores_broken=True)]},
    },
    "combat": {
        "Up and At 'Em": {"phases": "fight"},
        "Defensive Fighter": {
            "phases": "fight",
            "effects": [Effect(when=_FIGHTING, attacks=-2, hits_rerolled="successful")],
        },
        "Deadly Charge": {"phases": "movement", "effects": [Effect(strike=Strike(at="charge", on=5))]},
    },
    "comms": {
        "Rousing Transmission": {"phases": "morale", "whole_team": True, "effects": [Effect(nerve_modifier=-1)]},
        "Scanner Uplink": {
            "phases": "shooting",
            "cost": 2,
            "within": 6,
            "effects": [Effect(when=_SHOOTING, seen_as_obscured=True, hits_on=6)],
        },
        "New Intelligence": {"phases": "movement", "within": 12},
    },
    "demolitions": {
        "Custom Ammo": {
            "phases": "shooting",
            "excludes": "High Explosive",
            "effects": [Effect(when=_SHOOTING, wound_modifier=1)],
        },
        "Lucky Escape": {"phases": "shooting", "effects": [Effect(when=_SHOOTING, ignore_wounds=5)]},
        "High Explosive": {
            "phases": "shooting",
            "excludes": "Custom Ammo",
            "effects": [Effect(when=_SHOOTING, one_shot=True, extra_damage=2)],
        },
    },
    "heavy": {
        "More Bullets": {
            "phases": "shooting",
            "excludes": "Overwhelming Firepower",
            "effects": [Effect(when=_SHOOTING, more_shots=1)],
        },
        "Overwhelming Firepower": {
            "phases": "shooting",
            "cost": 2,
            "excludes": "More Bullets",
            "effects": [Effect(when=_SHOOTING, shoots_twice=True)],
        },
        "Unkillable": {"phases": "morale"},
    },
    "medic": {
        "Stimm-shot": {
            "phases": "movement",
            "within": 2,
            "lasts": "round",
            "effects": [Effect(advance_modifier=1, charge_modifier=1, attacks=1)],
        },
        "Painkiller": {
            "phases": "movement",
            "cost": 2,
            "within": 2,
            "lasts": "round",
            "effects": [Effect(toughness=2)],
        },
        "Emergency Resuscitation": {"cost": 2, "within": 2},
    },
    "scout": {
        "Quick March": {"phases": "movement", "effects": [Effect(move=2)]},
        "Marked Positions": {
            "phases": "shooting",
            "whole_team": True,
            "provided": "near_enemy",
            "within": 6,
            "effects": [Effect(when=_SHOOTING, reroll_hits="ones")],
        },
        "Move Unseen": {"phases": "movement", "cost": 2},
    },
    "sniper": {
        "Careful Aim": {"phases": "shooting", "effects": [Effect(when=_SHOOTING, hit_modifier=1)]},
        "Headshot": {
            "phases": "shooting",
            "excludes": "Quick Shot",
            "effects": [Effect(when=_SHOOTING, unobscured=True)],
        },
        "Quick Shot": {
            "phases": "shooting",
            "excludes": "Headshot",
            "effects": [Effect(when=_SHOOTING, double_shots=True, hit_modifier=-1)],
        },
    },
    "veteran": {
        "Adaptive Tactics": {"phases": "initiative", "once_a": "battle"},
        "Well Drilled": {"phases": "shooting", "cost": 2},
        "Roll with the Hits": {
            "phases": "shooting",
            "lasts": "attack",
            "effects": [Effect(when=_SHOOTING, one_injury_die=True)],
        },
    },
    "zealot": {
        "Killing Frenzy": {"phases": "fight", "effects": [Effect(when=_FIGHTING, another_attack=Trigger())]},
        "Martyr": {"cost": 2},
        "Terrifying Rampage": {"phases": "fight", "cost": 2, "within": 6},
    },
}
_USUAL = {"chosen": True, "cost": 1, "once_a": "phase", "lasts": "phase"}

# One that has a `within` serves a friend so near its specialist, and one for the `whole_team` serves them all.
TACTICS: dict[str, Ability] = {
    name: Ability.model_validate(_USUAL | {"name": name, "specialism": whose, "level": level if whose else 1} | given)
    for whose, listed in _LISTED.items()
    for level, (name, given) in enumerate(listed.items(), 1)
}

MARKERLIGHTS = Ability(
    name="Markerlights",
    effects=(
        Effect(when=When(during=("shooting", "overwatch"), markerlights=1), reroll_hits="ones"),
        Effect(when=When(during=("shooting", "overwatch"), markerlights=2, given=("obscured",)), hit_modifier=1),
        Effect(when=When(during=("shooting", "overwatch"), markerlights=3), ignores_moved=True, ignores_advanced=True),
        Effect(when=When(during=("shooting", "overwatch"), markerlights=4), hit_modifier=1),
    ),
)


def title(ability: Ability) -> str | Text:
    """Ours are worded in the player's language. An army's own keep their names."""
    ours = ability is MARKERLIGHTS or TACTICS.get(ability.name) is ability
    return Text(f"killteam-tactics.{field_name(ability.name.replace(chr(39), ''))}") if ours else ability.name


def find_tactic(name: str) -> Ability | None:
    """By its name in either language."""
    return _BY_NAME.get(spelling(name))


def unknown_ability(name: str, own: Iterable[Ability], tactics: Iterable[Ability] = TACTICS.values()) -> Text:
    """Says that a name is none of these, with the Tactics listed in the player's language."""
    spanish = {spell(title(each), "es"): each.name for each in tactics}
    return unknown_word(name, [*dict.fromkeys(each.name for each in own), *spanish.values()], spanish)


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """A name without its case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, fold(name)))


_BY_NAME = {
    spelling(name): each
    for each in TACTICS.values()
    if isinstance(worded := title(each), Text)
    for name in (each.name, worded.render("es"))
}
