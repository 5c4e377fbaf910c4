"""Every weapon of one army against every model of another: the chance of taking it out of action."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BeforeValidator

from arbitro.chance import within_budget
from arbitro.core import ArbitroError, Illegal, Text, TooMuchWork, refuse
from arbitro.core.budget import allowing
from arbitro.games.killteam.advice.aspects import Targets
from arbitro.games.killteam.advice.cells import Cells
from arbitro.games.killteam.advice.loadouts import used_at_once
from arbitro.games.killteam.advice.outlook import Analysis
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.rules.attacks.engagement import Engagement
from arbitro.games.killteam.rules.conditions import Heeded, as_heeded, in_brief
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.declarations import Attack
from arbitro.games.killteam.state.profiles import Attacker, Situation, Target, Weapon, weapon_name
from arbitro.inputs import Flag, read

# For each unit of effort: the cells of a matrix, and the work budget.
MOST_CELLS = 40_000
_SECONDS = 8
_NAMELESS: dict[str, Any] = {"name": None, "unapplied": ()}

T = TypeVar("T", bound=Hashable)
Progress = Callable[[int, int], None]
# Those who carry one row's weapon, each with its label.
Bearers = Sequence[tuple[str, Model, Weapon]]


def _army(value: Any) -> Any:
    return {"name": "?", "models": value} if isinstance(value, list | tuple) else value


AnyArmy = Annotated[Army, BeforeValidator(_army, json_schema_input_type=Army | list[Model])]


class MatrixQuestion(Analysis):
    """An army may be a plain list of models. `melee` keeps to melee weapons or to ranged ones."""

    attackers: AnyArmy
    targets: AnyArmy
    situation: Situation = Situation.model_construct()
    melee: Flag | None = None
    picture: Flag = False
    csv: Flag = False


class Row(NamedTuple):
    bearer: str
    attack: Attack

    @property
    def weapon(self) -> Weapon:
        return self.attack.weapons[0]

    @property
    def title(self) -> str | Text:
        name, copies = weapon_name(self.weapon), len(self.attack.weapons)
        return Text("killteam-analysis.copies", count=copies, weapon=name) if copies > 1 else name

    @property
    def unapplied(self) -> list[str]:
        return list(dict.fromkeys((*self.attack.attacker.unapplied, *self.weapon.unapplied)))


class Column(NamedTuple):
    name: str
    model: Model

    @property
    def unapplied(self) -> list[str]:
        return [*self.model.unapplied, *self.model.auras]


class Matrix(NamedTuple):
    """`left_out` names the weapons that have no odds, or that cannot be used in this situation."""

    rows: Sequence[Row]
    columns: Sequence[Column]
    cells: Sequence[Sequence[Fraction]]
    left_out: Sequence[str | Text]

    @property
    def unapplied(self) -> list[str]:
        names = [name for row in self.rows for name in row.unapplied]
        return list(dict.fromkeys([*names, *(name for column in self.columns for name in column.unapplied)]))


def _shown(army: Army, alike: Callable[[Model], Sequence[T]]) -> Iterator[tuple[str, Model, T]]:
    """What `alike` gives for each model, once among namesakes. A label has a number only where they differ."""
    seen: dict[tuple[str, T], tuple[str, Model]] = {}
    for title, label, model in zip(army.titles(), army.labels(), army.models, strict=True):
        for each in alike(model):
            seen.setdefault((title, each), (label, model))
    versions: dict[str, set[str]] = {}
    for (name, _), (label, _) in seen.items():
        versions.setdefault(name, set()).add(label)
    for (name, each), (label, model) in seen.items():
        yield label if len(versions[name]) > 1 else name, model, each


def _columns(army: Army) -> list[Column]:
    return [Column(name, model) for name, model, _ in _shown(army, lambda m: [(m.target(False), m.target(True))])]


def _armed(question: MatrixQuestion) -> list[Bearers]:
    """The bearers that could fill each row. A roster has a row for each bearer of a weapon, and a catalogue one for
    each faction's weapon."""
    army, rows = question.attackers, dict[Hashable, list[tuple[str, Model, Weapon]]]()
    for bearer, model, (weapon, copies, attacker) in _shown(army, _weapons):
        if question.melee in (None, weapon.melee):
            by_faction = army.catalogue and weapon.name
            key = (model.faction, weapon.name, weapon.type) if by_faction else (bearer, weapon, copies, attacker)
            rows.setdefault(key, []).append((bearer, model, weapon))
    return list(rows.values())


def _row(question: MatrixQuestion, bearers: Bearers) -> Row | None:
    """With the first bearer that can use the weapon in this situation."""
    for bearer, model, weapon in bearers:
        with suppress(Illegal, ArbitroError):
            attacker, weapons = model.attacker(weapon.melee), used_at_once(model, weapon)
            attack = read(Attack, {"attacker": attacker, "weapons": weapons, "situation": question.situation})
            Engagement([attack], [model.target(weapon.melee)], question.readings)
            return Row(bearer, attack)
    return None


