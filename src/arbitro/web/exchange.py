"""From an HTTP request to a call, and from its reply to a response."""

import re

from starlette.requests import Request
from starlette.responses import Response

from arbitro.core import locale_language
from arbitro.referee import read_language
from arbitro.service.calls import Call, Reply
from arbitro.service.routes import Route

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")

_SPOKEN = re.compile(r"(?:^|,)\s*(es|en)\b", re.IGNORECASE)


def call_of(request: Request, body: bytes = b"") -> Call:
    """The caller's language is the browser's, or else the server's."""
    accepted = _SPOKEN.search(request.headers.get("accept-language", "")[:200])
    spoken = read_language(accepted[1]) if accepted else locale_language()
    home, link, query = request.app.state.home, request.scope.get("link"), dict(request.query_params)
    return Call(request.method, request.scope["path"], query, body, spoken, home, link, _address(request))


def _address(request: Request) -> str | None:
    """Where other phones reach the server: where this one did, unless that is the computer's own loopback."""
    host = request.headers.get("host", "").lower()
    address: str | None = request.app.state.address
    return address and (address if host.startswith(LOOPBACK) else f"http://{host}")


async def read_body(request: Request, route: Route) -> bytes:
    route.require_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        route.require_size(len(body))
    return bytes(body)


def response_to(request: Request, reply: Reply) -> Response:
    # Browsers log each 4xx as a failure of the page, so the page asks for the errors that it shows to come as 200.
    softened = reply.status in (404, 409, 413, 422, 429) and request.headers.get("arbitro-errors") == "200"
    return Response(reply.body, 200 if softened else reply.status, media_type=reply.content_type)
