"""`arbitro dungeonsaga play`: a saved game at the keyboard, one model a line: `B E11 s1`."""

import random

import arbitro
from arbitro.cli.common import answers, prompts, sitting, terminal
from arbitro.cli.common.options import Data, Given
from arbitro.cli.common.terminal import say
from arbitro.cli.dungeonsaga import files, output
from arbitro.cli.game.actions import read_actions
from arbitro.cli.game.output import show_log
from arbitro.core import ArbitroError, Text
from arbitro.games.dungeonsaga.rules.grid import parse_square
from arbitro.inputs import fold, pick
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import or_example
from arbitro.saves import SavedGame, Saves


def _in_both(**spanish: str) -> dict[str, str]:
    return {word: english for english in spanish for word in (english, spanish[english])}


_COMMANDS = _in_both(
    end="fin", auto="auto", card="carta", map="mapa", undo="deshacer", redo="rehacer", help="ayuda", quit="salir"
)
_FACINGS = _in_both(north="norte", east="este", south="sur", west="oeste")
_DEEDS = _in_both(fight="luchar", shoot="disparar", cast="conjurar")


def sit_down(given: Given, setup: str | None) -> None:
    cup = sitting.dice_cup(given["roll"], given["seed"])
    if not given["resume"]:
        file = or_example(setup, "dungeonsaga", "setup.toml") if setup else files.OUR_QUEST
        game = Saves().new({**read_document(file), "game": "dungeonsaga"})
    elif setup:
        raise ArbitroError("SETUP", Text("cli-dungeonsaga.setup_or_resume"))
    elif (game := Saves().open(given["resume"])).game != "dungeonsaga":
        raise ArbitroError("--resume", Text("cli-dungeonsaga.other_game", id=game.id))
    Sitting(game, cup).run()


class Sitting:
    def __init__(self, game: SavedGame, cup: random.Random | None) -> None:
        self.game, self.cup, self.lang = game, cup, terminal.language()
        self.look()

    def look(self) -> None:
        self.shown = self.game.show(lang=self.lang)
        self.state, self.view = self.shown["state"], self.shown["view"]

    def run(self) -> None:
        self.show_all()
        say(Text("cli-dungeonsaga.started"))
        sitting.keep_playing(self.step)
        say(Text("cli-dungeonsaga.saved", id=self.game.id))

    def show_all(self) -> None:
        output.show_board(self.view["board"], {})
        answers.show_sheets(self.shown["sheets"])

    def step(self) -> bool:
        """Takes one line, and says whether to go on."""
        self.look()
        if self.shown["waiting"]:
            return sitting.settle(self.game, prompts.waiting_answer(self.shown), self.cup)
        ready = " ".join([] if self.view["winner"] else self.view["can_act"]) or "–"
        line = prompts.read_line(Text("cli-dungeonsaga.prompt", headline=self.view["headline"], ready=ready))
        if line.startswith("{"):
            return all(self.do(action) for action in read_actions(line, "dungeonsaga"))
        name, *words = line.replace(",", " ").split() or ["help"]
        match None if words else _COMMANDS.get(fold(name)):
            case None:
                action = self.order(self.mark(name), words)
                return not action or self.do(action)
            case "quit":
                return False
            case "help":
                terminal.say_lines(Text("cli-dungeonsaga.orders", example="{do: correct, models: {B: {wounds: 1}}}"))
            case "map":
                self.show_all()
            case "undo" | "redo" as word:
                revision = getattr(self.game, word)(lang=self.lang)["revision"]
                show_log(self.game.log(before=revision + 1, limit=1, lang=self.lang), steps=False)
            case "end" if self.state["automatic"]:
                return self.do(self.auto())
            case word:
                return self.do({"do": "end_turn" if word == "end" else word})
        return True

    def auto(self) -> Data:
        """The automatic Overlord rolls its own dice."""
        return {"do": "auto", "seed": (self.cup or random).getrandbits(32)}

    def do(self, action: Data) -> bool:
        """Plays an action and any interrupt that it brings about, and draws what they leave."""
        before = self.view["board"]
        if not sitting.settle(self.game, self.game.do(action, lang=self.lang), self.cup):
            return False
        self.look()
        if self.view["board"] == before and not self.state["interrupting"]:
            return True
        if self.state["interrupting"] and action["do"] != "auto":
            return self.do(self.auto())
        output.show_board(self.view["board"], {})
        return True

    def mark(self, typed: str) -> str:
        models = self.view["board"]["dungeon"]["models"]
        names = {each["name"]: mark for mark, each in models.items() if "name" in each}
        return typed if typed in models else pick(typed, names | {mark: mark for mark in models}, "", partial=True)

    def fields(self, mark: str, words: list[str]) -> Data:
        """What each word is: a facing, an action, a spell, a square, or else a target."""
        models, found = self.view["board"]["dungeon"]["models"], dict[str, str]()
        spells = {fold(each["name"]).split()[0]: each["name"] for each in models[mark].get("spells", ())}
        known = {"facing": _FACINGS, "action": _DEEDS, "spell": spells}
        for word in words:
            if field := next((field for field, meanings in known.items() if fold(word) in meanings), None):
                found[field] = known[field][fold(word)]
            elif word not in models and word[-1].isdigit() and (word[0].isupper() or fold(word) not in models):
                found["to"] = str(parse_square(word))
            else:
                found["target"] = self.mark(word)
        return found

    def order(self, mark: str, words: list[str]) -> Data | None:
        """The action that a line asks for. With only a model, there is none, and its advice is shown."""
        given, who = self.fields(mark, words), {"model": mark}
        if self.view["board"]["models"][mark]["status"] == "bones":
            return {"do": "raise"} | who | given
        advice = self.advice(mark)
        if not given:
            output.show_advice(advice)
            return None
        for door in advice.get("doors", ()):
            if door["at"] == given.get("to") and not door["side"]:
                walk = {"to": door["to"]} if door["to"] != self.view["board"]["models"][mark]["at"] else {}
                return {"do": "open", "at": door["at"]} | who | walk
        if "target" in given:
            given = self.best(mark, given, advice) | given
        if mark in self.view["can_interrupt"]:
            return {"do": "interrupt"} | who | given
        deed = given.pop("action", "cast" if "spell" in given else "fight" if "target" in given else "move")
        return {"do": deed} | who | given

    def advice(self, mark: str) -> Data:
        rules = {name: self.state[name] for name in ("kinds", "readings", "tables")}
        asked = {"ask": "dungeonsaga.advice", "lang": self.lang, "model": mark, "moved": mark == self.state["active"]}
        return arbitro.ask(asked | self.view["board"]["dungeon"] | rules | self.view["left"].get(mark, {}))

    def best(self, mark: str, given: Data, advice: Data) -> Data:
        """The rest of an attack: the best that fits what was typed, without a free strike if that can be."""
        fitting = [
            each
            for each in (option | {"to": option["at"]} for option in advice.get("options", ()))
            if all(each[field] == value for field, value in given.items() if field != "facing")
        ]
        if not fitting:
            return {}
        best = min(fitting, key=lambda each: bool(each["free_strikes"]))
        walk = () if mark == self.state["active"] else ("to", "facing")
        return {field: best[field] for field in ("action", "spell", *walk) if best[field]}
