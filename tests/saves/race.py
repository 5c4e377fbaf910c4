"""A tiny game that stands in for Kill Team, so that the store is tested apart from any real rules."""

from typing import Annotated, ClassVar

from arbitro.chance.rulings import played
from arbitro.chance.table import Choice, Procedure
from arbitro.chance.throws import Roll, die
from arbitro.core.answers import refuse
from arbitro.core.language import Text
from arbitro.core.rules import Rule
from arbitro.engine.actions import Action, Does
from arbitro.engine.play import Play, Sheet
from arbitro.engine.turns import Phase, Turn
from arbitro.inputs.fields import Name, parse_flag, whole
from arbitro.inputs.forms import Form, read
from arbitro.pictures import svg

YES, NO = Text("rulings.yes"), Text("rulings.no")
PACE = Roll("pace", "runner", "KT-1", YES)
DOUBLE = Choice("double", "runner", "KT-1", YES, {False: NO, True: YES})


class Track(Form):
    runner: Name = "Ana"
    at: Annotated[int, whole(0, 1_000_000)] = 0


class Walk(Action):
    paces: Annotated[int, whole(-1_000_000, 1_000_000)] = 1


class Run(Action):
    rolls: ClassVar = {"pace": 6}
    decisions: ClassVar = {"double": parse_flag}


def dash(table):
    paces = sum(table.roll(die(PACE, range(1, 7))) for _ in range(2))
    table.say("KT-1", Text("cli.rolled", faces=paces))
    return paces * 2 if table.choose(DOUBLE) else paces


def run(table, track, action):
    paces = played(table, Procedure(dash, lambda paces: {"paces": paces}, "KT-1"))
    return track.model_copy(update={"at": track.at + paces})


def walk(table, track, action):
    if action.paces < 0:
        refuse("KT-1", NO)
    table.say("KT-1", YES)
    table.report({"paces": action.paces})
    return track.model_copy(update={"at": track.at + action.paces})


def picture(track, lang):
    return svg.document(track.runner, 100, 10, [svg.tag("circle", id="runner", cx=track.at, cy=5, r=4)])


RACE = Play(
    state=Track,
    rules=[Rule("KT-1")],
    turn=Turn(phases=(Phase("race"),), is_over=lambda track: False),
    does={"walk": Does(Walk, walk), "run": Does(Run, run)},
    start=lambda setup, folder: read(Track, setup),
    titles="",
    sheets=lambda track: [Sheet(YES, [YES, NO], [(track.runner, track.at)])],
    picture=picture,
    ideas=lambda track, rng: [{"do": "walk"}],
)
