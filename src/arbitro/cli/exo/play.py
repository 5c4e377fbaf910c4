"""`arbitro exo play`: runs an encounter at the keyboard, saving each action as it is made."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from arbitro import referee
from arbitro.cli.common import answers, prompts, sitting, terminal
from arbitro.cli.common.options import Data
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.cli.exo import orders
from arbitro.core import Text, percent
from arbitro.games.exo.actions.summaries import describe
from arbitro.games.exo.state.words import deed_name, in_book_order
from arbitro.saves import Forbidden, SavedGame, SeatedGame
from arbitro.saves.library import ShipLibrary

# What anyone can do at any time would crowd the menu. `options` lists it.
_FOLDED = ("move", "seal", "check", "psi", "lifeboat")
# Where the position track and the ships are among a game's sheets.
_AT_A_GLANCE = slice(1, 3)

Game = TypeVar("Game", bound=SavedGame | SeatedGame)


def show_escape(answer: Mapping[str, Any]) -> None:
    if not answer["legal"]:
        answers.show_answer(answer, "exo")
        return
    answers.show_steps(answer["steps"])
    say()
    rows = [
        (Text("cli-exo.within", count=turns), *answers.chance_cells(each))
        for turns, each in enumerate(answer["by_turn"], 1)
    ]
    show_grid(rows, right=(2,))
    answers.show_assumed(answer)


class Session(ABC, Generic[Game]):
    """What the GM's keyboard and a seat's share."""

    def __init__(self, game: Game, cup: random.Random | None) -> None:
        self.game: Game = game
        self.cup, self.lang = cup, terminal.language()
        self.shown = game.show(lang=self.lang)
        self.menu: Sequence[Data] = ()
        # What has been printed already, so as not to repeat it after every line.
        self.glance: object = None
        self.menu_revision = -1

    def run(self, again: str) -> None:
        """`again` is what follows `--resume` to come back here."""
        say(self.shown["name"], style="bold underline")
        say(Text("cli-exo.started", id=self.game.id))
        self.show_status()
        sitting.keep_playing(self.step)
        say(Text("cli-exo.saved", id=again))

    def step(self) -> bool:
        """Takes one line, and says whether to go on."""
        self.refresh()
        if self.shown["waiting"] and "needs" in self.shown["waiting"]["answer"]:
            return self.settle(prompts.waiting_answer(self.shown))
        if self.menu_revision != self.shown["revision"]:
            self.show_turn()
        line = prompts.read_line(Text("cli-exo.prompt"))
        first, *rest = orders.split(line) or [""]
        word = orders.verb(first)
        if word in ("undo", "redo", "escape", "keep"):
            self.as_gm(word, rest)
        elif word in ("status", "options", "?"):
            self.look(word, rest)
        elif word != "quit" and line:
            return self.act(orders.read_order(line, self.menu, self.shown["state"]["phase"] == "declare"))
        elif not line and self.usual:
            return self.act(self.usual)
        else:
            return not (line or self.shown["state"]["ending"])
        return True

    def refresh(self) -> None:
        self.shown = self.game.show(lang=self.lang)

    @property
    @abstractmethod
    def usual(self) -> Data | None:
        """What Enter does."""

    @abstractmethod
    def as_gm(self, word: str, rest: Sequence[str]) -> None: ...

    @abstractmethod
    def options(self, who: str | None) -> Data: ...

    def act(self, action: Data) -> bool:
        return self.settle(self.game.do(action, revision=self.shown["revision"], lang=self.lang))

    def settle(self, answer: Data) -> bool:
        return sitting.settle(self.game, answer, self.cup)

    def look(self, word: str, rest: Sequence[str]) -> None:
        if word == "status":
            self.show_status()
        elif word == "?":
            terminal.say_lines(Text("cli-exo.commands"))
        elif (answer := self.options(" ".join(rest) or None))["legal"]:
            self.show_menu(answer["options"])
        else:
            answers.show_answer(answer, "exo")

    def show_status(self) -> None:
        self.glance = self.shown["sheets"][_AT_A_GLANCE]
        answers.show_sheets(self.shown["sheets"][1:])

    def show_turn(self) -> None:
        view, declaring = self.shown["view"], self.shown["state"]["phase"] == "declare"
        self.menu_revision = self.shown["revision"]
        if (glance := self.shown["sheets"][_AT_A_GLANCE]) != self.glance:
            self.glance = glance
            answers.show_sheets(glance)
        say()
        say(view["heading"], style="bold")
        if view["order"]:
            say(Text("cli-exo.order", order=[_slot(each) for each in view["order"]]), style="dim")
        if self.shown["waiting"]:
            self.menu = ()
            say(Text("cli-exo.waiting"), style="dim")
            return
        if view["next"]:
            say(Text("cli-exo.declares" if declaring else "cli-exo.acts", who=view["next"]), style="bold cyan")
        self.show_menu(_likely(view, declaring))
        listed = [each["deed"] for each in self.menu]
        if others := list(dict.fromkeys(each["deed"] for each in view["options"] if each["deed"] not in listed)):
            say(Text("cli-exo.also", deeds=[deed_name(deed) for deed in others]), style="dim")
        if view["last_turn"]:
            say(Text("cli-exo.repeat", what=view["last_turn"]["text"]), style="dim")
        if self.usual:
            say(Text("cli-exo.enter", action=_usual(self.usual)), style="dim")
        elif self.shown["state"]["ending"]:
            say(Text("cli-exo.leaves" if "seat" in self.shown else "cli-exo.over"), style="dim")
        elif not view["next"]:
            say(Text("cli-exo.waiting"), style="dim")

    def show_menu(self, options: Sequence[Data]) -> None:
        self.menu, several = options, self.shown["view"]["next"] is None
        rows = []
        for number, option in enumerate(options, 1):
            text = f"{option['action']['who']}: {option['text']}" if several else option["text"]
            rows.append([f"{number}.", text, *_figures(option)])
        show_grid(rows, right=(0, 2))
        answers.show_assumed({"assumed": in_book_order(rule for each in options for rule in each["assumed"])})


class GmSession(Session[SavedGame]):
    @property
    def usual(self) -> Data | None:
        view = self.shown["view"]
        usual: Data | None = {"do": "auto"} if view["next"] in view["automatic"] else view["usual"]
        return usual

    def act(self, action: Data) -> bool:
        if action.get("do") == "auto" or (self.shown["view"]["automatic"] and action.get("do") != "correct"):
            action = {"crew_seed": (self.cup or random).getrandbits(32)} | action
        return super().act(action)

    def as_gm(self, word: str, rest: Sequence[str]) -> None:
        if word == "keep":
            say(Text("cli-exo.kept", ships=ShipLibrary().keep(self.game, *orders.listed(" ".join(rest)))))
        elif word == "escape":
            names = dict(zip(("ship", "target"), (each for each in rest if not each.isdigit()), strict=False))
            show_escape(self.ask("exo.escape", turns=next((each for each in rest if each.isdigit()), None), **names))
        else:
            getattr(self.game, word)(revision=self.shown["revision"], lang=self.lang)
            say(self.game.log(limit=1, lang=self.lang)[0]["text"], style="yellow")

    def options(self, who: str | None) -> Data:
        return self.ask("exo.options", who=who)

    def ask(self, question: str, **fields: object) -> Data:
        return referee.ask({"ask": question, "state": self.shown["state"], **fields}, lang=self.lang)


class SeatSession(Session[SeatedGame]):
    """The others play elsewhere, so each prompt is preceded by what they were seen to do."""

    def refresh(self) -> None:
        seen = self.shown["revision"]
        super().refresh()
        for entry in self.game.log(after=seen, before=self.shown["revision"] + 1, lang=self.lang):
            say(entry["text"], style="bold")
            if "answer" in entry:
                answers.show_steps(entry["answer"]["steps"])
                answers.show_headlines(entry["answer"])
                answers.show_assumed(entry["answer"])

    def settle(self, answer: Data) -> bool:
        going_on = super().settle(answer)
        # What has just been printed is no news.
        super().refresh()
        return going_on

    @property
    def usual(self) -> Data | None:
        return None if self.shown["waiting"] else self.shown["view"]["usual"] or None

    def as_gm(self, word: str, rest: Sequence[str]) -> None:
        raise Forbidden("", Text("seats.gm_only"))

    def options(self, who: str | None) -> Data:
        return self.game.ask({"ask": "exo.options", "who": who}, lang=self.lang)


def _figures(option: Data) -> list[object]:
    """An option's chance, and what its check needs. A seat is not told the chance of an opposed check."""
    if not (check := option.get("check")):
        return []
    chance = option.get("chance")
    odds_of = [Text("exo.option.wins_a_level")] if chance and option["deed"] == "position" else []
    needed = Text("cli-exo.needed", limit=check["limit"], skill=check["skill"])
    return [
        styled(percent(Fraction(chance)), "bold") if chance else "",
        styled([*odds_of, needed, *(each["text"] for each in check["modifiers"])], "dim"),
    ]


