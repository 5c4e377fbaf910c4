"""Army files sent from a browser. What comes back can go straight into a question or a setup."""

import base64
from typing import Annotated

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Form, Name, Parsed, read
from arbitro.service.calls import Call, Data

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
    """The army's file and those that it links to. The army is the first that is no library or game system."""

    files: Annotated[tuple[UploadedFile, ...], Field(min_length=1, max_length=MOST_FILES)]


def armies(call: Call, name: str | None = None) -> Data:
    """Reads a Kill Team roster or catalogue: the file itself with its `name`, or several files as JSON."""
    from arbitro.games.killteam.armies.files import army_among
    from arbitro.killteam import parse_army

    if name is None:
        army = army_among([(each.name, each.content) for each in read(Upload, call.json()).files])
    else:
        army = parse_army(call.body, name)
    return {
        "army": army.model_dump(mode="json", exclude_defaults=True, exclude={"notes", "spare_weapons"}),
        "notes": [note.text.render(call.lang) for note in army.notes],
    }
