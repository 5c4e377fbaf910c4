"""An encounter as a saved game."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from arbitro.chance.playing import ChoiceNeeded, DiceNeeded, Playing
from arbitro.chance.settle import Procedure, resolve
from arbitro.chance.table import Table
from arbitro.games.exo import picture, policy, status, turns
from arbitro.games.exo.actions import Correct, ExoAction
from arbitro.games.exo.books import Books
from arbitro.games.exo.corrections import correct
from arbitro.games.exo.deeds import ACTIONS, perform
from arbitro.games.exo.encounter import Encounter, Scene
from arbitro.games.exo.options import candidates
from arbitro.games.exo.preview import Foreseen, Preview
from arbitro.games.exo.prospects import with_shot_odds
from arbitro.games.exo.scenes import with_tables_read
from arbitro.games.exo.upkeep import follow_up
from arbitro.games.exo.words import in_book_order
from arbitro.games.play import Play, Sheet, forms
from arbitro.rulings.answers import Answer, Step
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.forms import read
from arbitro.rulings.language import Lang, Text


def _settled(state: Encounter, table: Table) -> Books:
    books = Books(state, table)
    follow_up(books)
    return books


class ExoPlay(Play[Encounter]):
    state = Encounter
    titles = "exo.deed"
    actions: ClassVar = forms(ACTIONS) | {"correct": Correct}

    def start(self, setup: Mapping[str, Any], folder: Path | None) -> Encounter:
        return _settled(read(Scene, with_tables_read(setup, folder)).encounter(), Playing(telling=False)).close()

    def apply(self, state: Encounter, action: ExoAction) -> tuple[Encounter, Answer]:
        books = Books(state, Playing())

        def rule(table: Table) -> tuple[Books, Any]:
            nonlocal books
            if isinstance(action, Correct):
                return _settled(correct(Books(state, table), action), table), None
            books = Books(state, table)
            return books, perform(books, action)

        procedure = Procedure(rule, _result, "EX-1")
        outcome, answer = resolve(procedure, action)
        answer.assumed = in_book_order(answer.assumed)
        if outcome:
            return outcome[0].close(), answer
        if answer.needs and "options" in answer.needs:
            # The options come in the order that suits the ship's goal.
            answer.needs = {**answer.needs, "best": answer.needs["options"][0]["value"]}
        if answer.needs and answer.needs.get("choice") == "shift":
            answer.needs, assumed = with_shot_odds(books, answer.needs)
            answer.assumed = in_book_order((*answer.assumed, *assumed))
        answer.outlook = partial(_outlook, state, action, answer)
        return state, answer

    def sheets(self, state: Encounter) -> Sequence[Sheet]:
        return status.sheets(Preview(state))

    def view(self, state: Encounter) -> dict[str, Any]:
        return status.view(Preview(state))

    def picture(self, state: Encounter, lang: Lang) -> str:
        return picture.draw(Preview(state), lang)

    def suggest(self, state: Encounter, rng: random.Random) -> dict[str, Any] | None:
        for action in () if state.ending else _ideas(Preview(state), rng):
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


def _ideas(books: Books, rng: random.Random) -> Iterator[dict[str, Any]]:
    """Actions at random, some of them illegal. The last ones always let the turn go on."""
    person = turns.whose_turn(books)
    if person is None or rng.random() < 0.1:
        standing = [each for each in books.crew.values() if each.standing]
        person = rng.choice(standing) if standing and rng.random() < 0.5 else None
    if person and rng.random() < 0.6:
        by_deed: dict[str, list[dict[str, Any]]] = {}
        for action in candidates(books, person):
            by_deed.setdefault(action["do"], []).append(action | {"who": person.name})
        deeds = rng.sample(list(by_deed), len(by_deed))
        if books.phase == "declare":
            bold: list[dict[str, Any]] = [{"defensive": True}, {"offensive": rng.randint(1, 2)}, {"actions": deeds[:2]}]
            yield {"do": "declare", "who": person.name, **rng.choice(bold)}
            yield {"do": "declare", "who": person.name, "actions": deeds[:1]}
        elif rng.random() < 0.1:
            yield {"do": "delay", "who": person.name}
        for deed in (*books.plan(person).pending, *deeds[:4]):
            for action in rng.sample(by_deed[deed], min(3, len(by_deed[deed]))) if deed in by_deed else ():
                yield action | {field: rng.randint(0, 9) for field in ("damage", "points") if field in action}
    yield {
        field: list(value) if isinstance(value, tuple) else value for field, value in policy.next_action(books).items()
    }
    yield {"do": "pass"}


PLAY = ExoPlay()
