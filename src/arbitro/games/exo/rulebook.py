"""Exo's rule book and questions."""

from arbitro.core import Reading, Rule
from arbitro.engine import Game

RULES = (
    Rule("EX-1", "base", {"points": "stand_in"}),
    Rule("EX-2", "base", {"triples": "reading", "ladder": "reading"}, readings=(Reading("low_grades", (False, True)),)),
    Rule("EX-3", "base", {"ties": "reading", "no_roll": "sourced", "never_wins": "reading"}),
    Rule("EX-4", notes={"end": "reading"}),
    Rule("EX-5", notes={"one_scale": "reading"}),
    Rule("EX-6", "stand_in"),
    Rule("EX-7", notes={"levels": "reading"}),
    Rule("EX-8", notes={"fixed": "base"}),
    Rule("EX-9", notes={"undeclared": "reading"}),
    Rule("EX-10"),
    Rule("EX-11"),
    Rule("EX-12", notes={"one": "reading"}),
    Rule("EX-13", notes={"pairs": "reading", "anew": "reading"}),
    Rule("EX-14", notes={"dice": "reading", "prow": "reading"}),
    Rule("EX-15", notes={"both": "reading", "neither": "reading", "length": "reading"}),
    Rule("EX-16", notes={"failure": "reading"}),
    Rule("EX-17", notes={"failure": "reading", "cutting": "reading"}),
    Rule("EX-18", notes={"lost": "reading"}),
    Rule("EX-19", notes={"half": "reading", "synergy": "stand_in", "short": "reading"}),
    Rule("EX-20", notes={"table": "stand_in", "near": "reading"}),
    Rule("EX-21", notes={"next_turn": "reading"}),
    Rule("EX-22"),
    Rule("EX-23", notes={"doors": "reading"}),
    Rule("EX-24", notes={"fifteen": "reading", "cleared": "reading", "items": "reading", "seats": "reading"}),
    Rule("EX-25", notes={"pace": "reading"}),
    Rule("EX-26", notes={"effects": "stand_in"}),
    Rule("EX-27", notes={"breakdowns": "reading", "stopped": "reading", "holding": "reading"}),
    Rule("EX-28", notes={"shots": "reading"}),
    Rule("EX-29", notes={"gunners": "reading"}),
    Rule("EX-30", "stand_in"),
    Rule("EX-31", readings=(Reading("spill", (True, False)),)),
    Rule("EX-32", notes={"table": "stand_in", "crippled": "reading", "weapon": "reading"}),
    Rule("EX-33", notes={"types": "stand_in", "torso": "base", "limbs": "stand_in", "down": "reading"}),
    Rule("EX-34", notes={"lifeboats": "reading"}),
)

GAME = Game(
    "exo",
    RULES,
    {
        "check": "questions.rolls:check",
        "contest": "questions.rolls:contest",
        "position": "questions.rolls:position",
        "shot": "questions.rolls:shot",
        "escape": "questions.escape:escape",
        "simulate": "questions.simulation:SIMULATE",
        "options": "questions.options:answer",
        "scenes": "questions.files:scenes",
        "tables": "questions.files:tables",
    },
)
