"""From a request to its response: the language, the body, and the job in between."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text, locale_language
from arbitro.inputs.files import MEGABYTE
from arbitro.referee import read_language
from arbitro.web.replies import Refusal, Reply
from arbitro.web.worker import Job
from arbitro.web.workers import Workers

LARGEST_BODY = 4 * MEGABYTE
LARGEST_UPLOAD = 32 * MEGABYTE

_SPOKEN = re.compile(r"(?:^|,)\s*(es|en)\b", re.IGNORECASE)


def language(request: Request) -> Lang:
    """`?lang=`, or else the browser's language, or else the server's."""
    given = request.query_params.get("lang")
    return read_language(given) if given else _accepted(request)


def preferred_language(request: Request) -> Lang:
    """The same for wording an error, which may be that `?lang=` is wrong."""
    try:
        return language(request)
    except ArbitroError:
        return _accepted(request)


def _accepted(request: Request) -> Lang:
    spoken = _SPOKEN.search(request.headers.get("accept-language", "")[:200])
    return read_language(spoken[1]) if spoken else locale_language()


async def read_body(request: Request, limit: int = LARGEST_BODY) -> bytes:
    too_large = Refusal(413, "body", Text("web.too_large", megabytes=limit // MEGABYTE))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def respond(request: Request, reply: Reply) -> Response:
    # Browsers log each 4xx as a failure of the page, so the page asks for the errors that it shows to come as 200.
    softened = reply.status in (404, 409, 413, 422, 429) and request.headers.get("arbitro-errors") == "200"
    return Response(reply.body, 200 if softened else reply.status, media_type=reply.kind)


async def work(request: Request, function: Callable[..., Any], *arguments: Any, whole_file: bool = False) -> Response:
    """The response of a job, which is dropped if the client stops waiting for it."""
    workers: Workers = request.app.state.workers
    job = asyncio.ensure_future(workers.run(Job(function, language(request), arguments), whole_file=whole_file))
    gone = asyncio.ensure_future(departure(request))
    try:
        await asyncio.wait((job, gone), return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise ClientDisconnect
        return respond(request, job.result())
    finally:
        job.cancel()
        gone.cancel()


async def departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        continue
