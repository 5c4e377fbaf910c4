"""The folder of saved games: one file each, so that damage to one touches no other."""

import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from arbitro.core import ArbitroError, Lang, Text
from arbitro.engine import registry
from arbitro.inputs import Form, Name, fold, printable, read, shown
from arbitro.inputs.documents import parse_json
from arbitro.inputs.files import file_trouble
from arbitro.saves import database, exports
from arbitro.saves.database import ENDING, id_of, is_id
from arbitro.saves.errors import NoSuchGame, StorageError
from arbitro.saves.journal import Entry, Place, now, pack
from arbitro.saves.saved_game import SavedGame
from arbitro.saves.sending import tidy_fields
from arbitro.saves.states import pack_state

# No letter or digit that is easily taken for another.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


class _Heading(Form):
    game: Annotated[str, exports.GameField]
    name: Name | None = None


class Saves:
    """The games under `home`: by default `ARBITRO_HOME`, or else the user's data folder."""

    def __init__(self, home: str | Path | None = None) -> None:
        home = home or os.environ.get("ARBITRO_HOME")
        if not home:
            from platformdirs import user_data_path

            home = user_data_path("arbitro", appauthor=False)
        self.home = Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (Path's own raises for an unknown user)
        self._folder, self._deleted = self.home / "games", self.home / "deleted"

    def new(self, setup: Mapping[str, Any], *, folder: Path | None = None) -> SavedGame:
        """Starts a game. The setup may name files only if `folder`, where they are looked for, is given."""
        fields = tidy_fields(setup)
        heading = read(_Heading, {"game": fields.pop("game", None), "name": fields.pop("name", None)})
        play = registry.game(heading.game).play
        first, notices = play.begin(fields, folder) if play.begin else (play.start(fields, folder), ())
        state = pack_state(heading.game, first)
        at = now()
        name = heading.name or at[:10]
        game = self._create(heading.game, name, [Entry(0, "start", at, None, Place(), pack({"name": name}), state)])
        game.notices = notices
        return game

    def import_game(self, document: Mapping[str, Any]) -> SavedGame:
        """A new saved game from an export. Nothing is stored unless all of it is sound."""
        return self._create(*exports.read_export(document))

    def import_file(self, content: bytes, name: str) -> SavedGame:
        """The same from a file: an export, or a game's own, of which what is sound is taken. Errors give its `name`."""
        if not content.startswith(database.SIGNATURE):
            try:
                document = parse_json(content, name)
            except ArbitroError:
                # Nobody writes an export by hand, so advice on its commas would not help.
                raise ArbitroError(name, Text("saves.unreadable_export")) from None
            return self.import_game(document)
        try:
            with database.in_memory(content, name) as sent:
                document = exports.export(sent.game, sent.name, sent.all())
        except StorageError as error:
            text = Text("saves.nothing_sound") if error.text.id == "saves.damaged" else error.text
            raise ArbitroError(name, text) from None
        return self.import_game(document)

    def open(self, id: str) -> SavedGame:
        """The game with that id or, failing that, that name or file name."""
        return SavedGame(_find(self._folder, id))

    def games(self, *, lang: Lang | None = None) -> list[dict[str, Any]]:
        """A summary of each game, the latest played first. One that cannot be read has only `id` and `error`."""
        return _listed(self._folder, lang)

    def delete(self, id: str) -> Path:
        """Moves a game to the folder `deleted`, and says where it now is."""
        return database.move(_find(self._folder, id), self._deleted)

    def deleted(self, *, lang: Lang | None = None) -> list[dict[str, Any]]:
        """The deleted games, as `games` lists the others."""
        return _listed(self._deleted, lang)

    def restore(self, id: str) -> SavedGame:
        """Brings back the deleted game with that id or name."""
        # Opened first, so that one that cannot be read stays where it is.
        game = SavedGame(_find(self._deleted, id, "saves.not_deleted"))
        return SavedGame(database.move(game.path, self._folder))

    def _create(self, game: str, name: str, entries: Iterable[Entry]) -> SavedGame:
        taken = {path.stem for path in _paths(self._folder)}
        while (id := f"{game}-{''.join(secrets.choice(_ID_LETTERS) for _ in range(5))}") in taken:
            continue
        path = self._folder / f"{id}{ENDING}"
        database.create(path, game, name, entries)
        return SavedGame(path)


def _paths(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except (OSError, ValueError) as failure:
        raise StorageError(printable(str(folder)), file_trouble(failure)) from None
    # Hidden files are other programs' own, such as the `._NAME` that macOS leaves on a memory stick.
    return [path for path in paths if path.suffix.lower() == ENDING and not path.name.startswith(".")]


def _find(folder: Path, id: str, missing: str = "saves.no_such_game") -> Path:
    id = str(id)
    if is_id(id) and os.path.isfile(path := folder / f"{id}{ENDING}"):  # noqa: PTH113 (never raises)
        return path
    paths = {id_of(path): path for path in _paths(folder)}
    if id in paths and os.path.isfile(paths[id]):  # noqa: PTH113
        return paths[id]
    wanted, names = fold(id[:1000]), {game["id"]: game.get("name", game["id"]) for game in _listed(folder)}
    found = [
        each
        for each, path in paths.items()
        if each in names and wanted in map(fold, (each, names[each], path.stem, path.name))
    ]
    if len(found) > 1:
        raise ArbitroError("id", Text("saves.same_name", name=shown(id), ids=found[:30]))
    if not found:
        raise NoSuchGame("id", Text(missing, id=shown(id)))
    return paths[found[0]]


def _listed(folder: Path, lang: Lang | None = None) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    for path in _paths(folder):
        try:
            found.append(_summary(path))
        except NoSuchGame:
            continue
        except StorageError as error:
            found.append({"id": id_of(path), **error.to_data(lang)})
    return sorted(found, key=lambda game: game.get("updated", ""), reverse=True)


def _summary(path: Path) -> dict[str, Any]:
    with database.transaction(path) as opened:
        last = opened.last()
        return {
            "id": id_of(path),
            "game": opened.game,
            "name": opened.name,
            "revision": last.revision,
            "actions": last.place.actions,
            "waiting": bool(last.place.waiting),
            "created": opened.look(0).at,
            "updated": last.at,
        }
