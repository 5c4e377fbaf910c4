"""DS-7: what hits do to each kind of creature."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Name, Parsed, fold, parse_whole, pick, word
from arbitro.inputs.names import unknown_word

MOST_WOUNDS = 1000
MOST_KINDS = 200
LONGEST_TABLE = 120

Effect = Literal["none", "wounded", "bones", "destroyed"]
# A number is that many wounds.
Entry = int | Literal["none", "bones", "destroyed", "per_hit"]

_WORDS = ("none", "bones", "destroyed", "per_hit")
_WORD = word(*_WORDS, nada="none", huesos="bones", destruido="destroyed", por_impacto="per_hit")

# The entries for 1 hit, 2 hits and so on. The last one also holds for more.
KINDS: Mapping[str, Sequence[Entry]] = {
    "plain": ("per_hit",),
    "skeleton": ("none", "bones", "destroyed"),
    "zombie": ("none", "none", "destroyed"),
    "hero": (1,),
    "boss": (1,),
}
# The armour of the kinds for which the sources give it.
ARMOURS = {"skeleton": 2}
# The kind of a locked or a warded door.
DOOR = "door"
_SPANISH = {"normal": "plain", "esqueleto": "skeleton", "zombi": "zombie", "heroe": "hero", "jefe": "boss"}


def _entry(value: object) -> object:
    if isinstance(value, str) and any(letter.isalpha() for letter in value[:40]):
        return _WORD.parse(value)
    return parse_whole(value, 0, MOST_WOUNDS) or "none"


_ENTRY = Parsed(_entry, {"anyOf": [{"enum": list(_WORDS)}, {"type": "integer", "minimum": 0, "maximum": MOST_WOUNDS}]})
_Table = Annotated[tuple[Annotated[Entry, _ENTRY], ...], Field(min_length=1, max_length=LONGEST_TABLE)]
Kinds = Annotated[dict[Name, _Table], Field(max_length=MOST_KINDS)]


class Damage(NamedTuple):
    effect: Effect
    wounds: int = 0

    @property
    def text(self) -> Text:
        return Text(f"dungeonsaga.damage.{self.effect}", count=self.wounds)


class Kind(NamedTuple):
    name: str
    table: Sequence[Entry]

    @property
    def text(self) -> Text | str:
        return Text(f"dungeonsaga.value.{self.name}") if self.name in (*KINDS, DOOR) else self.name

    def damage(self, hits: int) -> Damage:
        entry = self.table[min(hits, len(self.table)) - 1] if hits else "none"
        if isinstance(entry, int):
            return Damage("wounded", entry)
        return Damage("wounded", hits) if entry == "per_hit" else Damage(entry)


def find_kind(name: str, own: Mapping[str, Sequence[Entry]] | None, field: str) -> Kind:
    """A user's kind takes the place of ours if it has the same name."""
    if not own and name in KINDS:
        return Kind(name, KINDS[name])
    known = {each: Kind(each, table) for each, table in KINDS.items()}
    for each, table in (own or {}).items():
        known[_ours(each)] = Kind(_ours(each), table)
    if len({fold(_ours(each)) for each in own or ()}) < len(own or ()):
        raise ArbitroError("kinds", Text("dungeonsaga.kind_twice"))
    if not any(fold(each) == fold(_ours(name)) for each in known):
        raise ArbitroError(field, unknown_word(name, known, _SPANISH))
    return pick(_ours(name), known, field)


def _ours(name: str) -> str:
    folded = fold(name)
    return folded if folded in KINDS else _SPANISH.get(folded, name)
