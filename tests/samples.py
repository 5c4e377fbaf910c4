"""Small questions of every kind, whose answers give the contract its fields and the drift test its dice."""

import random

import arbitro
from arbitro import exo
from tests.armies.faction import sent

SHOOTER = {"skill": 4, "strength": 4}
PLASMA = {"type": "Assault 1", "strength": 8, "ap": -4, "overheats": "mortal_wound"}
TARGET = {"toughness": 4, "wounds": 1}
DATASHEET = {
    "name": "Orla",
    "skill": 3,
    "strength": 4,
    "toughness": 4,
    "wounds": 1,
    "weapons": ["Pistol 1 S4", "Melee S4"],
}
GUNNER = DATASHEET | {"weapons": [PLASMA]}
DUEL = {"attacker": DATASHEET, "target": DATASHEET}

ROOM = {
    "map": ".  .  .  .\n.  A> s< .\n.  .  +  z^",
    "models": {
        "A": {"kind": "hero", "dice": 2, "armour": 2, "move": 3},
        "s": {"kind": "skeleton", "dice": 2, "armour": 2, "move": 4},
        "z": {"kind": "zombie", "dice": 2, "armour": 1, "move": 3},
    },
}

REGIMENT = {"unit": {"models": 10, "frontage": 5, "move": 10, "at": [30, 10], "command": 1}, "picture": True}
FIELD = {
    "size": [60, 60],
    "terrain": [{"name": "Torre", "kind": "impassable", "circle": [10, 40, 4]}],
    "units": [{"name": "Goblins", "models": 5, "frontage": 5, "at": [40, 50], "facing": 180}],
}

TAPED = {"enemy": {"models": 20, "frontage": 5}, "tape": {"distance": 12, "offset": 3, "angle": 10}}
SHARED_FRONT = {
    "units": [
        {"name": "B", "models": 20, "frontage": 10, "at": [36, 24], "facing": 180},
        {"name": "C", "models": 10, "frontage": 5, "at": [43, 10], "side": "friend"},
    ]
}
PROFILE = {"weapon_skill": 3, "strength": 3, "toughness": 3, "initiative": 3, "leadership": 7}
SOLDIER = PROFILE | {"models": 1, "move": 4, "unapplied": ["Amulet"]}
LED = SOLDIER | {"models": 3, "champion": True, "heroes": [PROFILE], "unbreakable": True}
YARD = {
    "table": {
        "size": [24, 24],
        "terrain": [
            {
                "name": "Silo",
                "kind": "building",
                "polygon": [[2, 6], [6, 6], [6, 9], [2, 9]],
                "openings": [[4, 6]],
                "capacity": 9,
            },
            {"kind": "difficult", "circle": [18, 6, 2]},
        ],
        "units": [
            {"name": "Alfa", "side": "Aurora", "models": [[8, 4], [9.5, 4]]},
            {"name": "Bravo", "side": "Aurora", "models": 2, "inside": "Silo"},
            {"name": "Hidra", "side": "Horda", "models": [[10, 10], [11.5, 10]]},
            {"name": "Orca", "side": "Horda", "models": [[22, 22]]},
        ],
    },
    "picture": True,
    "after": True,
}

PILOTS = {"a": {"skill": 18, "manoeuvre": 3}, "b": {"skill": 20, "manoeuvre": 4, "offensive": 1}}
ENCOUNTER = exo.PLAY.start(exo.read_scene("debris"), None).model_dump(mode="json")

