"""`arbitro exo`: space combat."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Annotated, Any

import typer

from arbitro import referee
from arbitro.cli.common import answers, prompts, terminal, usage
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.cli.exo import play as exo_play
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text, percent
from arbitro.games.exo.play import PLAY
from arbitro.games.exo.scenes import EXAMPLES, read_scene, read_tables
from arbitro.games.exo.simulation import FATES, SimulateQuestion
from arbitro.games.exo.simulation import simulate as run_simulation
from arbitro.games.exo.tables import commented_file
from arbitro.inputs.files import example, read_text
from arbitro.inputs.forms import field_name, read
from arbitro.inputs.names import pick
from arbitro.saves import Saves

app = usage.new_app()
Data = dict[str, Any]

# From a question's field to the argument or option that filled it.
_OPTIONS = {
    "skill": "SKILL",
    "weapon": "WEAPON",
    "target": "--from",
    "help": "--helped",
    "dice.check": "--dice",
    **{f"target.{name}": f"--{name}" for name in ("armour", "manoeuvre")},
    **{name: f"--{name}" for name in ("gd", "modifier", "situation", "distance", "location", "seed")},
    **{name: f"--{name}" for name in ("ship", "turns", "runs", "effort")},
}
# fmt: off
_SIDE_WORDS = {
    "maniobrabilidad": "manoeuvre", "defensiva": "defensive", "ofensiva": "offensive", "modificador": "modifier",
    "tira": "rolls",
}
# fmt: on


def _option(name: str, metavar: str) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=f"cli-exo.option.{name}")


def _flag(name: str) -> Any:
    return typer.Option(f"--{name}", help=f"cli-exo.option.{name}")


SceneFile = Annotated[str, typer.Argument(metavar="SCENE", help="cli-exo.option.scene")]
Skill = Annotated[str, typer.Argument(metavar="SKILL", help="cli-exo.option.skill")]
Pilot = Annotated[str, typer.Argument(help="cli-exo.option.side")]
Tables = Annotated[str | None, _option("tables", "FILE")]
Gd = Annotated[str | None, _option("gd", "N")]
Faces = Annotated[str | None, _option("dice", "4,8,8")]
Turns = Annotated[str | None, _option("turns", "N")]


def _scene(source: str, tables: str | None, readings: list[str] | None = None) -> Data:
    """The scene, with the command line's tables and readings over its own."""
    scene = read_scene(source)
    if tables:
        own, more = PLAY.start(scene, None).tables.to_data(), read_tables(tables)
        scene["tables"] = {name: own.get(name, {}) | more.get(name, {}) for name in own | more}
    if readings:
        scene["readings"] = usage.pairs(readings, "--reading")
    return scene


@contextmanager
def _as_typed() -> Iterator[None]:
    try:
        yield
    except ArbitroError as error:
        raise ArbitroError(_OPTIONS.get(error.field, error.field), error.text) from None


def _question(name: str, fields: Data, tables: str | None) -> Data:
    given = {field: value for field, value in fields.items() if value is not None}
    return {"ask": f"exo.{name}", **given} | ({"tables": read_tables(tables)} if tables else {})


def _answer_to(question: Data) -> Data:
    with _as_typed():
        return referee.ask(question, lang=terminal.language())


def _ask(name: str, fields: Data, tables: str | None = None) -> Data:
    return _answer_to(_question(name, fields, tables))


def _rule(name: str, fields: Data, dice: Data, seed: str | None, tables: str | None, as_json: bool) -> None:
    """Dice or a seed give a ruling, and without them come the odds."""
    mode = "resolve" if seed or any(dice.values()) else "odds"
    question = _question(name, fields | {"mode": mode, "dice": dice, "seed": seed}, tables)
    if as_json:
        terminal.show_json(_answer_to(question))
    elif mode == "resolve" and prompts.at_keyboard():
        answers.show_answer(prompts.play_out(_answer_to, question, "exo") | {"steps": []}, "exo")
    else:
        answer = _answer_to(question)
        answers.show_answer(answer, "exo")
        if "needs" in answer:
            say(Text("cli-exo.more_dice"), style="yellow")


@app.command(help="cli-exo.play", epilog="cli-exo.play.examples")
def play(
    scene: Annotated[str | None, typer.Argument(metavar="SCENE", help="cli-exo.option.scene")] = None,
    resume: Annotated[str | None, _option("resume", "ID")] = None,
    roll: Annotated[bool, _flag("roll")] = False,
    seed: Annotated[str | None, _option("seed", "N")] = None,
    tables: Tables = None,
    reading: usage.Readings = None,
) -> None:
    if (scene is None) == (resume is None):
        raise ArbitroError("SCENE", Text("cli-exo.scene_or_resume"))
    if resume and (tables or reading):
        raise ArbitroError("--tables" if tables else "--reading", Text("cli-exo.fixed_at_start"))
    dice = exo_play.dice_cup(roll, seed)
    if scene:
        setup = {key: value for key, value in _scene(scene, tables, reading).items() if field_name(key) != "game"}
        game = Saves().new({"game": "exo", **setup})
    else:
        game = Saves().open(str(resume))
    if game.game != "exo":
        raise ArbitroError("--resume", Text("cli-exo.not_exo"))
    exo_play.Session(game, dice).run()


