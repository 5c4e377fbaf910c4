"""The forms for creatures and for a dungeon, and the way from a dungeon to a board and back."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.games.dungeonsaga.rules.board import Board, Lock, Model, Side, Spell, State
from arbitro.games.dungeonsaga.rules.damage import ARMOURS, MOST_WOUNDS, Kinds, find_kind
from arbitro.games.dungeonsaga.rules.fight import Armour, CombatValue, Readings
from arbitro.games.dungeonsaga.rules.grid import LARGEST_BASE, Base, Door, FacingField, Ground, SquareField
from arbitro.games.dungeonsaga.rules.tables import Range, Tables
from arbitro.games.dungeonsaga.state.maptext import LONGEST_MAP, MARK, Drawn, read_map, write_map
from arbitro.inputs import Flag, Form, Name, Parsed, fold, pick, shown, whole, word

MOST_MODELS = 300
MOST_CREATURES = 1000
LONGEST_MOVE = 100
MOST_SPELLS = 20
MOST_LOCKS = 300

SideField = Annotated[Side, word("heroes", "overlord", tirano="overlord")]
_State = Annotated[
    State, word("standing", "bones", "destroyed", en_pie="standing", huesos="bones", destruido="destroyed")
]
_Threshold = Annotated[int, whole(1, MOST_WOUNDS)]


def _map_text(value: object) -> str:
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise ArbitroError("", Text("rulings.not_text", value=shown(value)))
    if len(value) > LONGEST_MAP:
        raise ArbitroError("", Text("rulings.text_length", longest=LONGEST_MAP))
    return value


def _mark(value: object) -> str:
    mark = unicodedata.normalize("NFC", value[:40]).strip() if isinstance(value, str) else ""
    if not MARK.fullmatch(mark):
        raise ArbitroError("", Text("dungeonsaga.not_a_mark", value=shown(value)))
    return mark


MapText = Annotated[str, Parsed(_map_text, {"type": ["string", "array"], "items": {"type": "string"}})]
Mark = Annotated[str, Parsed(_mark, {"type": "string", "pattern": f"^{MARK.pattern}$"})]


class Creature(Form):
    """A profile. `shoot` and `magic` are its dice for shots and magical attacks, and `range` is for its shots."""

    side: SideField | None = None
    dice: CombatValue | None = None
    armour: Armour | None = None
    move: Annotated[int, whole(0, LONGEST_MOVE)] | None = None
    kind: Name | None = None
    injured_at: _Threshold | None = None
    crippled_at: _Threshold | None = None
    size: Annotated[int, whole(1, LARGEST_BASE)] | None = None
    shoot: CombatValue | None = None
    range: Range | None = None
    magic: CombatValue | None = None
    spells: Annotated[tuple[Spell, ...], Field(max_length=MOST_SPELLS)] | None = None


class Miniature(Creature):
    """A model's entry. It starts from its `creature`; the map may give its square, size and facing."""

    name: Name | None = None
    creature: Name | None = None
    at: SquareField | None = None
    facing: FacingField | None = None
    wounds: Annotated[int, whole(0, MOST_WOUNDS)] | None = None
    state: _State | None = None


Miniatures = Annotated[dict[Mark, Miniature], Field(max_length=MOST_MODELS)]
Locks = Annotated[tuple[Lock, ...], Field(max_length=MOST_LOCKS)]


class Bestiary(Form):
    """A user's own creatures and damage tables."""

    creatures: Annotated[dict[Name, Creature], Field(max_length=MOST_CREATURES)] = Field(default_factory=dict)
    kinds: Kinds = Field(default_factory=dict)


