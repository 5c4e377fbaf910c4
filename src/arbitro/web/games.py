"""The routes of saved games."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Any

from fastapi import Request, Response

from arbitro.core.errors import ArbitroError
from arbitro.inputs.fields import parse_whole
from arbitro.saves import Saves
from arbitro.saves.sending import LAST_REVISION
from arbitro.web import jobs
from arbitro.web.exchange import LARGEST_UPLOAD, read_body, respond, work
from arbitro.web.live import next_revision
from arbitro.web.replies import json_reply
from arbitro.web.schema import api_router, json_of, takes

# The report and the pictures have styles of their own, and nothing else.
_DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
_ANSWERED: dict[int | str, dict[str, Any]] = {200: json_of("AnyAnswer")}
_GUARDED = takes("Change", required=False)

router = api_router("saved games", "/games")


async def _work(request: Request, function: Callable[..., Any], *arguments: Any, whole_file: bool = False) -> Response:
    return await work(request, function, request.app.state.home, *arguments, whole_file=whole_file)


async def _change(request: Request, function: Callable[..., Any], id: str, *arguments: Any) -> Response:
    body = await read_body(request)
    # A job may be started twice, so a change that has no key gets one.
    key = secrets.token_hex(8)
    # Changes to one game queue here, and not on its file's lock, where each would keep a worker idle.
    async with request.app.state.writing.setdefault(id, asyncio.Lock()):
        return await _work(request, function, id, *arguments, body, key)


@router.get("")
async def list_games(request: Request) -> Response:
    """Every saved game, the latest played first."""
    return await _work(request, jobs.list_games)


@router.post("", status_code=201, openapi_extra=takes("AnySetup"))
async def new_game(request: Request) -> Response:
    """Starts a game from a setup, which can name no file."""
    return await _work(request, jobs.new_game, await read_body(request))


@router.post("/import", status_code=201, openapi_extra=takes("AnyExport"))
async def import_game(request: Request) -> Response:
    """Makes a new saved game from an export."""
    return await _work(request, jobs.import_game, await read_body(request, LARGEST_UPLOAD), whole_file=True)


@router.get("/{id}")
async def show(request: Request, id: str) -> Response:
    """The game as it stands: its `revision`, `state`, `view` and `sheets`, and any action `waiting` for dice."""
    return await _work(request, jobs.show, id)


@router.patch("/{id}", openapi_extra=takes("Renaming"))
async def rename(request: Request, id: str) -> Response:
    """Renames the game."""
    return await _change(request, jobs.rename, id)


@router.delete("/{id}")
async def delete(request: Request, id: str) -> Response:
    """Moves the game to the folder of deleted games."""
    return await _work(request, jobs.delete, id)


@router.post("/{id}/actions", openapi_extra=takes("AnyAction"), responses=_ANSWERED)
async def act(request: Request, id: str) -> Response:
    """Plays an action, and answers once it is stored. Without `do`, adds dice or choices to the one that waits."""
    return await _change(request, jobs.act, id)


@router.post("/{id}/odds", openapi_extra=takes("AnyAction"), responses=_ANSWERED)
async def odds(request: Request, id: str) -> Response:
    """The odds of an action, or its answer if it takes no dice. Nothing is stored."""
    return await _work(request, jobs.odds, id, await read_body(request))


@router.post("/{id}/undo", openapi_extra=_GUARDED)
async def undo(request: Request, id: str) -> Response:
    """Takes back the last action, or the last dice of the one that waits."""
    return await _change(request, jobs.step, id, "undo")


@router.post("/{id}/redo", openapi_extra=_GUARDED)
async def redo(request: Request, id: str) -> Response:
    """Reverses the last undo."""
    return await _change(request, jobs.step, id, "redo")


@router.post("/{id}/cancel", openapi_extra=_GUARDED)
async def cancel(request: Request, id: str) -> Response:
    """Drops the action that waits for dice."""
    return await _change(request, jobs.step, id, "cancel")


@router.get("/{id}/log")
async def log(
    request: Request, id: str, after: str | None = None, before: str | None = None, limit: str = "100"
) -> Response:
    """The latest `limit` entries between the revisions `after` and `before`, oldest first."""
    return await _work(request, jobs.log, id, {"after": after, "before": before, "limit": limit})


@router.get("/{id}/revision")
async def revision(request: Request, id: str, after: str | None = None) -> Response:
    """The game's revision. With `after`, waits up to five seconds for it to be another."""
    try:
        seen = None if after is None else parse_whole(after, -1, LAST_REVISION)
    except ArbitroError as error:
        raise error.within("after") from None
    game = await asyncio.to_thread(Saves(request.app.state.home).open, id)
    return respond(
        request, json_reply({"revision": await next_revision(game, seen, lambda: request.app.state.closing)})
    )


@router.get("/{id}/export")
async def export(request: Request, id: str) -> Response:
    """The whole game as one document, with all that was undone."""
    return await _work(request, jobs.export, id, whole_file=True)


@router.get("/{id}/report", response_class=Response, responses={200: {"content": {"text/html": {}}}})
async def report(request: Request, id: str) -> Response:
    """The battle report: one HTML page that needs no other file."""
    return _as_document(await _work(request, jobs.report, id, whole_file=True))


@router.get("/{id}/picture", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
async def picture(request: Request, id: str) -> Response:
    """The table as SVG, for games that have one."""
    return _as_document(await _work(request, jobs.picture, id))


def _as_document(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _DOCUMENT_POLICY
    return response