# Each has at most a few thousand ways for its remaining dice to fall.
MARKSMAN = {"hit": 4, "rules": ["elite", "vicious"], "weapons": [{"name": "Gun", "range": 24}]}
WITH_DICE = {
    "warpath.shoot": [{"attacker": MARKSMAN, "target": {"tough": 2}, "distance": 13}],
    "warpath.fight": [{"attacker": MARKSMAN | {"attacks": 2, "rules": []}, "target": {"models": 2}, "penalty": -1}],
    "killteam.injury": [{"damage": 2, "cover": True, "reanimation": True}, {"flesh_wounds": 1, "reroll": True}],
    "killteam.attack": [
        {"attacker": SHOOTER, "weapons": [PLASMA], "target": TARGET | {"save": 2}, "funnel": True},
        {"attacker": SHOOTER | {"reroll": True}, "weapons": ["Pistol 1 S4"], "target": TARGET | {"drones": 1}},
    ],
    "killteam.mortals": [{"count": "D3", "source": "fall", "target": {"wounds": 2, "ignore_wounds": 5}}],
    "killteam.volley": [
        {
            "attacks": [{"attacker": SHOOTER, "weapons": [PLASMA | {"type": "Assault 2", "split": [1, 1]}]}],
            "targets": [TARGET, {"toughness": 8, "wounds": 2}],
            "dice": {"hit": [5]},
            "funnel": True,
        }
    ],
    "killteam.charge": [
        {"distance": 8.5, "modifier": 1, "reroll": True},
        {"distance": 4, "route": 9, "reroll_failed": True},
    ],
    "killteam.psychic": [
        {"psyker": {"wounds": 2}, "target": {"wounds": 2}},
        {"psyker": {"wounds": 1}, "target": {"wounds": 1}, "deny": True, "dice": {"psychic": [6]}},
    ],
    "killteam.morale": [
        {"models": [{"leadership": 5, "flesh_wounds": 1}, {"leadership": 4, "out_of_action": True}, {"leadership": 6}]},
        {"models": [{"leadership": 3, "flesh_wounds": 1}, {"leadership": 3}], "broken": True, "reroll": True},
    ],
    "killteam.duel": [DUEL | {"funnel": True}, DUEL | {"attacker": GUNNER}],
    "dungeonsaga.fight": [{"attacker": {"dice": 2}, "defender": {"dice": 2, "armour": 2, "kind": "skeleton"}}],
    "dungeonsaga.shot": [{"attacker": {"dice": 3}, "defender": {"dice": 2, "kind": "skeleton"}, "cover": True}],
    "dungeonsaga.door": [
        ROOM | {"model": "A", "at": "C3", "doors": [{"at": "C3", "dice": 2}], "picture": True, "dice": {"attack": [5]}}
    ],
    "dungeonsaga.turn": [
        ROOM | {"model": "A", "target": "s", "picture": True, "dice": {"attack": [5]}},
        ROOM | {"model": "A", "to": "A2", "dice": {"defence": [3]}},
    ],
    "whfb.shoot": [
        {"shots": 1, "ballistic_skill": 3, "strength": 3, "poison": True, "target": SOLDIER | {"save": 5, "ward": 6}},
        {
            "shooter": SOLDIER | {"ballistic_skill": 1, "missile": "bow"},
            "target": SOLDIER,
            "situation": {"moved": True},
        },
    ],
    "whfb.fight": [
        {"a": SOLDIER, "b": SOLDIER},
        {"units": "in", "a": LED, "b": SOLDIER | {"models": 2, "suffered": 1}, "dice": {"flee": [3]}},
        {"units": "in", "a": SOLDIER | {"suffered": 1, "models": 2}, "b": LED},
    ],
    "whfb.combat": [
        {
            "units": "in",
            "a": [SOLDIER | {"name": "Picas", "suffered": 0}, SOLDIER | {"name": "Mazas"}],
            "b": [SOLDIER | {"name": "Lobos"}],
            "contacts": [{"unit": "Picas", "enemy": "Lobos"}, {"unit": "Mazas", "enemy": "Lobos", "side": "flank"}],
            "dice": {"flee": [3, 4], "pursue": [1, 2, 5]},
        }
    ],
    "whfb.test": [{"unit": SOLDIER | {"battle_standard": True}, "test": "break", "margin": 2}],
    "whfb.pursuit": [{"units": "in", "fleeing": 4, "pursuing": 6}],
    "exo.check": [{"skill": 20, "gd": 1}],
    "exo.contest": [{"a": {"skill": 15}, "b": {"skill": 17, "gd": 1}, "dice": {"a": [4, 5, 3]}}],
    "exo.position": [PILOTS | {"dice": {"a": [2, 2, 2]}}, PILOTS | {"dice": {"b": [3, 6, 9]}}],
    "exo.shot": [{"skill": 20, "weapon": "heavy", "target": {"armour": 3}, "distance": "long"}],
}

