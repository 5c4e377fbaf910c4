"""The units in a Warhammer roster or catalogue."""

from collections.abc import Iterator

from arbitro.armies.files import ArmyFiles
from arbitro.cli.common import terminal
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.core import Text, in_words
from arbitro.games.whfb.armies.army import ListedUnit
from arbitro.games.whfb.armies.files import read_army
from arbitro.games.whfb.armies.stats import CHARACTERISTICS
from arbitro.games.whfb.armies.sums import save_of
from arbitro.games.whfb.rules.dice.parties import strength_each
from arbitro.games.whfb.state.troops import NO_SAVE, Champion, Fighter, Mount, Troop

_EQUIPMENT = ("shield", "barding")
_COMMAND = ("standard", "musician")


def show_army(files: ArmyFiles, name: str | None, *, as_json: bool) -> None:
    army = read_army(files)
    units = army.units if name is None else [army.listed(name, "MODEL")]
    if as_json:
        terminal.show_json(in_words(army.to_data(units), terminal.language()))
        return
    points = sum(each.points for each in units)
    say(Text("whfb-armies.title", name=army.name, count=len(units), points=points), style="bold underline")
    for unit in units:
        say()
        say(styled(unit.name, "bold"), Text("whfb-armies.size", count=unit.troop.models, points=unit.points))
        show_grid(_rows(unit, army.lengths))
    for note in army.notes:
        say(note, style="yellow")


def _rows(unit: ListedUnit, lengths: str) -> Iterator[list[object]]:
    troop = unit.troop
    move = Text("whfb.inches" if lengths == "in" else "whfb.centimetres", amount=troop.move)
    yield [_head("profile"), f"M {terminal.words(move)}  {_profile(troop)}"]
    yield [
        _head("size"),
        Text("whfb-armies.bulk", width=troop.base[0], depth=troop.base[1], strength=strength_each(troop)),
    ]
    yield from _kit(troop)
    command: list[object] = [Text(f"whfb.troop.{each}") for each in _COMMAND if getattr(troop, each)]
    if troop.champion:
        command.append(
            f"{terminal.words(troop.champion.name or Text('whfb.troop.champion'))} {_profile(troop.champion)}"
        )
    if command:
        yield [_head("command"), command]
    for hero in troop.heroes:
        yield [styled(hero.name, "bold"), _profile(hero)]
        yield from _kit(hero)
    for note in unit.notes:
        yield ["", styled(note, "dim")]


def _kit(fighter: Fighter) -> Iterator[list[object]]:
    worn = [*(fighter.weapons or [fighter.weapon]), fighter.missile, fighter.armour]
    gear = [Text(f"whfb.gear.{each}") for each in dict.fromkeys(worn) if each and each != "none"]
    yield [_head("equipment"), [*gear, *(Text(f"whfb.troop.{each}") for each in _EQUIPMENT if getattr(fighter, each))]]
    saves = [("save", save_of(fighter)), ("ward", fighter.ward or NO_SAVE)]
    for name, need in saves:
        if need < NO_SAVE:
            yield [styled(Text(f"whfb.troop.{name}"), "cyan"), f"{need}+"]
    if fighter.mount:
        yield [styled(Text("whfb.troop.mount"), "cyan"), f"{fighter.mount.name}  {_profile(fighter.mount)}"]
    rules = [name for name, value in fighter if value is True and name not in (*_EQUIPMENT, *_COMMAND)]
    if rules:
        yield [_head("applied", "green"), [Text(f"whfb.troop.{each}") for each in rules]]
    if fighter.unapplied:
        yield [_head("unapplied", "yellow"), list(fighter.unapplied)]


def _head(name: str, style: str = "cyan") -> object:
    return styled(Text(f"whfb-armies.row.{name}"), style)


def _profile(model: Fighter | Troop | Champion | Mount) -> str:
    values = ((name, getattr(model, name, None)) for name in CHARACTERISTICS)
    return "  ".join(
        f"{terminal.words(Text(f'whfb-armies.short.{name}'))} {value}" for name, value in values if value is not None
    )
