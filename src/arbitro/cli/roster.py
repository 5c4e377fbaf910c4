"""`arbitro roster`: the models in a Kill Team roster or catalogue."""

from collections.abc import Iterator
from typing import Annotated

import typer

from arbitro.cli import terminal, usage
from arbitro.cli.terminal import say, show_grid, styled
from arbitro.games.killteam.armies.army import Army, Carried, Model
from arbitro.games.killteam.armies.files import load_army
from arbitro.games.killteam.armies.listing import list_army
from arbitro.games.killteam.profiles import Weapon
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.language import Text, in_words

app = usage.new_app()


@app.command(help="cli.command.roster", epilog="cli-roster.examples")
def roster(
    file: Annotated[str, typer.Argument(metavar="FILE", help="cli-roster.file")],
    name: Annotated[str | None, typer.Argument(metavar="MODEL", help="cli-roster.model")] = None,
    as_json: usage.AsJson = False,
) -> None:
    try:
        army = load_army(file)
        if name is not None:
            army = army.model_copy(update={"models": (army.model(name, "MODEL"),)})
    except ArbitroError as error:
        if as_json:
            terminal.show_json(error.to_data(terminal.language()))
        raise
    if as_json:
        terminal.show_json(in_words(list_army(army), terminal.language()))
        return
    say(Text("cli-roster.title", name=army.name, count=len(army.models)), style="bold underline")
    for label, model in zip(army.labels(), army.models, strict=True):
        say()
        _show_model(label, model)
    if any(each.optional for model in army.models for each in model.carried):
        say()
        say(Text("cli-roster.optional"), style="dim")
    show_notes(army)


def show_notes(army: Army) -> None:
    for note in army.notes:
        say(note.text, style="yellow")


def _show_model(label: str, model: Model) -> None:
    say(
        styled(label, "bold"),
        styled(f"({model.datasheet})" if model.datasheet and model.datasheet not in label else "", "dim"),
    )
    stats = Text(
        "cli-roster.stats",
        weapon_skill=_need(model.weapon_skill),
        ballistic_skill=_need(model.ballistic_skill),
        strength=model.strength or "-",
        toughness=model.toughness,
        wounds=model.wounds,
        attacks=str(model.attacks),
        leadership=model.leadership or "-",
        save=_need(model.save),
    )
    say(" ", stats, *([Text("cli-roster.invulnerable", need=model.invulnerable)] if model.invulnerable else []))
    weapons = {weapon.name: weapon for weapon in model.weapons}
    show_grid([_weapon_row(each, weapons.get(each.name)) for each in model.carried])
    show_grid(_abilities(model))


def _need(need: int | None) -> str:
    return f"{need}+" if need and need < 7 else "-"


def _weapon_row(carried: Carried, weapon: Weapon | None) -> list[object]:
    name = f"{carried.copies} × {carried.name}" if carried.copies > 1 else carried.name
    row: list[object] = [styled(name + "°" * carried.optional, "cyan"), f'{carried.range}"' if carried.range else ""]
    if weapon is None:
        return [*row, Text(f"cli-roster.{carried.trouble}")]
    data = weapon.model_dump(mode="json", include={"strength", "ap", "damage"})
    data["strength"] = (
        "*" if weapon.wounds_on else Text("cli-roster.user") if data["strength"] == "User" else data["strength"]
    )
    return [*row, weapon.type.text, Text("cli-roster.weapon", **data)]


def _abilities(model: Model) -> Iterator[list[object]]:
    unapplied = model.all_unapplied()
    groups = (
        ("applied", "green", [name for name in model.applied if name not in unapplied]),
        ("partly", "yellow", [name for name in model.applied if name in unapplied]),
        ("unapplied", "yellow", [name for name in unapplied if name not in model.applied]),
        ("auras", "yellow", list(model.auras)),
        ("no_bearing", "dim", list(model.no_bearing)),
    )
    for group, colour, names in groups:
        if names:
            yield [styled(Text(f"cli-roster.{group}"), colour), names]
