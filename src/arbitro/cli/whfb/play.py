"""`arbitro whfb play`: leads two players through a battle at the keyboard, saving each action as it is made."""

import random
from collections.abc import Sequence
from pathlib import Path

from arbitro.cli.common import answers, prompts, sitting, terminal
from arbitro.cli.common.options import Data, Given, pairs
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.cli.game.actions import read_actions
from arbitro.cli.game.output import show_log
from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.armies.system import EXAMPLES
from arbitro.inputs import fold, unknown
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import is_example, or_example
from arbitro.saves import SavedGame, Saves, StorageError

# What can be typed at any time, in English and in Spanish.
_WORDS = {
    "units": "unidades",
    "odds": "probabilidades",
    "quick": "rápida",
    "wounds": "heridas",
    "casualties": "bajas",
    "join": "unir",
    "undo": "deshacer",
    "redo": "rehacer",
    "help": "ayuda",
    "quit": "salir",
}
_MEANINGS = {word: word for word in _WORDS} | {fold(spanish): word for word, spanish in _WORDS.items()}


def sit_down(given: Given, files: Sequence[str]) -> None:
    if bool(files) == bool(given["resume"]):
        raise ArbitroError("FILE", Text("cli-whfb.play.files_or_resume"))
    cup = sitting.dice_cup(given["roll"], given["seed"])
    if files:
        game = _new_game(given, files)
    elif fixed := given.among(("name", "units", "readings")):
        raise ArbitroError(f"--{next(iter(fixed)).replace('readings', 'reading')}", Text("cli-whfb.play.fixed"))
    elif (game := Saves().open(given["resume"])).game != "whfb":
        raise ArbitroError("--resume", Text("cli-whfb.play.other_game"))
    Sitting(game, cup).run()


def _new_game(given: Given, files: Sequence[str]) -> SavedGame:
    """From one setup, or from a roster for each side."""
    setup: Data = {"armies": [{"roster": file} for file in files]}
    folder = Path()
    if len(files) == 1:
        if files[0] in EXAMPLES or Path(files[0]).suffix.lower() in (".ros", ".rosz"):
            raise ArbitroError("FILE", Text("cli-whfb.play.one_army"))
        file = or_example(files[0], "whfb", "armies.toml")
        setup, folder = dict(read_document(file)), Path(file).expanduser().parent
    readings = {"readings": pairs(given["readings"], "--reading")} if given["readings"] else {}
    try:
        return Saves().new({**setup, "game": "whfb", **readings, **given.among(("name", "units"))}, folder=folder)
    except ArbitroError as error:
        own_file = len(files) == 1 and not is_example(files[0]) and not isinstance(error, StorageError)
        raise error.in_file(files[0]) if own_file else error from None


