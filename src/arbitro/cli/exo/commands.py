"""`arbitro exo`: space combat."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from typing import Annotated

from arbitro.cli.common import answers, asking, prompts, terminal
from arbitro.cli.common.options import DICE, EFFORT, JSON, READINGS, SEED, Commands, Data, Given, pairs
from arbitro.cli.common.sitting import dice_cup
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.cli.exo import library
from arbitro.cli.exo.play import GmSession, SeatSession, show_escape
from arbitro.core import ArbitroError, Text, percent
from arbitro.games.exo.play import PLAY
from arbitro.games.exo.questions.files import EXAMPLES, read_scene, read_tables
from arbitro.games.exo.questions.simulation import FATES, SimulateQuestion
from arbitro.games.exo.questions.simulation import simulate as run_simulation
from arbitro.games.exo.state.tables import commented_file
from arbitro.games.exo.state.words import named
from arbitro.inputs import field_name, pick, read
from arbitro.inputs.files import example, read_text
from arbitro.saves import Saves
from arbitro.saves.library import ShipLibrary

app = Commands("cli-exo")
app.add_typer(library.app, name="library", help="cli-library.about")

# From a question's field to the argument or option that filled it.
_OPTIONS = {
    "skill": "SKILL",
    "weapon": "WEAPON",
    "target": "--from",
    "help": "--helped",
    "dice.check": "--dice",
    **{f"target.{name}": f"--{name}" for name in ("armour", "manoeuvre")},
    **{name: f"--{name}" for name in ("gd", "modifier", "situation", "distance", "location", "seed")},
    **{name: f"--{name}" for name in ("ship", "turns", "runs", "effort", "seat")},
}
# fmt: off
_SIDE_WORDS = {
    "maniobrabilidad": "manoeuvre", "defensiva": "defensive", "ofensiva": "offensive", "modificador": "modifier",
    "tira": "rolls",
}
# fmt: on

SceneFile = Annotated[str, app.argument("SCENE", "option.scene")]
Skill = Annotated[str, app.argument("SKILL", "option.skill")]
TABLES = app.values(tables="FILE")
BRING = app.lists(bring="SHIP")
RULING = SEED | TABLES | JSON
FACES: Data = {"faces": Annotated[str | None, app.option("dice", "4,8,8")]}
TARGET = app.values("armour", "manoeuvre") | app.switches("defensive")
SHOT = app.values("gd", situation="WORD", distance="WORD", location="WORD") | app.switches("aimed")


def _typed_as(field: str) -> str:
    return _OPTIONS.get(field, field)


def _scene(given: Given) -> Data:
    """The scene, with the command line's ships, tables and readings over its own."""
    scene = read_scene(given["scene"], ShipLibrary().ships(*given["bring"]) if given["bring"] else ())
    if given["tables"]:
        own, more = PLAY.start(scene, None).tables.to_data(), read_tables(given["tables"])
        scene["tables"] = {name: own.get(name, {}) | more.get(name, {}) for name in own | more}
    if given["readings"]:
        scene["readings"] = pairs(given["readings"], "--reading")
    return scene


def _tables(file: str | None) -> Data:
    return {"tables": read_tables(file)} if file else {}


def _rule(given: Given, name: str, fields: Data) -> None:
    """Dice or a seed give a ruling, and without them come the odds."""
    question = {"ask": f"exo.{name}", **fields, **given.common(), **_tables(given["tables"])}
    question["mode"] = "resolve" if given["seed"] or any(question.get("dice", {}).values()) else "odds"
    if answer := asking.settle(given, question, _typed_as, prompt=prompts.at_keyboard()):
        answers.show_answer(answer, "exo")
        if "needs" in answer:
            say(Text("cli-exo.more_dice"), style="yellow")


@app.add(app.values("seed", resume="ID", seat="SIDE"), app.switches("roll"), BRING, TABLES, READINGS)
def play(given: Given, scene: Annotated[str | None, app.argument("SCENE", "option.scene")] = None) -> None:
    if (scene is None) == (given["resume"] is None):
        raise ArbitroError("SCENE", Text("cli-exo.scene_or_resume"))
    for name, option in {"tables": "--tables", "readings": "--reading", "bring": "--bring"}.items():
        if given["resume"] and given[name]:
            raise ArbitroError(option, Text("cli-exo.fixed_at_start"))
    if scene and given["seat"] is not None:
        raise ArbitroError("--seat", Text("cli-exo.seat_needs_game"))
    dice = dice_cup(given["roll"], given["seed"])
    if scene:
        setup = {key: value for key, value in _scene(given).items() if field_name(key) != "game"}
        game = Saves().new({"game": "exo", **setup})
    else:
        game = Saves().open(str(given["resume"]))
    if game.game != "exo":
        raise ArbitroError("--resume", Text("cli-exo.not_exo"))
    if given["seat"] is None:
        GmSession(game, dice).run(game.id)
        return
    with asking.naming(_typed_as):
        seated = game.seat(given["seat"])
    SeatSession(seated, dice).run(f"{game.id} --seat {shlex.quote(seated.seat.name)}")


