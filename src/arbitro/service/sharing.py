"""A link as a QR code."""

from typing import Annotated

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.inputs import Form, read
from arbitro.service.calls import Call, Data

# A denser code is too fine to scan from another phone's screen.
LONGEST_LINK = 1800


class _Link(Form):
    text: Annotated[str, Field(min_length=1)]


def qr(call: Call) -> Data:
    """The code's picture, as a data URL."""
    import segno

    link = read(_Link, call.json()).text.encode(errors="replace")
    if len(link) > LONGEST_LINK:
        raise ArbitroError("text", Text("web.share.too_long"))
    # Choosing the best of the eight masks takes most of the time, and any of them scans.
    return {"picture": segno.make_qr(link, error="l", mask=2).svg_data_uri(light="white", omitsize=True)}
