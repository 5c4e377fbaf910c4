"""Army files sent from a browser. What comes back can go straight into a question or a setup."""

import base64
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Form, Name, Parsed, read, word
from arbitro.service.calls import Call, Data

if TYPE_CHECKING:
    from arbitro.games.killteam.armies.army import Army

MOST_FILES = 50


def _from_base64(value: object) -> bytes:
    try:
        if isinstance(value, str):
            return base64.b64decode("".join(value.split()), validate=True)
    except ValueError:
        pass
    raise ArbitroError("", Text("web.not_base64"))


class UploadedFile(Form):
    name: Name
    content: Annotated[bytes, Parsed(_from_base64, {"type": "string", "contentEncoding": "base64"})]


class Upload(Form):
    """Rosters, or a catalogue and the files that it links to. These may be among those that were sent `earlier`.

    With a `game`, the files of any other are refused.
    """

    game: Annotated[str, word("killteam", "whfb")] | None = None
    files: Annotated[tuple[UploadedFile, ...], Field(min_length=1, max_length=MOST_FILES)]
    earlier: Annotated[tuple[UploadedFile, ...], Field(max_length=MOST_FILES)] | None = None


def armies(call: Call, name: str | None = None) -> Data:
    """Reads Kill Team rosters or a catalogue: one file itself with its `name`, or several files as JSON."""
    from arbitro.killteam import parse_army

    try:
        found, completes = _among(read(Upload, call.json())) if name is None else ([parse_army(call.body, name)], False)
    except ArbitroError as error:
        if error.text.id == "armies.no_library":
            raise ArbitroError(error.field, Text("web-killteam.needs_library", **error.text.values)) from None
        raise
    first, *others = (
        army.model_dump(mode="json", exclude_defaults=True, exclude={"notes", "spare_weapons"}) for army in found
    )
    # An upload has no folder to put the missing file in.
    notes = [
        Text("web-killteam.needs_game_system") if note.problem == "no_game_system" else note.text
        for army in found
        for note in army.notes
    ]
    return {
        "army": first,
        "others": others,
        "completes": completes,
        "notes": [note.render(call.lang) for note in notes],
    }


def _among(upload: Upload) -> tuple[list["Army"], bool]:
    """The armies, and whether the new files only complete an earlier catalogue."""
    from arbitro.armies.files import ArmyFiles
    from arbitro.games.killteam.armies.files import open_among, read_army

    new = open_among([(each.name, each.content) for each in upload.files])
    if new.roster:
        others = [ArmyFiles(each.file, [each]) for each in new.linked if each.root.tag == "roster"]
        return [read_army(files) for files in (new, *others)], False
    earlier = []
    for each in upload.earlier or ():
        # One that cannot be read was refused when it came.
        with suppress(ArbitroError):
            earlier.append(open_among([(each.name, each.content)]))
    catalogues = [new, *(files for files in earlier if not files.roster)]
    army = next((files for files in catalogues if not all(each.shared for each in files.own)), new)
    if upload.earlier is not None and all(each.root.tag == "gameSystem" for each in army.own):
        raise ArbitroError(army.name, Text("web-killteam.needs_catalogue"))
    linked = [each for files in catalogues for each in (*files.own, *files.linked) if each not in army.own]
    return [read_army(army._replace(linked=linked))], army is not new
