"""Binds the service's table of routes to FastAPI."""

import asyncio
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from arbitro.service import saved_games, seats
from arbitro.service.calls import JSON, Reply, json_reply
from arbitro.service.routes import PREFIX, Route, respond
from arbitro.web import schema
from arbitro.web.exchange import call_of, read_body, response_to
from arbitro.web.live import next_revision, next_seen

# The report and the pictures have styles of their own, and nothing else.
_DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"


def bind(app: FastAPI, route: Route) -> None:
    async def endpoint(request: Request, **_: Any) -> Response:
        response = response_to(request, await _reply(request, route))
        if route.content_type != JSON:
            response.headers["Content-Security-Policy"] = _DOCUMENT_POLICY
        return response

    # FastAPI describes the parameters that it finds in the signature.
    first = inspect.Parameter("request", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=Request)
    vars(endpoint)["__signature__"] = inspect.Signature([first, *route.parameters])
    app.add_api_route(
        PREFIX + route.path,
        endpoint,
        methods=[route.method],
        name=route.function.__name__,
        description=inspect.getdoc(route.function),
        response_class=JSONResponse if route.content_type == JSON else Response,
        **schema.described(route),
    )


async def _reply(request: Request, route: Route) -> Reply:
    # The service would refuse a seat too, but only once its upload had been read.
    seats.answering(route.function, call_of(request))
    state, call = request.app.state, call_of(request, await read_body(request, route) if route.takes else b"")
    if route.function is saved_games.revision:
        seen = saved_games.seen_revision(call.query.get("after"))
        if call.is_seated:
            look = partial(work, request, partial(respond, call))
            return await next_seen(
                look, partial(call.saves.open, request.path_params["id"]), seen, lambda: state.closing
            )
        game = await asyncio.to_thread(call.saves.open, request.path_params["id"])
        return json_reply({"revision": await next_revision(game, seen, lambda: state.closing)})
    if route.weight == "light":
        return await asyncio.to_thread(respond, call)
    # A wrong `?lang=` is refused before any work is done.
    job = partial(respond, call._replace(spoken=call.lang))
    if not route.changes:
        return await work(request, job, whole_file=route.weight == "heavy")
    # Changes to one game queue here, and not on its file's lock, where each would keep a worker idle.
    async with state.writing.setdefault(request.path_params["id"], asyncio.Lock()):
        return await work(request, job)


async def work(request: Request, job: Callable[[], Reply], *, whole_file: bool = False) -> Reply:
    """A worker's reply. The job is dropped if the client stops waiting for it."""
    done: asyncio.Task[Reply] = asyncio.create_task(request.app.state.workers.run(job, whole_file=whole_file))
    gone = asyncio.create_task(_departure(request))
    try:
        await asyncio.wait((done, gone), return_when=asyncio.FIRST_COMPLETED)
        if not done.done():
            raise ClientDisconnect
        return done.result()
    finally:
        done.cancel()
        gone.cancel()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        continue
