"""Puts the routes, the page and the guards together."""

import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from fastapi import APIRouter, FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles

from arbitro.core import ArbitroError, Text
from arbitro.service import seats
from arbitro.service.calls import Refusal, error_reply
from arbitro.service.questions import release
from arbitro.service.routes import PREFIX, ROUTES
from arbitro.web import api, schema
from arbitro.web.exchange import call_of, response_to
from arbitro.web.guards import Guards
from arbitro.web.workers import HEAVY, Workers

STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where other programs leave them wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")

_pages = APIRouter(include_in_schema=False)


@_pages.api_route("/", methods=["GET", "HEAD"])
async def page() -> Response:
    return FileResponse(STATIC / "index.html")


@_pages.get("/favicon.ico")
async def icon() -> Response:
    return FileResponse(STATIC / "icon.svg")


@_pages.get("/openapi.json")
@_pages.get(f"{PREFIX}/openapi.json")
async def openapi(request: Request) -> Response:
    seats.answering(schema.complete, call_of(request))
    # It loads every game, which the server itself never does.
    return response_to(request, await api.work(request, partial(schema.complete, request.app.openapi())))


def create_app(
    home: Path,
    *,
    key: str | None = None,
    names: Collection[str] = (),
    address: str | None = None,
    megabytes: int = HEAVY.megabytes,
) -> FastAPI:
    """The server of the games under `home`, with `megabytes` for its heavy jobs.

    With a `key` it also answers to `names` and to any address. The seats' links lead to `address`.
    """
    app = FastAPI(
        title="Árbitro",
        version=release(),
        summary="A referee for tabletop games.",
        lifespan=_lifespan,
        openapi_url=None,
        redirect_slashes=False,
    )
    app.state.home, app.state.address, app.state.closing = home, address, False
    app.state.workers = Workers(HEAVY._replace(megabytes=megabytes))
    app.state.writing = WeakValueDictionary()
    for route in ROUTES:
        api.bind(app, route)
    app.router.routes += _pages.routes
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (ArbitroError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(GZipMiddleware, minimum_size=4096, compresslevel=3)
    app.add_middleware(Guards, key=key, names=names)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    workers: Workers = app.state.workers
    workers.start()
    yield
    await workers.close()


async def _explain(request: Request, failure: Exception) -> Response:
    # A 405 comes with the methods that are allowed.
    headers = getattr(failure, "headers", None)
    if not isinstance(failure, ArbitroError):
        # What is left is a wrong path or method, or a client that has gone and will read nothing.
        failure = Refusal(getattr(failure, "status_code", 400), "path", Text("web.no_such_route"))
    response = response_to(request, error_reply(failure, call_of(request)))
    response.headers.update(headers or {})
    return response
