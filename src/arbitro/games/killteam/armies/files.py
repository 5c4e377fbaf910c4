"""A Kill Team army from BattleScribe files: a roster's models, or those of some catalogues."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from arbitro.armies.documents import Document, GameSystem, tidy_name
from arbitro.armies.files import ArmyFiles, open_contents, open_path
from arbitro.armies.tree import Force
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.armies.army import MOST_NOTES, Army, Note
from arbitro.games.killteam.armies.models import read_model
from arbitro.games.killteam.armies.options import Faction
from arbitro.games.killteam.armies.teams import WrittenModel, enlisted, in_catalogue, together
from arbitro.games.killteam.armies.weapons import Wielder, is_header, read_arms
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs import printable, read, shown
from arbitro.inputs.files import example
from arbitro.inputs.uploads import UploadedFile

EXAMPLES = {"example": "red.ros", "example-red": "red.ros", "example-blue": "blue.ros"}
EXAMPLES |= {"ejemplo": "red.ros", "ejemplo-rojo": "red.ros", "ejemplo-azul": "blue.ros"}
EDITION = "a467-5f42-d24c-6e5b"
_OTHER_EDITIONS = {"3b7e-7dab-f79f-2e74": "Kill Team (2021)", "28ec-711c-d87f-3aeb": "Warhammer 40,000 (8)"}


def _other_edition(document: Document) -> Text:
    id, name = document.system_id, document.system_name
    if not name or "2018" in name:
        name = _OTHER_EDITIONS.get(id) or f"{name} [{shown(id) or '?'}]".strip()
    return Text("killteam-armies.other_edition", edition=name)


_KINDS = {"model": {"ws", "t", "w", "sv"}, "weapon": {"type", "s", "ap", "d"}}
KILL_TEAM = GameSystem("kill team", {EDITION}, _other_edition, _KINDS, model_mark="Sv", options={"weapon"})


def load_army(path: str | Path) -> Army:
    """A catalogue finds its libraries and its game system in its own folder."""
    return read_army(open_army(path))


def parse_army(data: bytes, name: str, beside: Mapping[str, bytes] | None = None) -> Army:
    """From a file's content. A catalogue's libraries and game system come in the same zip, or by name in `beside`."""
    files = [(tidy_name(file) or "?", each) for file, each in ((name, data), *(beside or {}).items())]
    return read_army(open_contents(files, KILL_TEAM, in_order=True))


def open_army(path: str | Path) -> ArmyFiles:
    place = example("killteam", EXAMPLES[str(path)]) if str(path) in EXAMPLES else path
    return open_path(place, printable(str(path)), KILL_TEAM)


def read_army(files: ArmyFiles) -> Army:
    return Source(files).army


@lru_cache(maxsize=2)
def sent_source(files: tuple[UploadedFile, ...]) -> "Source":
    """A page sends its two teams' files again with each change."""
    return Source(open_contents([(each.name, each.content) for each in files], KILL_TEAM, in_order=False))


class Source:
    """An army, and each of its models as the files write it, from which a team is picked."""

    def __init__(self, files: ArmyFiles) -> None:
        self.files, forces, catalogue = files, files.forces(), files.roster is None
        notes = [note for force in forces for note in _missing(force)]
        found = [pair for force in forces for pair in _readable(force, catalogue, notes)]
        if not found:
            lost = [note for note in notes if note.lost_a_model] or notes
            raise ArbitroError(files.name, lost[0].text if lost else Text("killteam-armies.no_models"))
        models = [model for model, _ in found]
        notes = sorted(dict.fromkeys(notes), key=lambda note: not note.lost_a_model)
        army: dict[str, object] = {"name": files.title, "models": models, "notes": notes[:MOST_NOTES]}
        if catalogue:
            army |= {"catalogue": True, "models": _told_apart(models), "spare_weapons": _spare(files.own, models)}
        try:
            self.army = read(Army, army)
        except ArbitroError as error:
            raise ArbitroError(files.name, error.text) from None
        self._sheets = {id(model): sheet for model, (_, sheet) in zip(self.army.models, found, strict=True)}

    def sheet(self, model: Model) -> WrittenModel:
        """That of one of the army's models, before it is in any team."""
        return self._sheets[id(model)]

    @cached_property
    def factions(self) -> dict[str, Faction]:
        documents = [*self.files.linked, *self.files.own]
        return {each.name: Faction(each, documents) for each in self.files.own if self.army.catalogue}

    @cached_property
    def sub_factions(self) -> list[str]:
        """Those that a catalogue offers."""
        with self.files.reading():
            sheets = self._sheets.values() if self.army.catalogue else ()
            return list(
                dict.fromkeys(name for each in sheets for name in self.factions[each.faction].sub_factions(each.kind))
            )


def _readable(force: Force, catalogue: bool, notes: list[Note]) -> Iterable[tuple[Model, WrittenModel]]:
    """Any other model is noted, with its place among the force's."""
    sheets, found = in_catalogue(force) if catalogue else enlisted(force), []
    for number, (sheet, whole) in enumerate(
        zip(sheets, sheets if catalogue else together(sheets, as_team=False), strict=True), 1
    ):
        try:
            found.append((read_model(whole), sheet))
        except ArbitroError as error:
            where = {"file": _file(force), "name": sheet.name or "?", "place": force.faction or "?", "number": number}
            notes.append(read(Note, {"problem": "unreadable_model", "field": error.field or None, **where}))
    return dict(found).items() if catalogue else found


def _file(force: Force) -> str:
    return tidy_name(Path(force.file).name) or "?"


def _missing(force: Force) -> Iterator[Note]:
    if force.dangling is None:
        yield Note(problem="no_game_system", file=_file(force))
    for name, place in force.dangling or ():
        yield Note(problem="dangling_link", file=_file(force), name=name, place=place)


def _told_apart(models: Sequence[Model]) -> list[Model]:
    """A datasheet that several factions have is `Name (Faction)`."""
    factions = Counter(name for name, _ in {(model.name, model.faction) for model in models})
    return [
        model.model_copy(update={"name": f"{model.name} ({model.faction})"[:200], "datasheet": model.name})
        if factions[model.name] > 1
        else model
        for model in models
    ]


def _spare(documents: Sequence[Document], models: Sequence[Model]) -> list[Weapon]:
    """The weapon profiles that none of the models may take."""
    carried = {each.name for model in models for each in model.carried}
    profiles = dict.fromkeys(each for document in documents for each in document.profiles if each.name not in carried)
    spare = [each for each in profiles if each.kind == "weapon" and not is_header(each)]
    return [weapon for each in spare for arm in read_arms(each, (), Wielder()) if (weapon := arm.weapon())]