class Dungeon(Bestiary):
    """A map and its models. An entry such as `s` also serves the marks `s1`, `s2` and so on.

    `doors` lists those that are locked or warded. If rooms are `hidden`, only those open to the heroes are in play.
    """

    map: MapText
    models: Miniatures = Field(default_factory=dict)
    readings: Readings = Readings()
    doors: Locks = ()
    hidden: Flag = False
    tables: Tables = Tables()

    def board(self) -> Board:
        """All that is in play."""
        return self.in_play(self.whole_board())

    def in_play(self, whole: Board) -> Board:
        return whole.explored() if self.hidden else whole

    def whole_board(self) -> Board:
        ground, drawn = read_map(self.map)
        marks = [*drawn, *(mark for mark in self.models if mark not in drawn)]
        shared = {mark[0] for mark in marks if len(mark) > 1}
        marks = [mark for mark in marks if mark in drawn or mark not in shared or self.models[mark].at]
        if len(marks) > MOST_MODELS:
            raise ArbitroError("models", Text("rulings.too_long", most=MOST_MODELS))
        marks.sort(key=lambda mark: (mark[0], len(mark), mark))
        models = {mark: self._model(mark, drawn.get(mark)) for mark in marks}
        board = Board(ground, models, self.readings, self.tables, self._locks(ground))
        for model in board.models.values():
            _check_place(board, model)
        return board

    def _locks(self, ground: Ground) -> dict[Door, Lock]:
        locks: dict[Door, Lock] = {}
        for number, lock in enumerate(self.doors):
            if not ground.has_door(*lock.door):
                raise ArbitroError(f"doors.{number}.at", Text("dungeonsaga.lock_without_door", at=str(lock.at)))
            if locks.setdefault(lock.door, lock) is not lock:
                raise ArbitroError(f"doors.{number}.at", Text("dungeonsaga.lock_twice", at=str(lock.at)))
        return locks

    def _entry(self, mark: str) -> tuple[str, dict[str, Any]] | None:
        """The field that describes a model, and all that it, its letter's entry and its creature give."""
        # An entry with a square of its own is one model, and no pattern for others.
        keys = [key for key in (mark[0], mark) if key in self.models and (key == mark or not self.models[key].at)]
        if not keys:
            return None
        field = f"models.{keys[-1]}"
        given = {name: value for key in keys for name, value in self.models[key] if value is not None}
        if "creature" not in given:
            return field, given
        name = pick(given["creature"], {each: each for each in self.creatures}, f"{field}.creature")
        return field, {"name": name} | {key: value for key, value in self.creatures[name] if value is not None} | given

    def _model(self, mark: str, drawn: Drawn | None) -> Model:
        entry = self._entry(mark)
        if entry is None:
            at = str(drawn and drawn.base.at)
            raise ArbitroError(f"models.{mark}", Text("dungeonsaga.no_entry", mark=mark, at=at))
        field, given = entry
        if drawn:
            given = _with_drawing(given, drawn, field)
        kind = find_kind(given.get("kind", "plain"), self.kinds, f"{field}.kind")
        if kind.name in ARMOURS:
            given.setdefault("armour", ARMOURS[kind.name])
        spells = given.get("spells", ())
        if len({fold(spell.name) for spell in spells}) < len(spells):
            raise ArbitroError(f"{field}.spells", Text("dungeonsaga.spell_twice"))
        for name in "dice", "armour", "move", *(["magic"] if spells else []):
            if name not in given:
                raise ArbitroError(f"{field}.{name}", Text("rulings.missing"))
        if "at" not in given:
            raise ArbitroError(field, Text("dungeonsaga.not_placed", mark=mark))
        if "facing" not in given and given.get("state", "standing") == "standing":
            raise ArbitroError(
                "map" if drawn else f"{field}.facing", Text("dungeonsaga.no_facing", mark=mark, at=str(given["at"]))
            )
        return Model(
            mark,
            given.get("name"),
            given.get("side", "heroes" if kind.name == "hero" else "overlord"),
            given["dice"],
            given["armour"],
            given["move"],
            kind,
            given.get("injured_at"),
            given.get("crippled_at"),
            Base(given["at"], given.get("size", 1)),
            given.get("facing", "south"),
            given.get("wounds", 0),
            given.get("state", "standing"),
            given.get("shoot"),
            given.get("range"),
            given.get("magic"),
            spells,
        )


def _with_drawing(given: Mapping[str, Any], drawn: Drawn, field: str) -> dict[str, Any]:
    drawing = {"at": drawn.base.at, "size": drawn.base.size, "facing": drawn.facing, "state": drawn.bones and "bones"}
    for name, value in drawing.items():
        if value and given.get(name, value) != value:
            raise ArbitroError(f"{field}.{name}", Text("dungeonsaga.map_differs", at=str(drawn.base.at)))
    return {**given, **{name: value for name, value in drawing.items() if value}}


def _check_place(board: Board, model: Model) -> None:
    if model.status not in ("standing", "bones"):
        return
    field, at = f"models.{model.mark}.at", str(model.base.at)
    if obstacle := board.ground.obstacle(model.base):
        what = Text(f"dungeonsaga.terrain.{obstacle}")
        raise ArbitroError(field, Text("dungeonsaga.misplaced", who=model.label, at=at, what=what))
    if model.is_standing and (other := board.in_the_way(model)):
        raise ArbitroError(field, Text("dungeonsaga.misplaced", who=model.label, at=at, what=other.label))


def miniature(model: Model) -> dict[str, Any]:
    """A model's entry in full, as plain data."""
    fields = model._asdict() | {"kind": model.kind.name, "at": str(model.base.at), "size": model.base.size}
    fields["spells"] = [spell.model_dump(exclude_none=True) for spell in model.spells] or None
    return {name: fields[name] for name in Miniature.model_fields if fields.get(name) is not None}


def written_out(board: Board) -> dict[str, Any]:
    """A dungeon's `map`, `models` and `doors`, with the ground alone in the map."""
    return {
        "map": write_map(board.ground),
        "models": {mark: miniature(each) for mark, each in board.models.items()},
        "doors": [
            lock.model_dump(mode="json", exclude_none=True)
            | {"at": str(door.at)}
            | ({"side": door.side} if door.side else {})
            for door, lock in board.locks.items()
        ],
    }