@app.command(help="cli-exo.check", epilog="cli-exo.check.examples")
def check(
    skill: Skill,
    gd: Gd = None,
    modifier: Annotated[str | None, _option("modifier", "N")] = None,
    dice: Faces = None,
    seed: usage.Seed = None,
    tables: Tables = None,
    as_json: usage.AsJson = False,
) -> None:
    _rule("check", {"skill": skill, "gd": gd, "modifier": modifier}, {"check": dice}, seed, tables, as_json)


def _side(text: str) -> Data:
    """`18,manoeuvre=3,defensive` as fields."""
    skill, *more = text.split(",")
    fields = (each.partition("=") for each in more)
    return {"skill": skill} | {_SIDE_WORDS.get(field_name(name), name): value or True for name, _, value in fields}


def _add_opposed(name: str) -> None:
    @app.command(name=name, help=f"cli-exo.{name}", epilog=f"cli-exo.{name}.examples")
    def opposed(
        a: Pilot,
        b: Pilot,
        dice: usage.Dice = None,
        seed: usage.Seed = None,
        tables: Tables = None,
        as_json: usage.AsJson = False,
    ) -> None:
        _rule(name, {"a": _side(a), "b": _side(b)}, usage.pairs(dice, "--dice"), seed, tables, as_json)


_add_opposed("contest")
_add_opposed("position")


@app.command(help="cli-exo.shot", epilog="cli-exo.shot.examples")
def shot(
    skill: Skill,
    weapon: Annotated[str, typer.Argument(metavar="WEAPON", help="cli-exo.option.weapon")],
    armour: Annotated[str, _option("armour", "N")] = "0",
    manoeuvre: Annotated[str | None, _option("manoeuvre", "N")] = None,
    defensive: Annotated[bool, _flag("defensive")] = False,
    situation: Annotated[str | None, _option("situation", "WORD")] = None,
    distance: Annotated[str | None, _option("distance", "WORD")] = None,
    aimed: Annotated[bool, _flag("aimed")] = False,
    location: Annotated[str | None, _option("location", "WORD")] = None,
    helped: Annotated[str | None, _option("helped", "GD")] = None,
    gd: Gd = None,
    dice: Faces = None,
    seed: usage.Seed = None,
    tables: Tables = None,
    reading: usage.Readings = None,
    as_json: usage.AsJson = False,
) -> None:
    target = {"armour": armour, "manoeuvre": manoeuvre, "defensive": defensive}
    fields = {"skill": skill, "weapon": weapon, "target": target, "situation": situation, "distance": distance}
    more = {
        "aimed": aimed,
        "location": location,
        "help": helped,
        "gd": gd,
        "readings": usage.pairs(reading, "--reading"),
    }
    _rule("shot", fields | more, {"check": dice}, seed, tables, as_json)


@app.command(help="cli-exo.escape", epilog="cli-exo.escape.examples")
def escape(
    scene: SceneFile,
    ship: Annotated[str | None, _option("ship", "NAME")] = None,
    target: Annotated[str | None, _option("from", "NAME")] = None,
    turns: Turns = None,
    tables: Tables = None,
    effort: usage.Effort = None,
    as_json: usage.AsJson = False,
) -> None:
    state = PLAY.start(_scene(scene, tables), None)
    answer = _ask("escape", {"state": state, "ship": ship, "target": target, "turns": turns, "effort": effort})
    if as_json:
        terminal.show_json(answer)
    else:
        exo_play.show_escape(answer)


@app.command(help="cli-exo.simulate", epilog="cli-exo.simulate.examples")
def simulate(
    scene: SceneFile,
    runs: Annotated[str | None, _option("runs", "N")] = None,
    turns: Turns = None,
    seed: Annotated[str | None, typer.Option("--seed", metavar="N", help="cli-exo.simulate.seed")] = None,
    tables: Tables = None,
    reading: usage.Readings = None,
    effort: usage.Effort = None,
    as_json: usage.AsJson = False,
) -> None:
    fields = {"scene": _scene(scene, tables, reading), "runs": runs, "turns": turns, "seed": seed, "effort": effort}
    with _as_typed(), terminal.progress(Text("cli-exo.simulating")) as advance:
        answer = run_simulation(read(SimulateQuestion, fields), advance).to_data(terminal.language())
    if as_json:
        terminal.show_json(answer)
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


def _estimate(interval: Data, *, share: bool = True) -> Text:
    return Text(
        "cli-exo.estimate", **{key: percent(Fraction(each)) if share else float(each) for key, each in interval.items()}
    )


@app.command(help="cli-exo.tables", epilog="cli-exo.tables.examples")
def tables(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="cli-exo.tables.file")] = None,
    as_json: usage.AsJson = False,
) -> None:
    if as_json:
        terminal.show_json(_ask("tables", {}, file))
    elif file:
        answers.show_answer(_ask("tables", {}, file), "exo")
    else:
        print(commented_file(terminal.language()), end="")


@app.command(help="cli-exo.scenes", epilog="cli-exo.scenes.examples")
def scenes(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="cli-exo.scenes.name")] = None,
    as_json: usage.AsJson = False,
) -> None:
    if name and as_json:
        terminal.show_json(read_scene(example("exo", pick(name, EXAMPLES, "NAME"))))
    elif name:
        print(read_text(example("exo", pick(name, EXAMPLES, "NAME"))), end="")
    elif as_json:
        terminal.show_json(_ask("scenes", {}))
    else:
        show_grid([(styled(each["id"], "cyan"), each["about"]) for each in _ask("scenes", {})["scenes"]])
