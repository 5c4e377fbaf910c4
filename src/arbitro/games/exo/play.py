"""An encounter as a saved game."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from arbitro.chance.playing import ChoiceNeeded, DiceNeeded, Playing
from arbitro.chance.settle import resolve
from arbitro.chance.table import Procedure, Table
from arbitro.core.answers import Answer, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text
from arbitro.engine.old_play import Play, forms
from arbitro.engine.play import Sheet
from arbitro.games.exo.actions.catalogue import ACTIONS, perform
from arbitro.games.exo.actions.corrections import correct
from arbitro.games.exo.actions.forms import Correct, ExoAction
from arbitro.games.exo.actions.turn import opened
from arbitro.games.exo.advice.ideas import ideas
from arbitro.games.exo.advice.levels import chosen_by_seed, with_prospects
from arbitro.games.exo.advice.preview import Foreseen, Preview
from arbitro.games.exo.questions.files import with_tables_read
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.scene import Scene
from arbitro.games.exo.state.words import in_book_order
from arbitro.games.exo.views import picture, status
from arbitro.games.exo.views.sheets import sheets
from arbitro.inputs.forms import read


class ExoPlay(Play[Encounter]):
    state = Encounter
    titles = "exo.deed"
    actions: ClassVar = forms(ACTIONS) | {"correct": Correct}

    def start(self, setup: Mapping[str, Any], folder: Path | None) -> Encounter:
        return opened(read(Scene, with_tables_read(setup, folder)).encounter(), Playing(telling=False)).close()

    def apply(self, state: Encounter, action: ExoAction) -> tuple[Encounter, Answer]:
        books: Books

        def rule(table: Table) -> tuple[Books, Any]:
            nonlocal books
            if isinstance(action, Correct):
                return opened(correct(Books(state, table), action), table), None
            books = Books(state, table)
            if isinstance(table, Playing) and action.seed is not None:
                table.decide = lambda _, choice: chosen_by_seed(books, choice)
            return books, perform(books, action)

        procedure = Procedure(rule, _result, "EX-1")
        outcome, answer = resolve(procedure, action)
        answer.assumed = in_book_order(answer.assumed)
        if outcome:
            return outcome[0].close(), answer
        if answer.needs and answer.needs.get("choice") == "shift":
            answer.needs, assumed = with_prospects(books, answer.needs)
            answer.assumed = in_book_order((*answer.assumed, *assumed))
        answer.outlook = partial(_outlook, state, action, answer)
        return state, answer

    def sheets(self, state: Encounter) -> Sequence[Sheet]:
        return sheets(Preview(state))

    def view(self, state: Encounter) -> dict[str, Any]:
        return status.view(Preview(state))

    def picture(self, state: Encounter, lang: Lang) -> str:
        return picture.draw(Preview(state), lang)

    def suggest(self, state: Encounter, rng: random.Random) -> dict[str, Any] | None:
        for action in () if state.ending else ideas(Preview(state), rng):
            seeded = {**action, "seed": rng.getrandbits(32)}
            with suppress(ArbitroError):
                if self.act(state, seeded)[1].legal:
                    return seeded
        return None


def _result(outcome: tuple[Books, Mapping[str, Any] | None]) -> dict[str, Any]:
    books, own = outcome
    person = turns.whose_turn(books)
    ending = {"ending": books.ending} if books.ending else {}
    return {**(own or {}), "turn": books.turn, "phase": books.phase, "next": person.name if person else None, **ending}


def _outlook(state: Encounter, action: ExoAction, waiting: Answer) -> Answer:
    """The odds of the check that an action is waiting for. Other dice and choices have none to give."""
    try:
        with suppress(DiceNeeded, ChoiceNeeded):
            perform(Preview(state, action.tray), action)
    except Foreseen as check:
        odds, assumed = check.odds()
        steps = [*waiting.steps, Step("EX-1", Text("exo.check.odds"))]
        return Answer(steps, odds=odds, assumed=in_book_order((*waiting.assumed, *assumed)))
    return waiting


PLAY = ExoPlay()