@app.add(app.values("gd", "modifier"), FACES, RULING)
def check(given: Given, skill: Skill) -> None:
    _rule(given, "check", given.among(("skill", "gd", "modifier")) | {"dice": {"check": given["faces"]}})


def _side(text: str) -> Data:
    """`18,manoeuvre=3,defensive` as fields."""
    skill, *more = text.split(",")
    fields = (each.partition("=") for each in more)
    return {"skill": skill} | {_SIDE_WORDS.get(field_name(name), name): value or True for name, _, value in fields}


def _opposed(
    name: str,
    given: Given,
    a: Annotated[str, app.argument("A", "option.side")],
    b: Annotated[str, app.argument("B", "option.side")],
) -> None:
    _rule(given, name, {"a": _side(a), "b": _side(b)})


for _name in ("contest", "position"):
    app.add(DICE, RULING, name=_name)(partial(_opposed, _name))


@app.add(TARGET, SHOT, app.values(helped="GD"), FACES, READINGS, RULING)
def shot(given: Given, skill: Skill, weapon: Annotated[str, app.argument("WEAPON", "option.weapon")]) -> None:
    fields = {"target": {"armour": 0} | given.among(TARGET), "help": given["helped"], "dice": {"check": given["faces"]}}
    _rule(given, "shot", given.among(("skill", "weapon", *SHOT)) | fields)


@app.add(app.values("turns", ship="NAME"), BRING, TABLES, EFFORT, JSON)
def escape(given: Given, scene: SceneFile, target: Annotated[str | None, app.option("from", "NAME")] = None) -> None:
    question = {"ask": "exo.escape", "state": PLAY.start(_scene(given), None)}
    answer = asking.ask(given, question | given.among(("ship", "target", "turns", "effort")), _typed_as)
    if not given.printed(answer):
        show_escape(answer)


@app.add(app.values("runs", "turns"), BRING, TABLES, READINGS, EFFORT, JSON)
def simulate(
    given: Given, scene: SceneFile, seed: Annotated[str | None, app.option("seed", about="simulate.seed")] = None
) -> None:
    fields = {"scene": _scene(given), **given.among(("runs", "turns", "seed", "effort"))}
    with asking.naming(_typed_as), _watching() as watch:
        answer = run_simulation(read(SimulateQuestion, fields), watch=watch).to_data(terminal.language())
    if given.printed(answer):
        return
    answers.show_steps(answer["steps"])
    say()
    say(Text("cli-exo.mean_turns", turns=_estimate(answer["result"]["turns"], share=False)))
    say()
    rows = []
    for ship in answer["result"]["ships"]:
        for at, field in enumerate((*FATES, "casualties")):
            estimate = _estimate(ship[field], share=field in FATES)
            rows.append(["" if at else ship["name"], Text(f"exo.field.{field}"), estimate])
    say(Text("cli-exo.fates"), style="bold")
    show_grid(rows)
    answers.show_assumed(answer)


@contextmanager
def _watching() -> Iterator[Callable[[Data, int], None] | None]:
    """Shows the estimates so far on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.live import Live

    def watch(result: Data, runs: int) -> None:
        lines = [Text("cli-exo.so_far", done=result["runs"], runs=runs)]
        for outcome, each in result["outcomes"].items():
            lines.append(Text("cli-exo.so_far.outcome", outcome=named(outcome), estimate=_estimate(each)))
        live.update(styled("").join(styled(line).append("\n") for line in lines), refresh=True)

    errors = Console(stderr=True)
    if not errors.is_terminal:
        yield None
        return
    with Live(styled(Text("cli-exo.simulating")), console=errors, transient=True, auto_refresh=False) as live:
        yield watch


def _estimate(interval: Data, *, share: bool = True) -> Text:
    return Text(
        "cli-exo.estimate", **{key: percent(Fraction(each)) if share else float(each) for key, each in interval.items()}
    )


@app.add(JSON)
def tables(given: Given, file: Annotated[str | None, app.argument("FILE", "tables.file")] = None) -> None:
    if not (file or given["json"]):
        print(commented_file(terminal.language()), end="")
    elif not given.printed(answer := asking.ask(given, {"ask": "exo.tables", **_tables(file)})):
        answers.show_answer(answer, "exo")


@app.add(JSON)
def scenes(given: Given, name: Annotated[str | None, app.argument("NAME", "scenes.name")] = None) -> None:
    if name:
        file = example("exo", pick(name, EXAMPLES, "NAME"))
        if not given.printed(read_scene(file)):
            print(read_text(file), end="")
    elif not given.printed(answer := asking.ask(given, {"ask": "exo.scenes"})):
        show_grid([(styled(each["id"], "cyan"), each["about"]) for each in answer["scenes"]])
