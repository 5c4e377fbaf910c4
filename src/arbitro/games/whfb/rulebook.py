"""The rule book and the questions."""

from arbitro.core import Reading, Rule
from arbitro.engine import Game

WHEEL = Reading("wheel", ("arc", "chord"), ("arco", "cuerda"))
LONG_BASES = Reading("long_bases", ("centre", "back"), ("centro", "detrás"))
CHARGE_WHEEL = Reading("charge_wheel", ("anywhere", "start"), ("cualquiera", "inicio"))

RULES = (
    Rule("WH-1", readings=(Reading("round_down", (False, True)),)),
    Rule("WH-2"),
    Rule("WH-3", notes={"incomplete": "base", "position": "reading"}, readings=(LONG_BASES,)),
    Rule("WH-4", notes={"others": "reading", "lance": "base"}),
    Rule("WH-5", notes={"position": "base", "frontage": "reading", "ground": "base"}),
    Rule("WH-6", notes={"centre": "reading"}),
    Rule("WH-7", notes={"cost": "base", "limit": "reading"}, readings=(WHEEL,)),
    Rule("WH-8", notes={"allowance": "base", "distance": "reading", "exceptions": "base", "cavalry": "base"}),
    Rule("WH-9", notes={"frontage": "base"}),
    Rule("WH-10", notes={"others": "reading"}),
    Rule(
        "WH-11", "base", notes={"passing": "reading", "ground": "reading", "obstacles": "reading", "cavalry": "reading"}
    ),
    Rule("WH-12", "base", notes={"order": "reading", "stupidity": "reading"}),
    Rule("WH-13", "base", notes={"sight": "reading", "cover": "reading"}),
    Rule("WH-14", "base", notes={"area": "reading"}),
    Rule(
        "WH-15",
        "base",
        notes=dict.fromkeys(("cheapest", "aligning", "incomplete", "sharing", "loose"), "reading"),
        readings=(CHARGE_WHEEL,),
    ),
    Rule("WH-16", "base", notes={"flight": "reading", "pursuit": "reading"}),
    Rule("WH-17", "base", notes={"quarry": "reading"}),
    Rule("WH-18", "base", notes={"formation": "reading"}),
    Rule("WH-19", "base", notes=dict.fromkeys(("limit", "bolts", "loose"), "reading")),
    Rule("WH-20", "base"),
    Rule("WH-21", "base", notes={"poison": "reading", "fire": "reading"}),
    Rule("WH-22", "base", notes={"beyond": "reading"}),
    Rule("WH-23", "base", notes=dict.fromkeys(("mounts", "casualties", "contact"), "reading")),
    Rule("WH-24", "base", notes={"table": "reading"}),
    Rule("WH-25", "base"),
    Rule("WH-26", "base", notes={"standards": "reading"}),
    Rule("WH-27", "base", notes={"fear": "reading", "undead": "reading"}),
    Rule("WH-28", "base", notes={"quarter": "reading"}),
    Rule("WH-29", "base", notes={"causers": "reading", "characters": "reading"}),
    Rule("WH-30", "base", notes={"mounts": "reading"}),
    Rule("WH-31", "base", notes={"places": "reading"}),
    Rule("WH-32", "base", notes=dict.fromkeys(("turning", "skirmishers", "chariots"), "reading")),
)

GAME = Game(
    "whfb",
    RULES,
    {
        "move": "questions.movement:check_move",
        "plan": "questions.movement:plan_move",
        "compare": "questions.movement:compare_ways",
        "reach": "questions.movement:map_reach",
        "table": "questions.movement:check_table",
        "charge": "questions.charges:check_charge",
        "shoot": "questions.dice:shoot",
        "fight": "questions.dice:fight",
        "combat": "questions.dice:fight_several",
        "test": "questions.dice:take_test",
        "pursuit": "questions.dice:pursue",
        "rounds": "questions.advice:over_rounds",
        "response": "questions.advice:choose_response",
        "weapon": "questions.advice:choose_weapon",
        "frontage": "questions.advice:choose_frontage",
        "convert": "questions.lengths:convert",
    },
)
