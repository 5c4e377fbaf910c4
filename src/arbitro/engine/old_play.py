"""What every game offers so that it can be played, saved and undone by code that knows no game."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from arbitro.core.answers import Answer, Illegal
from arbitro.core.budget import allowing
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text
from arbitro.engine.actions import Action
from arbitro.engine.play import Sheet, _read_back
from arbitro.inputs.forms import field_name, read
from arbitro.inputs.names import pick, shown, unknown

S = TypeVar("S", bound=BaseModel)
R = TypeVar("R")


class Handler(NamedTuple, Generic[R]):
    """An action's form, and the rule that carries it out."""

    form: type[Action]
    rule: Callable[..., R]


def forms(handlers: Mapping[str, Handler[R]]) -> dict[str, type[Action]]:
    return {name: handler.form for name, handler in handlers.items()}


class Play(ABC, Generic[S]):
    """A game in progress is an immutable state, and a pure function from a state and an action to the next state.

    The state holds ids and numbers, never translated text, with the readings and tables in force. It must survive
    `model_dump(mode="json")` and `model_validate`, and must not grow with the number of actions.
    """

    state: type[S]
    actions: ClassVar[Mapping[str, type[Action]]]
    # Raised when a stored state would no longer validate; `upgrade` then brings old ones forward.
    version: ClassVar[int] = 1
    # The log names an action with the message `TITLES.NAME`, if there is one.
    titles: ClassVar[str] = ""

    @abstractmethod
    def start(self, setup: Mapping[str, Any], folder: Path | None) -> S:
        """The first state. `setup` has lost its `game` and `name`. It may name files only if `folder` is given."""

    @abstractmethod
    def apply(self, state: S, action: Any) -> tuple[S, Answer]:
        """The state after one of `actions`. Raises Illegal to refuse it."""

    @abstractmethod
    def sheets(self, state: S) -> Sequence[Sheet]:
        """The state for people: the terminal and the battle report show these."""

    @abstractmethod
    def suggest(self, state: S, rng: random.Random) -> dict[str, Any] | None:
        """A legal action picked at random, or None once the game is over. It shows that no game gets stuck."""

    def picture(self, state: S, lang: Lang) -> str | None:
        """The table as SVG, for games that have one."""
        return None

    def view(self, state: S) -> dict[str, Any]:
        """What follows from the state and a screen needs, such as who is next. It may hold Text."""
        return {}

    def upgrade(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """A state stored by an earlier `version`, as today's."""
        return stored

    def now(self, state: S) -> dict[str, Any]:
        return {}

    def read_action(self, data: object) -> Action:
        if not isinstance(data, dict):
            raise ArbitroError("", Text("rulings.not_a_form", value=shown(data)))
        name = next((value for key, value in data.items() if field_name(key) == "do"), None)
        if not isinstance(name, str):
            raise ArbitroError("do", unknown(name, self.actions))
        name = pick(field_name(name), {each: each for each in self.actions}, "do")
        return read(self.actions[name], data).model_copy(update={"do": name})

    def act(self, state: S, data: object) -> tuple[S, Answer]:
        """One action given as plain data. The state is unchanged if the action is illegal or needs dice.

        The next state can always be stored and opened: an action that would take it past a limit is an error.
        """
        try:
            with allowing():
                after, answer = self.apply(state, self.read_action(data))
        except Illegal as refusal:
            return state, refusal.answer
        return (_read_back(after, state) if answer.legal and answer.needs is None else state), answer

    def odds(self, state: S, data: object) -> Answer:
        """The odds of an action, given the dice that it has. One that needs no more dice gets its answer."""
        try:
            answer = self.apply(state, self.read_action(data).model_copy(update={"seed": None}))[1]
            return answer.outlook() if answer.outlook else answer
        except Illegal as refusal:
            return refusal.answer
