"""Army files sent from a browser. What comes back can go straight into a question or a setup."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from arbitro.core import ArbitroError, Text, in_words
from arbitro.inputs import Flag, Form, read, word
from arbitro.inputs.uploads import UploadedFiles
from arbitro.service.calls import Call, Data

if TYPE_CHECKING:
    from arbitro.armies.documents import GameSystem
    from arbitro.armies.files import ArmyFiles


class Upload(Form):
    """Rosters, or a catalogue and the files that it links to. These may be among those that were sent `earlier`.

    With a `game`, the files of any other are refused. With `packed`, the reply has each army's as small `files`.
    """

    game: Annotated[str, word("killteam", "whfb", "warpath")] | None = None
    files: Annotated[UploadedFiles, Field(min_length=1)]
    earlier: UploadedFiles | None = None
    packed: Flag = False


def armies(call: Call, name: str | None = None) -> Data:
    """Reads any game's rosters or a catalogue: one file itself with its `name`, or several as JSON."""
    from arbitro.armies.documents import tidy_name
    from arbitro.armies.files import open_contents

    systems, upload = _systems(), None
    try:
        if name is None:
            upload = read(Upload, call.json())
            found, completes = _among(upload, [systems[upload.game]] if upload.game else list(systems.values()))
        else:
            found = [open_contents([(tidy_name(name) or "?", call.body)], *systems.values(), in_order=True)]
            completes = False
        readers = {"killteam": _kill_team, "whfb": _warhammer, "warpath": _warpath}
        (first, *others), notes = next(readers[game] for game in systems if systems[game] is found[0].system)(found)
    except ArbitroError as error:
        if error.text.id == "armies.no_library":
            raise ArbitroError(error.field, Text("web-killteam.needs_library", **error.text.values)) from None
        raise
    reply: Data = in_words({"army": first, "others": others, "completes": completes, "notes": notes}, call.lang)
    if upload and upload.packed:
        reply["files"] = [
            [{"name": file, "content": base64.b64encode(content).decode()} for file, content in each.packed()]
            for each in found
        ]
    return reply


def bundled(call: Call) -> Data:
    """Warhammer's two example armies."""
    from arbitro.games.whfb.armies.files import load_army

    found = [load_army(name).to_data() for name in ("example-wardens", "example-raiders")]
    return {"armies": in_words(found, call.lang)}


def _systems() -> dict[str, "GameSystem"]:
    from arbitro.games.killteam.armies.files import KILL_TEAM
    from arbitro.games.warpath.armies.system import WARPATH
    from arbitro.games.whfb.armies.system import WARHAMMER

    return {"killteam": KILL_TEAM, "whfb": WARHAMMER, "warpath": WARPATH}


def _kill_team(found: Sequence["ArmyFiles"]) -> tuple[list[Data], list[Text]]:
    from arbitro.games.killteam.armies.files import read_army

    teams = [read_army(files) for files in found]
    # An upload has no folder to put the missing file in.
    notes = [
        Text("web-killteam.needs_game_system") if note.problem == "no_game_system" else note.text
        for army in teams
        for note in army.notes
    ]
    return [
        each.model_dump(mode="json", exclude_defaults=True, exclude={"notes", "spare_weapons"}) for each in teams
    ], notes


def _warhammer(found: Sequence["ArmyFiles"]) -> tuple[list[Data], list[Text]]:
    from arbitro.games.whfb.armies.files import read_army

    hosts = [read_army(files) for files in found]
    return [each.to_data() for each in hosts], [note for each in hosts for note in each.notes]


def _warpath(found: Sequence["ArmyFiles"]) -> tuple[list[Data], list[Text]]:
    from arbitro.games.warpath.armies.files import read_army

    forces = [read_army(files) for files in found]
    return [each.to_data() for each in forces], [note for each in forces for note in each.notes]


def _among(upload: Upload, systems: Sequence["GameSystem"]) -> tuple[list["ArmyFiles"], bool]:
    """Each army's files, and whether the new ones only complete an earlier catalogue."""
    from arbitro.armies.files import ArmyFiles, open_contents

    new = open_contents([(each.name, each.content) for each in upload.files], *systems, in_order=False)
    if new.roster:
        return [new, *(ArmyFiles(each.file, [each]) for each in new.linked if each.root.tag == "roster")], False
    earlier = []
    for each in upload.earlier or ():
        # One that cannot be read was refused when it came.
        with suppress(ArbitroError):
            earlier.append(open_contents([(each.name, each.content)], new.system, in_order=False))
    system = new.own[0].system_id
    catalogues = [new, *(files for files in earlier if not files.roster and files.own[0].system_id == system)]
    army = next((files for files in catalogues if not all(each.shared for each in files.own)), new)
    if upload.earlier is not None and all(each.root.tag == "gameSystem" for each in army.own):
        raise ArbitroError(army.name, Text("web-killteam.needs_catalogue"))
    linked = [each for files in catalogues for each in (*files.own, *files.linked) if each not in army.own]
    return [army._replace(linked=linked)], army is not new
