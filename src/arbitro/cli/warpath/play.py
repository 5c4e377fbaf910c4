"""`arbitro warpath play`: a saved game at the keyboard, one order a line: `shoot marines, grunts, 12, cover`."""

import random
from pathlib import Path

from arbitro.cli.common import answers, prompts, sitting, terminal
from arbitro.cli.common.options import Data, Given
from arbitro.cli.common.tabletop import point
from arbitro.cli.common.terminal import say
from arbitro.cli.game.actions import read_actions
from arbitro.cli.game.output import show_log
from arbitro.cli.warpath.dice import phrases
from arbitro.core import ArbitroError, Text
from arbitro.inputs import field_name, pick, shown, unknown
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import or_example
from arbitro.saves import SavedGame, Saves

# Each order in English and in Spanish, its action, and the fields that follow it without their names.
_ORDERS: list[tuple[str, str, Data, tuple[str, ...]]] = [
    ("halt", "alto", {}, ("unit",)),
    ("move", "mover", {}, ("unit", "distance")),
    ("double", "doblar", {"do": "move", "order": "double"}, ("unit", "distance")),
    ("charge", "cargar", {}, ("unit", "target", "distance")),
    ("shoot", "disparar", {}, ("unit", "target", "distance")),
    ("fight", "atacar", {}, ("unit", "target")),
    ("enter", "entrar", {}, ("unit", "building", "distance")),
    ("leave", "bajar", {}, ("unit",)),
    ("activate", "activar", {}, ("unit", "passed")),
    ("recover", "recuperar", {}, ("unit", "passed")),
    ("nerve", "moral", {}, ("unit", "result")),
    ("casualties", "bajas", {}, ("unit", "count")),
    ("turn", "turno", {"do": "end_turn"}, ()),
]
_OTHERS = {"odds": "probabilidades", "units": "unidades", "undo": "deshacer", "redo": "rehacer"}
_OTHERS |= {"help": "ayuda", "quit": "salir"}
_SPANISH = {english: spanish for english, spanish, *_ in _ORDERS} | _OTHERS
_MEANINGS = {word: english for english, spanish in _SPANISH.items() for word in (english, spanish)}
_SWITCHES = {"cover": "cobertura", "jump": "salto", "hindered": "entorpecida", "obstacle": "obstaculo"}


def sit_down(given: Given, setup: str | None) -> None:
    if bool(setup) == bool(given["resume"]):
        raise ArbitroError("SETUP", Text("cli-warpath-play.setup_or_resume"))
    cup = sitting.dice_cup(given["roll"], given["seed"])
    if setup:
        file = or_example(setup, "warpath", "setup.toml")
        game = Saves().new({**read_document(file), "game": "warpath"}, folder=Path(file).expanduser().parent)
    elif (game := Saves().open(given["resume"])).game != "warpath":
        raise ArbitroError("--resume", Text("cli-warpath-play.other_game"))
    Sitting(game, cup).run()


class Sitting:
    def __init__(self, game: SavedGame, cup: random.Random | None) -> None:
        self.game, self.cup, self.lang = game, cup, terminal.language()
        self.shown = game.show(lang=self.lang)

    def run(self) -> None:
        for notice in self.game.notices:
            say(notice.text, style="yellow")
        answers.show_sheets(self.shown["sheets"])
        say(Text("cli-warpath-play.started"))
        sitting.keep_playing(self.step)
        say(Text("cli-warpath-play.saved", id=self.game.id))

    def step(self) -> bool:
        """Takes one line, and says whether to go on."""
        self.shown = self.game.show(lang=self.lang)
        if self.shown["waiting"]:
            return sitting.settle(self.game, prompts.waiting_answer(self.shown), self.cup)
        line = prompts.read_line(Text("cli-warpath-play.prompt", turn=self.shown["state"]["turn"]))
        if line.startswith("{"):
            return all(self.do(action) for action in read_actions(line, "warpath"))
        word, rest = self.split(line or "help")
        if word == "odds":
            answers.show_answer(self.put(self.action(*self.split(rest)), odds=True), "warpath")
        elif word in ("undo", "redo"):
            revision = getattr(self.game, word)(lang=self.lang)["revision"]
            show_log(self.game.log(before=revision + 1, limit=1, lang=self.lang), steps=False)
        elif word == "units":
            answers.show_sheets(self.shown["sheets"])
        elif word == "help":
            terminal.say_lines(Text("cli-warpath-play.help", example="{do: correct, unit: Alfa, set: {speed: 6}}"))
        else:
            return word != "quit" and self.do(self.action(word, rest))
        return True

    def split(self, line: str) -> tuple[str, str]:
        word, _, rest = line.strip().partition(" ")
        if field_name(word) not in _MEANINGS:
            raise ArbitroError("", unknown(word, _SPANISH.values() if self.lang == "es" else _SPANISH))
        return _MEANINGS[field_name(word)], rest

    def action(self, word: str, rest: str) -> Data:
        orders = {english: ({"do": english} | action, list(fields)) for english, _, action, fields in _ORDERS}
        action, unnamed = pick(word, orders, "")
        for phrase in phrases(rest):
            name, equals, value = phrase.partition("=")
            switch = [each for each, spanish in _SWITCHES.items() if field_name(phrase) in (each, spanish)]
            if not (equals or switch or unnamed):
                raise ArbitroError("", Text("cli-warpath-play.too_much", value=shown(phrase)))
            if switch:
                action[switch[0]] = True
            else:
                field = field_name(name) if equals else unnamed.pop(0)
                action[field] = self.value(field, value.strip() if equals else phrase)
        return action

    def value(self, field: str, typed: str) -> object:
        """A part of a name is enough."""
        table = self.shown["state"]["table"]
        if field in ("unit", "target", "building"):
            names = [each["name"] for each in (*table["units"], *table["terrain"]) if each["name"]]
            return pick(typed, {name: name for name in names}, field, partial=True)
        return point(typed, field) if field == "to" else typed

    def put(self, action: Data, *, odds: bool = False) -> Data:
        """The answer to an action, once the players have measured what it needs."""
        send = self.game.odds if odds else self.game.do
        try:
            return send(action, lang=self.lang)
        except ArbitroError as error:
            if error.field != "distance" or "distance" in action:
                raise
            return send(action | {"distance": prompts.read_line(error.text)}, lang=self.lang)

    def do(self, action: Data) -> bool:
        return sitting.settle(self.game, self.put(action), self.cup)