def _likely(view: Data, declaring: bool) -> list[Data]:
    """The options for what was declared; or, to declare, the best option of each action."""
    if declared := [each["deed"] for each in view["order"] if each["who"] == view["next"] and each["deed"]]:
        return [each for each in view["options"] if each["deed"] in declared]
    if not declaring:
        return list(view["options"])
    best: dict[str, Data] = {}
    for option in view["options"]:
        if option["deed"] not in _FOLDED and not option.get("untrained"):
            rival = best.setdefault(option["deed"], option)
            best[option["deed"]] = max(rival, option, key=lambda each: Fraction(each.get("chance", 0)))
    return list(best.values())


def _slot(slot: Mapping[str, Any]) -> Text:
    about = [slot["moment"], *([deed_name(slot["deed"])] if slot["deed"] else [])]
    about += [Text("exo.note.extended")] if slot["extended"] else []
    return Text("exo.option.details", deed=slot["who"], details=about)


def _usual(action: Data) -> Text:
    if action["do"] == "declare" and action["actions"]:
        return Text("cli-exo.usual.declare", deeds=[deed_name(deed) for deed in action["actions"]])
    if action["do"] in ("auto", "begin", "declare", "pass", "end_turn", "end"):
        return Text(f"cli-exo.usual.{action['do'].replace('declare', 'pass')}")
    return describe(action)
