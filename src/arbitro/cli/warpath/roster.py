"""The units in a Warpath roster or catalogue."""

from collections.abc import Iterator

from arbitro.armies.files import ArmyFiles
from arbitro.cli.common import terminal
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.core import Text, in_words
from arbitro.games.warpath.armies.files import read_army
from arbitro.games.warpath.state.troops import MeleeWeapon, Troop, Weapon
from arbitro.inputs import Form

_PROFILE = ("speed", "hit", "attacks", "defence", "nerve", "crushing", "capacity")


def show_army(files: ArmyFiles, name: str | None, *, as_json: bool) -> None:
    army = read_army(files)
    units = army.units if name is None else [army.listed(name, "MODEL")]
    if as_json:
        terminal.show_json(in_words(army.to_data(units), terminal.language()))
        return
    say(Text("warpath-armies.title", name=army.name, count=len(units)), style="bold underline")
    for unit in units:
        say()
        say(styled(unit.name, "bold"), Text("warpath-armies.size", count=unit.troop.models, points=unit.points))
        show_grid([*_rows(unit.troop), *(["", styled(note, "dim")] for note in unit.notes)])
    for note in army.notes:
        say(note, style="yellow")


def _rows(troop: Troop) -> Iterator[list[object]]:
    figures = _figures(troop, *_PROFILE, *["tough"] * (troop.tough > 1))
    yield [styled(Text(f"warpath.value.{troop.kind}"), "cyan"), [*figures, *_rules(troop.rules)]]
    for weapon in troop.weapons:
        yield [_carried(weapon), [*_figures(weapon, "fire", "range", "piercing", "blast"), *_rules(weapon.rules)]]
    for blade in troop.melee:
        yield [_carried(blade), [*_figures(blade, "extra", "crushing"), *_rules(("vicious",) * blade.vicious)]]
    if troop.unapplied:
        yield [styled(Text("warpath.field.unapplied"), "yellow"), list(troop.unapplied)]


def _figures(form: Form, *fields: str) -> list[str]:
    values = form.model_dump(mode="json")
    named = [(Text(f"warpath.field.{field}"), values[field]) for field in fields if values[field]]
    return [f"{terminal.words(name)} {terminal.words(value)}" for name, value in named]


def _rules(rules: tuple[str, ...]) -> list[Text]:
    return [Text(f"warpath.value.{rule}") for rule in rules]


def _carried(weapon: Weapon | MeleeWeapon) -> object:
    if weapon.models == 0:
        return styled(f"{weapon.name} ({terminal.words(Text('warpath-armies.option'))})", "dim")
    return f"{weapon.name} ×{weapon.models}" if weapon.models else weapon.name