class Sitting:
    def __init__(self, game: SavedGame, cup: random.Random | None) -> None:
        self.game, self.cup, self.lang = game, cup, terminal.language()
        self.shown = game.show(lang=self.lang)
        # The turn whose units were last listed, and the revision whose menu was.
        self.listed: tuple[object, object] = None, None

    @property
    def menu(self) -> list[Data]:
        guide = self.shown["view"]["guide"]
        return [*guide["offers"], *filter(None, [guide["onward"]])]

    @property
    def usual(self) -> Data | None:
        """What Enter does: the only way to meet a duty, or else going on."""
        guide = self.shown["view"]["guide"]
        offer: Data | None = guide["offers"][0] if guide["binding"] else guide["onward"]
        return offer if not guide["binding"] or len(guide["offers"]) == 1 else None

    def run(self) -> None:
        say(self.shown["name"], style="bold underline")
        say(Text("cli-whfb.play.started", id=self.game.id))
        sitting.keep_playing(self.step)
        say(Text("cli-whfb.play.saved", id=self.game.id))

    def step(self) -> bool:
        """Takes one line, and says whether to go on."""
        self.shown = self.game.show(lang=self.lang)
        if self.shown["waiting"]:
            return sitting.settle(self.game, prompts.waiting_answer(self.shown), self.cup)
        self.show_menu()
        line = prompts.read_line(Text("cli-whfb.play.prompt"))
        if line.startswith("{"):
            return all(self.do(action) for action in read_actions(line, "whfb"))
        word, _, rest = line.partition(" ")
        if not word or word.isdecimal():
            return self.take(self.offer(word), rest)
        if not (meaning := _MEANINGS.get(fold(word))):
            raise ArbitroError("", unknown(word, _WORDS.values() if self.lang == "es" else _WORDS))
        return meaning != "quit" and self.obey(meaning, rest.strip())

    def show_menu(self) -> None:
        view, (turn, revision) = self.shown["view"], self.listed
        self.listed = view["heading"], self.shown["revision"]
        if turn != view["heading"]:
            answers.show_sheets(self.shown["sheets"][:1])
        if revision == self.shown["revision"]:
            return
        say()
        say(styled(view["phase"], "bold"), styled(view["guide"]["rule"], "cyan"), view["guide"]["text"])
        enter = styled(Text("cli-whfb.play.enter"), "dim")
        show_grid(
            [(f"{at}.", each["title"], enter if each == self.usual else "") for at, each in enumerate(self.menu, 1)]
        )

    def offer(self, number: str) -> Data:
        offer = {str(at): each for at, each in enumerate(self.menu, 1)}.get(number) if number else self.usual
        if not offer:
            raise ArbitroError(
                "", Text("cli-whfb.play.pick_one" if self.menu else "cli-whfb.play.over", most=len(self.menu))
            )
        return offer

    def take(self, offer: Data, rest: str) -> bool:
        """A move's orders may follow its number."""
        action = offer["action"]
        if offer["lacks"] == "wounds":
            return self.do(action | {"target": self.ask("target"), "wounds": self.ask("wounds")})
        if action["do"] == "move" and (rest or offer["lacks"]):
            first, _, others = (orders := rest or self.ask("orders")).partition(" ")
            marches = fold(first.rstrip(",;:")) in ("march", "marchar", "marcha")
            return self.do(action | ({"march": True, "orders": others} if marches else {"orders": orders}))
        return self.do(action)

    def obey(self, word: str, rest: str) -> bool:
        if word == "casualties":
            return self.do({"do": word, "unit": self.ask("unit"), "count": self.ask("count")})
        if word == "join":
            return self.do({"do": word, "unit": self.ask("character"), "host": self.ask("host")})
        if word in ("quick", "wounds"):
            if not self.combatants(action := self.offer(rest)["action"]):
                raise ArbitroError("", Text("cli-whfb.play.not_a_combat"))
            return self.do(action | {"brief": True}) if word == "quick" else self.enter_wounds(action)
        if word in ("undo", "redo"):
            revision = getattr(self.game, word)(lang=self.lang)["revision"]
            show_log(self.game.log(before=revision + 1, limit=1, lang=self.lang), steps=False)
        elif word == "odds":
            self.show_odds(self.offer(rest)["action"])
        elif word == "units":
            answers.show_sheets(self.shown["sheets"][:1])
        else:
            example = f"{{do: correct, unit: {terminal.placeholders('UNIT')}, set: {{high_ground: true}}}}"
            terminal.say_lines(Text("cli-whfb.play.help", fields="{do: ...}", example=example))
        return True

    def combatants(self, action: Data) -> list[Data]:
        combats: list[list[Data]] = self.shown["view"]["combats"] if action["do"] == "fight" else []
        return next((each for each in combats if each[0]["unit"] == action["unit"]), [])

    def enter_wounds(self, action: Data) -> bool:
        """A combat whose blows the players have rolled by themselves."""
        units = [each["unit"] for each in self.combatants(action)]
        stances = [{"unit": unit, "suffered": self.ask("suffered", unit=unit) or 0} for unit in units]
        return self.do(action | {"stances": stances})

    def show_odds(self, action: Data) -> None:
        """Whatever must be said before the dice is asked, and not kept."""
        choices: dict[str, list[object]] = {}
        while "choice" in (answer := self.game.odds(action | {"choices": choices}, lang=self.lang)).get("needs", ()):
            for name, chosen in prompts.ask_for(answer["needs"], "whfb")["choices"].items():
                choices.setdefault(name, []).extend(chosen)
        if "odds" in answer or not answer["legal"]:
            answers.show_answer(answer, "whfb")
        else:
            say(Text("cli-whfb.play.no_odds"), style="yellow")

    def ask(self, what: str, **values: str) -> str:
        return prompts.read_line(Text(f"cli-whfb.play.ask.{what}", **values))

    def do(self, action: Data) -> bool:
        return sitting.settle(self.game, self.game.do(action, lang=self.lang), self.cup)
