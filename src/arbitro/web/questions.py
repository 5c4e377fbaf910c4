"""The routes that need no saved game."""

from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import Request, Response

from arbitro import referee
from arbitro.core.catalogues import catalogue
from arbitro.core.language import Lang
from arbitro.engine import registry
from arbitro.inputs.documents import read_document, read_documents
from arbitro.inputs.files import example
from arbitro.inputs.names import unknown
from arbitro.web import jobs
from arbitro.web.exchange import language, read_body, respond, work
from arbitro.web.replies import Refusal, Reply, json_reply
from arbitro.web.schema import api_router, json_of, takes

VERSION = version("arbitro")

router = api_router("questions")


@router.post("/ask", openapi_extra=takes("AnyQuestion"), responses={200: json_of("AnyAnswer")})
async def ask(request: Request) -> Response:
    """Answers a question. An illegal act is an answer, not an error."""
    return await work(request, jobs.ask, await read_body(request))


@router.get("/rules")
def rules(request: Request, topic: str | None = None) -> Response:
    """Explains every rule, or with `topic` those of one game or the one with that id."""
    return respond(request, json_reply({"rules": referee.rules(topic, lang=language(request))}))


@router.get("/examples/{game}")
def examples(request: Request, game: str) -> Response:
    """A game's example: a `setup` to start it with, and some legal `actions`."""
    _require(game, registry.NAMES)
    found = {
        "setup": read_document(example(game, "setup.toml")),
        "actions": read_documents(example(game, "actions.jsonl")),
    }
    return respond(request, json_reply(found))


@router.get("/messages/{part}", include_in_schema=False)
def messages(request: Request, part: str) -> Response:
    """The words of the page's shell (`web`) or of a game's screen."""
    _require(part, ("web", *registry.NAMES))
    return respond(request, _messages(part, language(request)))


@router.get("/status")
async def status(request: Request) -> Response:
    """Says that the server is there, with its version and its games."""
    return respond(request, json_reply({"version": VERSION, "games": registry.NAMES}))


def _require(name: str, known: tuple[str, ...]) -> None:
    if name not in known:
        raise Refusal(404, "game", unknown(name, known))


@cache
def _messages(part: str, lang: Lang) -> Reply:
    if part == "web":
        titles = {(title := registry.game(name).title).id: title.render(lang) for name in registry.NAMES}
        return json_reply(_wording("web", lang) | _wording("rulings", lang) | titles)
    return json_reply(_wording(f"web-{part}", lang) | _wording(part, lang))


def _wording(domain: str, lang: Lang) -> dict[str, Any]:
    """Each message by its id: its text, or its singular and plural."""
    wording: dict[str, Any] = {}
    # gettext has no public way to list a catalogue. It keeps a plural form under (id, index).
    for key, text in getattr(catalogue(domain, lang), "_catalog", {}).items():
        if isinstance(key, tuple):
            wording.setdefault(key[0], ["", ""])[key[1]] = text
        elif key:
            wording[key] = text
    return wording
