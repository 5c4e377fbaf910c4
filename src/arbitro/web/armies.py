"""Army files sent from a browser. What comes back can go straight into a question or a setup."""

import base64
from typing import Annotated, Any

from fastapi import Request, Response
from pydantic import Field

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text
from arbitro.inputs.fields import Name, Parsed
from arbitro.inputs.forms import Form, read
from arbitro.web.exchange import LARGEST_UPLOAD, read_body, work
from arbitro.web.jobs import document
from arbitro.web.schema import api_router, json_of

MOST_FILES = 50

router = api_router("armies")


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


def read_army(lang: Lang, body: bytes, name: str | None) -> dict[str, Any]:
    from arbitro.games.killteam.armies.files import army_among, parse_army

    if name is None:
        army = army_among([(each.name, each.content) for each in read(Upload, document(body)).files])
    else:
        army = parse_army(body, name)
    return {
        "army": army.model_dump(mode="json", exclude_defaults=True, exclude={"notes", "spare_weapons"}),
        "notes": [note.text.render(lang) for note in army.notes],
    }


_BODY = {"required": True, "content": {"application/octet-stream": {}, **json_of("Upload")["content"]}}


@router.post("/armies", openapi_extra={"requestBody": _BODY})
async def armies(request: Request, name: str | None = None) -> Response:
    """Reads a Kill Team roster or catalogue: the file itself with its `name`, or several files as JSON."""
    return await work(request, read_army, await read_body(request, LARGEST_UPLOAD), name, whole_file=True)
