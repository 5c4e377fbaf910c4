"""The models in a Kill Team roster or catalogue."""

from collections.abc import Iterator

from arbitro.armies.files import ArmyFiles
from arbitro.cli.common import terminal
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.core import Text, in_words
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.armies.files import read_army
from arbitro.games.killteam.armies.wording import list_army, profile, weapon_line
from arbitro.games.killteam.rules.teams import specialism_name
from arbitro.games.killteam.state.datasheets import Carried, Model
from arbitro.games.killteam.state.profiles import Weapon


def show_army(files: ArmyFiles, name: str | None, *, as_json: bool) -> None:
    army = read_army(files)
    models = list(zip(army.labels(), army.models, strict=True))
    if name is not None:
        wanted = army.model(name, "MODEL")
        models = [next((label, model) for label, model in models if model is wanted)]
    if as_json:
        terminal.show_json(in_words(list_army(army, models), terminal.language()))
        return
    say(Text("cli-roster.title", name=army.name, count=len(models)), style="bold underline")
    for label, model in models:
        say()
        _show_model(label, model)
    if any(each.optional for _, model in models for each in model.carried):
        say()
        say(Text("cli-roster.optional"), style="dim")
    show_notes(army)


def show_notes(army: Army) -> None:
    for note in army.notes:
        say(note.text, style="yellow")


def _show_model(label: str, model: Model) -> None:
    renamed = model.datasheet and model.datasheet not in label
    say(styled(label, "bold"), *([styled(f"({model.datasheet})", "dim")] if renamed else []))
    say(" ", profile(model))
    if facts := " · ".join(map(terminal.words, _in_a_team(model))):
        say(" ", facts)
    weapons = {weapon.name: weapon for weapon in model.weapons}
    show_grid([_weapon_row(each, weapons.get(each.name)) for each in model.carried])
    show_grid(_abilities(model))


def _in_a_team(model: Model) -> Iterator[Text | str]:
    for field in ("move", "points", "max"):
        if value := getattr(model, field):
            yield Text(f"cli-teams.fact.{field}", value=value)
    if model.specialism:
        yield Text("cli-teams.specialist", specialism=specialism_name(model.specialism), level=model.level)
    if model.keywords:
        yield ", ".join(model.keywords)


def _weapon_row(carried: Carried, weapon: Weapon | None) -> list[object]:
    name = f"{carried.copies} × {carried.name}" if carried.copies > 1 else carried.name
    row: list[object] = [styled(name + "°" * carried.optional, "cyan"), f'{carried.range}"' if carried.range else ""]
    return [*row, weapon_line(weapon) if weapon else Text(f"cli-roster.{carried.trouble}")]


def _abilities(model: Model) -> Iterator[list[object]]:
    unapplied, conditional = model.all_unapplied(), model.conditional()
    groups = (
        ("applied", "green", [name for name in model.applied if name not in (*unapplied, *conditional)]),
        ("conditional", "cyan", conditional),
        ("partly", "yellow", [name for name in model.applied if name in unapplied]),
        ("unapplied", "yellow", [name for name in unapplied if name not in model.applied]),
        ("auras", "yellow", list(model.auras)),
        ("no_bearing", "dim", list(model.no_bearing)),
    )
    for group, colour, names in groups:
        if names:
            yield [styled(Text(f"cli-roster.{group}"), colour), names]
