"""A Kill Team army from BattleScribe files: a roster's models, or those of some catalogues."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from arbitro.armies.documents import Document, GameSystem, tidy_name
from arbitro.armies.files import ArmyFiles, open_contents, open_path
from arbitro.armies.tree import Force
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.armies.army import MOST_NOTES, Army, Note
from arbitro.games.killteam.armies.models import read_model
from arbitro.games.killteam.armies.teams import enlisted, in_catalogue, together
from arbitro.games.killteam.armies.weapons import Wielder, is_header, read_arms
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs import printable, read, shown
from arbitro.inputs.files import example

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
    forces, catalogue = files.forces(), files.roster is None
    notes = [note for force in forces for note in _missing(force)]
    models: list[Model] = []
    for force in forces:
        found = []
        for sheet in in_catalogue(force) if catalogue else together(enlisted(force), as_team=False):
            try:
                found.append(read_model(sheet))
            except ArbitroError:
                notes.append(Note(problem="unreadable_model", file=_file(force), name=sheet.name or "?"))
        models += dict.fromkeys(found) if catalogue else found
    if not models:
        raise ArbitroError(files.name, notes[0].text if notes else Text("killteam-armies.no_models"))
    army: dict[str, object] = {"name": files.title, "models": models, "notes": list(dict.fromkeys(notes))[:MOST_NOTES]}
    if catalogue:
        army |= {"catalogue": True, "models": _told_apart(models), "spare_weapons": _spare(files.own, models)}
    try:
        return read(Army, army)
    except ArbitroError as error:
        raise ArbitroError(files.name, error.text) from None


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
