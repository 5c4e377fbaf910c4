"""How any game is played, so that it can be saved, undone and shown by code that knows no game."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from arbitro.chance import Table
from arbitro.chance.rulings import rule_on
from arbitro.core import Answer, ArbitroError, Illegal, Lang, Rule, Step, Text
from arbitro.core.budget import USUAL_SECONDS, allowing
from arbitro.engine.actions import Action, Does
from arbitro.engine.seats import Seating
from arbitro.engine.turns import Turn
from arbitro.inputs import field_name, pick, read, shown, unknown

S = TypeVar("S", bound=BaseModel)


class Sheet(NamedTuple):
    """A table about a game's state. A cell is anything that a message can hold."""

    title: Text
    columns: Sequence[Text]
    rows: Sequence[Sequence[object]]


def columns(prefix: str, *names: str) -> list[Text]:
    """A sheet's headings, from the messages `PREFIX.NAME`."""
    return [Text(f"{prefix}.{name}") for name in names]


def no_picture(*_: object) -> None:
    return None


@dataclass(kw_only=True)
class Play(Generic[S]):
    """A game in progress is an immutable state, and each action is a rule from one state to the next.

    The state holds ids and numbers, never translated text, with the readings and tables in force. It must survive
    `model_dump(mode="json")` and `model_validate`, and must not grow with the number of actions.
    """

    state: type[S]
    rules: Sequence[Rule]
    turn: Turn[S]
    does: Mapping[str, Does[S]]
    # The first state, from a setup without its `game` and `name`. It may name files only if it has a folder.
    start: Callable[[Mapping[str, Any], Path | None], S]
    # The same with notices about the setup, in a game that has any.
    begin: Callable[[Mapping[str, Any], Path | None], tuple[S, Sequence[Step]]] | None = None
    # The form that `start` reads, if it is not the state's own. The default screen is drawn from it.
    setup: type[BaseModel] | None = None
    # The log names an action with the message `TITLES.NAME`.
    titles: str
    # The state for people, and what else a screen needs of it, which may hold Text. The picture is SVG.
    sheets: Callable[[S], Sequence[Sheet]]
    view: Callable[[S], dict[str, Any]] = lambda _: {}
    picture: Callable[[S, Lang], str | None] = no_picture
    # Actions picked at random, of which at least one is legal while the game lasts.
    ideas: Callable[[S, random.Random], Iterable[dict[str, Any]]]
    # For a game in which players see only part of the state.
    seating: Seating[S] | None = None
    # The work budget of an action.
    seconds: float = USUAL_SECONDS
    # Raised when a stored state would no longer validate; `upgrade` then brings one of an earlier version forward.
    version: int = 1
    upgrade: Callable[[dict[str, Any], int], dict[str, Any]] = lambda stored, _: stored

    @cached_property
    def actions(self) -> Mapping[str, type[Action]]:
        return {name: kind.form for name, kind in self.does.items()}

    def now(self, state: S) -> dict[str, Any]:
        """Who acts, what can be done and by whom, and whether the game is over."""
        phase, over = self.turn.phase(state), self.turn.is_over(state)
        can: dict[str, list[str]] = {}
        for name, kind in self.does.items():
            if name == "correct" or (not over and (not kind.phases or phase in kind.phases)):
                by = list(kind.by(state)) if kind.by else []
                if by or not kind.by:
                    can[name] = by
        return {"phase": phase, "who": None if over else self.turn.who_acts(state), "can": can, "over": over}

    def read_action(self, data: object) -> Action:
        if not isinstance(data, dict):
            raise ArbitroError("", Text("rulings.not_a_form", value=shown(data)))
        name = next((value for key, value in data.items() if field_name(key) == "do"), None)
        if not isinstance(name, str):
            raise ArbitroError("do", unknown(name, self.does))
        name = pick(field_name(name), {each: each for each in self.does}, "do")
        return read(self.does[name].form, data).model_copy(update={"do": name})

    def rule(self, table: Table, state: S, action: Action) -> S:
        """Any action, on any table."""
        kind, turn = self.does[action.do], self.turn
        if turn.out_of_phase and kind.phases and action.keeps_to_its_phase and turn.phase(state) not in kind.phases:
            state = turn.out_of_phase(table, state, action.do)
        return kind.rule(table, state, action)

    def act(self, state: S, data: object) -> tuple[S, Answer]:
        """One action given as plain data. The state is unchanged if the action is illegal or needs dice.

        The next state can always be stored and opened: an action that would take it past a limit is an error.
        """
        after, answer = self._answer(state, self.read_action(data))
        return state if after is None else _read_back(after, state), answer

    def odds(self, state: S, data: object) -> Answer:
        """The odds of an action, given the dice that it has. One that needs no more dice gets its answer."""
        return self._answer(state, self.read_action(data).model_copy(update={"seed": None}), odds=True)[1]

    def suggest(self, state: S, rng: random.Random) -> dict[str, Any] | None:
        """A legal action picked at random, or None once the game is over. It shows that no game gets stuck."""
        for idea in () if self.turn.is_over(state) else self.ideas(state, rng):
            seeded: dict[str, Any] = idea | {"seed": rng.getrandbits(32)} if self.does[idea["do"]].form.rolls else idea
            with suppress(ArbitroError):
                if self.act(state, seeded)[1].legal:
                    return seeded
        return None

    def _answer(self, state: S, action: Action, *, odds: bool = False) -> tuple[S | None, Answer]:
        try:
            with allowing(self.seconds * action.effort):
                after, answer = rule_on(partial(self.rule, state=state, action=action), action, self.rules[0].id)
                answer = answer.outlook() if odds and answer.outlook else answer
        except Illegal as refusal:
            return None, refusal.answer
        answer.assumed = [rule.id for rule in self.rules if rule.id in answer.assumed]
        return after, answer


def _read_back(after: S, before: S) -> S:
    """A state as it would be opened once stored. The records that it shares with the one before are already sound."""
    data: dict[str, Any] = {}
    for field in type(after).model_fields:
        new, old = getattr(after, field), getattr(before, field)
        if new is old and isinstance(new, BaseModel):
            data[field] = new
        elif new and isinstance(new, tuple) and isinstance(new[0], BaseModel):
            shared = set(map(id, old or ()))
            data[field] = [each if id(each) in shared else each.model_dump(mode="json") for each in new]
        else:
            data |= after.model_dump(mode="json", include={field})
    try:
        return read(type(after), data)
    except ArbitroError as error:
        raise ArbitroError(error.within("state").field, Text("games.past_a_limit", why=error.text)) from None
