"""A tiny game that stands in for Kill Team, so that the store is tested apart from any real rules."""

from typing import Annotated, ClassVar

from arbitro.chance.settle import Procedure, resolve
from arbitro.chance.table import Choice
from arbitro.chance.throws import Roll, die
from arbitro.core.answers import Answer, Illegal, Step
from arbitro.core.language import Text
from arbitro.engine.play import Action, Play, Sheet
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


def run(table):
    paces = sum(table.roll(die(PACE, range(1, 7))) for _ in range(2))
    table.say("KT-1", Text("cli.rolled", faces=paces))
    return paces * 2 if table.choose(DOUBLE) else paces


class Race(Play):
    state = Track
    actions: ClassVar = {"walk": Walk, "run": Run}

    def start(self, setup, folder):
        return read(Track, setup)

    def apply(self, state, action):
        if isinstance(action, Run):
            paces, answer = resolve(Procedure(run, lambda paces: {"paces": paces}, "KT-1"), action)
        elif action.paces < 0:
            raise Illegal(Step("KT-1", NO))
        else:
            paces, answer = action.paces, Answer([Step("KT-1", YES)], result={"paces": action.paces})
        return state.model_copy(update={"at": state.at + (paces or 0)}), answer

    def sheets(self, state):
        return [Sheet(YES, [YES, NO], [(state.runner, state.at)])]

    def picture(self, state, lang):
        return svg.document(state.runner, 100, 10, [svg.tag("circle", id="runner", cx=state.at, cy=5, r=4)])

    def suggest(self, state, rng):
        return {"do": "walk"}
