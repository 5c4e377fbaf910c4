"""Leads two players through a game, saving each action as it is made."""

import random
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from arbitro.cli.common import answers, prompts, sitting, terminal
from arbitro.cli.common.options import Data, Given, pairs
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.cli.game.output import show_log
from arbitro.cli.killteam.advice import advise_tactics
from arbitro.cli.killteam.play import lines
from arbitro.core import ArbitroError, Text, percent
from arbitro.games.killteam.state.datasheets import Model
from arbitro.inputs import field_name, pick, read
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import or_example
from arbitro.saves import SavedGame, Saves, StorageError

_HEADLINE = ("success", "out_of_action", "manifested")
# More models than this are listed by their labels alone.
_FEW = 5
_STATE = ("name", "wounds_left", "flesh_wounds")


def sit_down(given: Given, files: Sequence[str]) -> None:
    cup, fixed = sitting.dice_cup(given["roll"], given["seed"]), given.among(("name", "points", "readings"))
    if bool(files) == bool(given["resume"]) or (fixed and not files):
        raise ArbitroError("FILE", Text("cli-round.files_or_resume"))
    game = _started(given, files) if files else Saves().open(given["resume"])
    if game.game != "killteam":
        raise ArbitroError("--resume", Text("cli-round.other_game"))
    say(Text("cli-round.started", id=game.id))
    sitting.keep_playing(Guide(game, cup).step)
    say(Text("cli-round.saved", id=game.id))


def _started(given: Given, files: Sequence[str]) -> SavedGame:
    """From one setup, or from a roster for each team."""
    setup: Data = {"teams": [{"roster": file} for file in files]}
    folder = Path()
    if len(files) == 1:
        if Path(files[0]).suffix.lower() in (".ros", ".rosz"):
            raise ArbitroError("FILE", Text("cli-round.one_roster"))
        path = Path(or_example(files[0], "killteam", "setup.toml")).expanduser()
        setup, folder = {field_name(key): value for key, value in read_document(path).items()}, path.parent
    readings = pairs(given["readings"], "--reading")
    setup |= {"game": "killteam"} | given.among(("name", "points")) | ({"readings": readings} if readings else {})
    try:
        game = Saves().new(setup, folder=folder)
    except ArbitroError as error:
        raise error if len(files) > 1 or isinstance(error, StorageError) else error.in_file(files[0]) from None
    for rule, text in game.notices:
        terminal.show_notice(f"{rule} {terminal.words(text)}")
    return game