WITHOUT_DICE = {
    "killteam.attack": [{"attacker": SHOOTER, "weapons": ["Pistol 1 S4", "Melee S4"], "target": TARGET}],
    "killteam.matrix": [{"attackers": [DATASHEET, GUNNER], "targets": [DATASHEET], "picture": True, "csv": True}],
    "killteam.weapons": [DUEL, DUEL | {"attacker": GUNNER}],
    "killteam.split": [{"attacker": SHOOTER, "weapons": ["Assault D3 S4"], "targets": [TARGET, TARGET]}],
    "killteam.rounds": [{"attacker": SHOOTER, "weapons": [PLASMA], "target": TARGET, "rounds": 2}],
    "killteam.duel_rounds": [DUEL | {"attacker": GUNNER, "rounds": 2}],
    "killteam.duel_split": [{"attacker": DATASHEET, "targets": [DATASHEET, DATASHEET]}],
    "killteam.abilities": [{}],
    "killteam.team": [{"roster": "example-red"}, {"roster": "example-red", "models": ["Gunner"], "points": 10}],
    "killteam.options": [{"files": sent(), "model": {"model": "Trooper", "specialism": "sniper"}}],
    "killteam.tactics": [DUEL],
    "killteam.charge_or_shoot": [DUEL | {"distance": 6}],
    "killteam.per_point": [{"models": [DATASHEET | {"points": 10}], "enemy": [DATASHEET | {"points": 12}]}],
    "dungeonsaga.map": [ROOM | {"picture": True}],
    "dungeonsaga.turn": [ROOM | {"model": "A", "to": "D3"}],
    "dungeonsaga.sight": [ROOM | {"model": "A", "picture": True}],
    "dungeonsaga.quest": [{}],
    "dungeonsaga.advice": [ROOM | {"model": "A", "picture": True}],
    "whfb.move": [
        REGIMENT | {"table": FIELD, "orders": "wheel 20, advance 3", "places": True},
        REGIMENT | {"orders": "advance 30"},
    ],
    "whfb.plan": [
        REGIMENT | {"goal": {"at": [32, 15]}, "places": True},
        REGIMENT | {"goal": {"at": [30, 45]}, "places": True},
    ],
    "whfb.charge": [
        REGIMENT | TAPED | {"places": True, "picture": True},
        REGIMENT | TAPED | {"flees": 25},
        REGIMENT | {"table": SHARED_FRONT, "target": "B", "chargers": ["C"], "places": True},
    ],
    "whfb.rounds": [{"a": SOLDIER, "b": SOLDIER, "rounds": 2}],
    "whfb.response": [{"a": SOLDIER, "b": SOLDIER | {"missile": "bow", "ballistic_skill": 3}, "distance": 6}],
    "whfb.weapon": [{"a": SOLDIER | {"weapon": "halberd"}, "b": SOLDIER}],
    "whfb.frontage": [{"a": SOLDIER | {"models": 4}, "b": SOLDIER}],
    "whfb.compare": [REGIMENT, REGIMENT | {"face": 40}],
    "whfb.reach": [REGIMENT],
    "whfb.convert": [
        {"unit": REGIMENT["unit"], "to": "in", "table": FIELD, "orders": [{"advance": 3}], "goal": {"at": [32, 15]}}
    ],
    "whfb.table": [{"table": FIELD, "places": True, "picture": True}],
    "warpath.route": [YARD | {"unit": "Alfa", "order": "move", "to": [12, 5]}],
    "warpath.move": [
        YARD | {"unit": "Alfa", "order": "move", "paths": [[[8, 2]], [[9.5, 2]]]},
        YARD | {"unit": "Alfa", "order": "move", "paths": [[[1, 1]], [[16, 2]]]},
    ],
    "warpath.plan": [
        YARD | {"unit": "Alfa", "order": "move", "to": [11, 3]},
        YARD | {"unit": "Alfa", "order": "move", "to": [22, 2]},
    ],
    "warpath.charge": [YARD | {"unit": "Alfa", "target": "Hidra"}, YARD | {"unit": "Alfa", "target": "Orca"}],
    "warpath.targets": [YARD | {"unit": "Alfa"}],
    "warpath.reach": [YARD | {"unit": "Orca"}],
    "warpath.sight": [YARD | {"unit": "Alfa", "target": "Hidra"}, YARD | {"unit": "Bravo", "target": "Hidra"}],
    "warpath.enter": [
        YARD | {"unit": "Alfa", "building": "Silo", "order": "double"},
        YARD | {"unit": "Orca", "building": "Silo"},
    ],
    "warpath.leave": [YARD | {"unit": "Bravo"}],
    "warpath.collapse": [YARD | {"building": "Silo", "casualties": {"Bravo": 1}}],
    "warpath.casualties": [YARD | {"unit": "Hidra", "count": 1, "suppression": 1}],
    "warpath.table": [YARD],
    "warpath.measure": [YARD | {"a": "Alfa", "b": [1, 1]}],
    "exo.escape": [
        {"runner": {"skill": 20}, "chaser": {"skill": 16}, "turns": 1},
        {"state": ENCOUNTER, "ship": "Urraca", "turns": 1},
    ],
    "exo.simulate": [{"scene": exo.read_scene("debris"), "runs": 2, "turns": 2}],
    "exo.options": [{"state": ENCOUNTER, "who": "Leire"}],
    "exo.scenes": [{}],
    "exo.tables": [{"text": "check = { gd_points = 3 }"}],
}


def questions(samples):
    return [{"ask": ask} | fields for ask, each in samples.items() for fields in each]


def with_more(question, kind, name, values):
    """A question or an action, with more `dice` or `choices` on the list of that name."""
    lists = question.get(kind) or {}
    return question | {kind: lists | {name: [*lists.get(name, ()), *values]}}


def answers():
    """Each question's name with an answer to it. One with dice is rolled a few times, with its odds along the way."""
    for question in questions(WITHOUT_DICE):
        yield question["ask"], arbitro.ask(question, lang="en")
    for sample in questions(WITH_DICE):
        for seed in range(6):
            yield from ((sample["ask"], answer) for answer in _rolled(sample, random.Random(seed)))


def _rolled(question, rng):
    yield arbitro.ask(question | {"mode": "odds"}, lang="en")
    yield (answer := arbitro.ask(question, lang="en"))
    if needs := answer.get("needs"):
        if "choice" in needs:
            yield from _rolled(with_more(question, "choices", needs["choice"], [needs["best"]]), rng)
        else:
            faces = [rng.randint(1, needs["sides"]) for _ in range(needs["count"])]
            yield from _rolled(with_more(question, "dice", needs["roll"], faces), rng)
