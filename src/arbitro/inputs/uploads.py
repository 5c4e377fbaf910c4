"""A file that comes inside a request, rather than from a folder."""

import base64
from typing import Annotated

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.inputs.fields import Name, Parsed
from arbitro.inputs.forms import Form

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


UploadedFiles = Annotated[tuple[UploadedFile, ...], Field(max_length=MOST_FILES)]