class Guide:
    def __init__(self, game: SavedGame, cup: random.Random | None) -> None:
        self.game, self.cup, self.lang = game, cup, terminal.language()
        # What has been printed already: the phase whose teams were listed, and the revision whose step was.
        self.listed: object = None
        self.guided: object = None
        self.look()

    def look(self) -> None:
        self.shown = self.game.show(lang=self.lang)
        self.view = self.shown["view"]
        self.labels = lines.Labels(self.view["teams"])

    def step(self) -> bool:
        """Takes one line, and says whether to go on."""
        self.look()
        if self.shown["waiting"]:
            return sitting.settle(self.game, prompts.waiting_answer(self.shown), self.cup)
        if self.listed != self.view["heading"]:
            self.show_teams()
        if self.guided != self.shown["revision"]:
            self.show_next()
        line, usual = prompts.read_line(Text("cli-round.prompt")), self.view["next"]["usual"]
        if not line:
            return bool(usual) and self.act(usual["action"])
        first, _, rest = line.partition(" ")
        if (word := lines.verb(first)) not in lines.COMMANDS:
            return self.act(self.action_in(line))
        if word in ("undo", "redo"):
            revision = getattr(self.game, word)(lang=self.lang)["revision"]
            show_log(self.game.log(before=revision + 1, limit=1, lang=self.lang), steps=False)
        elif word == "status":
            self.show_teams(weapons=True)
        elif word == "tactics":
            self.show_tactics(rest.strip())
        elif word == "odds":
            answers.show_answer(self.foreseen(self.action_in(rest.strip())), "killteam")
        elif word == "help":
            terminal.say_lines(Text("cli-round.commands"))
        return word != "quit"

    def action_in(self, line: str) -> Data:
        """It asks for the one distance that a rule needs, if the line has none."""
        action = lines.read_action(line, self.labels, self.view)
        do, situation = action.get("do"), action.get("situation", {})
        if line.startswith("{"):
            return action
        if do == "overwatch" and (charge := self.shown["state"]["charge"]):
            action.setdefault("targets", [charge["model"]])
        elif do in ("charge", "fall") and (field := "height" if do == "fall" else "distance") not in action:
            action[field] = prompts.read_line(Text(f"cli-round.ask.{do}")).rstrip('"″') or None
        elif do == "shoot" and action.get("targets") and not situation.keys() & {"distance", "long_range"}:
            distance = prompts.read_line(Text("cli-round.ask.shoot")).rstrip('"″') if self.has_ranges(action) else None
            action["situation"] = situation | {"distance": distance or None}
        return action

    def has_ranges(self, action: Data) -> bool:
        sheets = [each["datasheet"] for each in self.models() if each["name"] == action["attacker"]]
        return any(weapon.get("range") for sheet in sheets for weapon in sheet.get("weapons", ()))

    def models(self) -> list[Data]:
        """Each with what the state and the view say of it, and of its `team`."""
        teams = zip(self.shown["state"]["teams"], self.view["teams"], strict=True)
        return [
            seen | model | {"team": viewed | team}
            for team, viewed in teams
            for model, seen in zip(team["models"], viewed["models"], strict=True)
        ]

    def foreseen(self, action: Data) -> Data:
        return self.game.odds(action | {"reactions": False} if action.get("do") == "charge" else action, lang=self.lang)

    def act(self, action: Data) -> bool:
        odds = self.foreseen(action).get("odds", {}) if action.get("do") != "morale" else {}
        if field := next((each for each in _HEADLINE if each in odds), None):
            chance = percent(Fraction(odds[field].get("true", 0)))
            say(Text("cli.chance_of", what=answers.field_name(field, "killteam"), chance=chance), style="bold blue")
        return sitting.settle(
            self.game, self.game.do(action, revision=self.shown["revision"], lang=self.lang), self.cup
        )

    def show_teams(self, *, weapons: bool = False) -> None:
        self.listed = self.view["heading"]
        letters = {name: letter for letter, name in self.labels.teams.items()}
        say()
        say(self.view["heading"], style="bold underline")
        for team, viewed in zip(self.shown["state"]["teams"], self.view["teams"], strict=True):
            about = [
                Text("killteam-match.points", count=team["command_points"]),
                Text("killteam-round.victory_points", count=team["victory_points"]),
                *[Text("killteam-match.mark.broken")] * team["broken"],
                *(each["text"] for each in viewed["on"] if not each["model"]),
            ]
            say(styled(letters.get(team["name"], ""), "bold cyan"), styled(team["name"], "bold"), styled(about, "dim"))
            show_grid([self.row(each, weapons) for each in self.models() if each["team"]["name"] == team["name"]])

    def row(self, model: Data, weapons: bool) -> list[object]:
        flesh = [Text("cli-round.flesh_wounds", count=model["flesh_wounds"])] * bool(model["flesh_wounds"])
        row = [
            styled(self.labels.of(model["name"]), "cyan"),
            model["name"],
            f"{model['wounds_left']}/{model['datasheet']['wounds']}",
        ]
        return [*row, [*flesh, *model["marks"]], *[[each["text"] for each in model["weapons"]]] * weapons]

    def show_next(self) -> None:
        self.guided, step = self.shown["revision"], self.view["next"]
        say()
        say(step["text"], style="bold cyan")
        by_deeds: dict[tuple[str, ...], list[str]] = {}
        for name, deeds in step["models"].items():
            by_deeds.setdefault(tuple(deeds), []).append(self.called(name, briefly=len(step["models"]) > _FEW))
        show_grid([([Text(f"cli-round.verb.{deed}") for deed in deeds], models) for deeds, models in by_deeds.items()])
        self.show_offers(timely=True)
        self.show_switches(
            [each for each in self.models() if each["name"] in step["models"] or step["kind"] == "morale"]
        )
        say(
            Text("cli-round.enter", action=step["usual"]["text"]) if step["usual"] else Text("cli-round.over"),
            style="dim",
        )

    def called(self, model: str, *, briefly: bool = False) -> str:
        label = self.labels.of(model)
        return label if briefly and label else f"{label} {model}".strip()

    def show_switches(self, models: Sequence[Data]) -> None:
        team = self.view["next"]["team"]
        if names := {
            each["name"] for model in models if team in (None, model["team"]["name"]) for each in model["switches"]
        }:
            say(Text("cli-round.switches", names=sorted(names)), style="yellow")
        if self.view["next"]["kind"] == "psychic":
            deniers = {name: None for model in models for name in model["team"]["may_be_denied_by"]}
            powers = {power: None for model in models for power in model["powers"]}
            for said, listed in (
                ("deniers", [self.called(each) for each in deniers]),
                ("powers", list(powers)),
            ):
                if listed:
                    say(Text(f"cli-round.{said}", names=listed), style="yellow")

    def show_offers(self, *, timely: bool) -> None:
        rows = [
            (
                styled(Text("cli-round.use", number=number), "green"),
                offer["action"]["team"],
                [offer["text"], *[Text("killteam-match.points", count=offer["cost"])] * bool(offer["cost"])],
                " ".join(map(self.labels.of, offer["models"])),
                styled(offer["does"], "dim"),
            )
            for number, offer in enumerate(lines.offers_in(self.view), 1)
            if offer["timely"] or not timely
        ]
        show_grid(rows)
        if not (rows or timely):
            say(Text("cli-round.no_offers"))

    def show_tactics(self, attack: str) -> None:
        """Those that can be used now; or those for one attack, by what they add to it."""
        if not attack:
            self.show_offers(timely=False)
            return
        melee = self.shown["state"]["phase"] == "fight"
        action = lines.read_action(f"shoot {attack}", self.labels, self.view)
        models = {each["name"]: each for each in self.models()}
        attacker = pick(action.get("attacker", ""), models, "attacker", partial=True)
        target = pick(next(iter(action.get("targets", ())), ""), models, "target", partial=True)
        question = {
            "attacker": _as_it_stands(attacker, target),
            "target": _as_it_stands(target, attacker),
            "melee": melee,
            "weapons": [read(Model, attacker["datasheet"]).weapon(each) for each in action.get("weapons", ())],
            "situation": action.get("situation", {})
            | attacker["in_attack"]["attacking"]
            | target["in_attack"]["attacked"],
            "readings": self.shown["state"]["readings"],
        }
        for prefix, model in (("", attacker), ("target_", target)):
            question |= {
                f"{prefix}available": model["tactics"],
                f"{prefix}command_points": model["team"]["command_points"],
            }
        advise_tactics(Given(), question)


def _as_it_stands(model: Data, enemy: Data) -> Data:
    own, team = model["in_attack"], model["team"]
    fields: Data = model["datasheet"] | {field: model[field] for field in _STATE} | own["model"]
    using = own["using_against"].get(enemy["name"], fields["using"])
    return fields | {"using": using, "broken": team["broken"], "reroll": team["may_reroll"]}
