"""The list of games, from which the questions, the schemas and the rule book all come."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, update_wrapper
from importlib import import_module
from typing import Any, Generic, TypeVar

from arbitro.core import Answer, Illegal, Rule, Text
from arbitro.core.budget import USUAL_SECONDS, allowing
from arbitro.engine.play import Play
from arbitro.inputs import Question

NAMES = ("killteam", "dungeonsaga", "whfb", "warpath", "exo")

Q = TypeVar("Q", bound=Question)


class Ask(Generic[Q]):
    """A kind of question: its form, and the function that answers it or raises Illegal.

    Calling it answers within a budget of so many `seconds` of work, for each unit of the question's `effort`.
    """

    def __init__(self, form: type[Q], answer: Callable[[Q], Answer], seconds: float = USUAL_SECONDS) -> None:
        self.form, self.answer, self.seconds = form, answer, seconds
        update_wrapper(self, answer)

    def __call__(self, question: Q) -> Answer:
        with allowing(self.seconds * getattr(question, "effort", 1)):
            return self.answer(question)

    def or_refusal(self, question: Q) -> Answer:
        """The same, with a refusal as an answer like any other."""
        try:
            return self(question)
        except Illegal as refusal:
            return refusal.answer


def asks(form: type[Q], seconds: float = USUAL_SECONDS) -> Callable[[Callable[[Q], Answer]], Ask[Q]]:
    """Makes a function the answer to a kind of question."""
    return lambda answer: Ask(form, answer, seconds)


@dataclass(frozen=True)
class Game:
    """Questions and play are named as `module:attribute` within the game's folder, and imported on first use."""

    name: str
    rules: tuple[Rule, ...]
    questions: Mapping[str, str]

    @property
    def title(self) -> Text:
        return Text(f"{self.name}-rules.title")

    def question(self, name: str) -> Ask[Any]:
        ask: Ask[Any] = _load(self.name, self.questions[name])
        return ask

    @property
    def play(self) -> Play[Any]:
        play: Play[Any] = _load(self.name, "play:PLAY")
        return play


@cache
def _load(game: str, place: str) -> Any:
    module, _, attribute = place.partition(":")
    return getattr(import_module(f"arbitro.games.{game}.{module}"), attribute)


def game(name: str) -> Game:
    """One of `NAMES`."""
    found: Game = _load(name, "rulebook:GAME")
    return found