def _left_out(army: Army, offered: Iterable[Weapon], rows: Sequence[Row]) -> list[str | Text]:
    troubled = [each.name for model in army.models for each in model.carried if each.trouble]
    names = dict.fromkeys([*troubled, *map(weapon_name, (*army.spare_weapons, *offered))])
    usable = {weapon_name(row.weapon) for row in rows}
    return [name for name in names if name not in usable]


def _weapons(model: Model) -> list[tuple[Weapon, int, Attacker]]:
    """Read from a file, a nameless weapon is only the model's bare hands."""
    attacker, copies = cache(model.attacker), {each.name: each.copies for each in model.carried}
    weapons = [each for each in model.weapons if each.name or not (model.carried or model.applied)]
    return [(each, 1 if each.melee else copies.get(each.name or "", 1), attacker(each.melee)) for each in weapons]


def _essential(attack: Attack, heeded: Heeded) -> Attack:
    weapon, situation = attack.weapons[0], attack.situation
    # What protects a bearer from its own weapon may leave it standing to fire another.
    attacker = attack.attacker if weapon.overheats else in_brief(attack.attacker, True, situation, weapon.melee)
    attacker = as_heeded(attacker, situation, heeded).model_copy(update=_NAMELESS)
    # An ability may go by the weapon's name.
    by_name = heeded.names(weapon) or Heeded.by([*attacker.abilities, *weapon.abilities]).names(weapon)
    weapon = weapon.model_copy(update=_NAMELESS | {"name": weapon.name if by_name else None})
    return attack.model_copy(update={"attacker": attacker, "weapons": (weapon,) * len(attack.weapons)})


def _heeded_by(attack: Attack) -> Heeded:
    weapon = attack.weapons[0]
    heeded = Heeded.by([*attack.attacker.abilities, *weapon.abilities, *filter(None, [weapon.afflicts])])
    # Its own weapon's name tells no targets apart.
    return heeded._replace(weapons=frozenset())


def _facing(columns: Sequence[Column], situation: Situation) -> Callable[[Attack], tuple[Targets, list[int]]]:
    """Gives the targets that differ to an attack, and which of them each column is."""

    @cache
    def briefly(melee: bool) -> list[Target]:
        return [in_brief(each.model.target(melee), False, situation, melee) for each in columns]

    @cache
    def facing(melee: bool, by_strength: bool, heeded: Heeded) -> tuple[Targets, list[int]]:
        blank, known = _NAMELESS if by_strength else _NAMELESS | {"strength": None}, dict[Target, int]()
        targets = (as_heeded(each, situation, heeded).model_copy(update=blank) for each in briefly(melee))
        places = [known.setdefault(each, len(known)) for each in targets]
        return Targets(list(known), situation), places

    return lambda attack: facing(attack.weapons[0].melee, attack.weapons[0].against_weaker, _heeded_by(attack))


def _check_size(question: MatrixQuestion, armed: Collection[Bearers], columns: int) -> None:
    """A weapon that cannot be used gets no row, so it does not count."""
    most = MOST_CELLS * question.effort // max(1, columns)
    usable = (bearers for bearers in armed if _row(question, bearers))
    if len(armed) > most and any(islice(usable, most, None)):
        raise TooMuchWork("effort", Text("killteam-analysis.too_many_cells", cells=len(armed) * columns))


def _one_of_each_name(question: MatrixQuestion) -> Collection[Bearers]:
    return {
        weapon.name: [(model.name, model, weapon)]
        for model in question.attackers.models
        for weapon in model.weapons
        if weapon.name and question.melee in (None, weapon.melee)
    }.values()


def work_out(question: MatrixQuestion, progress: Progress | None = None) -> Matrix:
    # Names alone give the least that there can be, and are far quicker to count.
    _check_size(question, _one_of_each_name(question), len({model.name for model in question.targets.models}))
    armed, columns = _armed(question), _columns(question.targets)
    _check_size(question, armed, len(columns))
    rows = [row for bearers in armed if (row := _row(question, bearers))]
    if not rows:
        refuse("KT-12", Text("killteam-analysis.no_weapon"))
    left_out = _left_out(question.attackers, (bearers[0][2] for bearers in armed), rows)
    with allowing(_SECONDS * question.effort):
        return Matrix(rows, columns, _cells(question, rows, columns, progress), left_out)


def _cells(
    question: MatrixQuestion, rows: Sequence[Row], columns: Sequence[Column], progress: Progress | None
) -> list[list[Fraction]]:
    """Cells that play alike are worked out once."""
    facing = _facing(columns, question.situation)
    known: dict[Attack, int] = {}
    heeded = Heeded.by(ability for column in columns for ability in column.model.abilities if not ability.chosen)
    places = [known.setdefault(_essential(row.attack, heeded), len(known)) for row in rows]
    sides = [(attack, *facing(attack)) for attack in known]
    cells, lines = Cells(question.readings), dict[int, list[Fraction]]()
    for down in within_budget(range(len(sides))):
        attack, targets, order = sides[down]
        lines[down] = list(map(cells.row(attack, targets).__getitem__, order))
        if progress:
            progress(len(lines) * len(columns), len(sides) * len(columns))
    return [lines[at] for at in places]
