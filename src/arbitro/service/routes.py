"""The table of routes, and the one way to call them."""

import inspect
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from arbitro.core import ArbitroError, Text
from arbitro.inputs.files import MEGABYTE
from arbitro.service import armies, forms, library, questions, saved_games, seats, sharing
from arbitro.service.calls import JSON, Call, Data, Refusal, Reply, error_reply, json_reply

PREFIX = "/api/v1"
LARGEST_BODY = 4 * MEGABYTE
LARGEST_UPLOAD = 32 * MEGABYTE


@dataclass(frozen=True)
class Route:
    """`function` takes the call and then, by name, the parts of the path and of the query. It gives data or a text.

    A light route is always quick. A heavy one reads or writes a whole file. Any other may turn out to be either.
    """

    method: str
    path: str
    function: Callable[..., Data | str]
    weight: Literal["light", "varies", "heavy"] = "varies"
    # Whether it adds to a game's journal.
    changes: bool = False
    # The names that its body and its reply have in the schema.
    takes: str = ""
    gives: str = ""
    status: int = 200
    content_type: str = JSON
    public: bool = True

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(PREFIX + re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))

    def require_size(self, size: int) -> None:
        largest = LARGEST_UPLOAD if self.weight == "heavy" else LARGEST_BODY
        if size > largest:
            raise Refusal(413, "body", Text("web.too_large", megabytes=largest // MEGABYTE))


ROUTES = (
    Route("POST", "/ask", questions.ask, takes="AnyQuestion", gives="AnyAnswer"),
    Route("GET", "/rules", questions.rules, "light"),
    Route("GET", "/examples/{game}", questions.examples, "light"),
    Route("GET", "/messages/{part}", questions.messages, "light", public=False),
    Route("GET", "/forms/{game}", forms.forms, public=False),
    Route("POST", "/qr", sharing.qr, takes="Link", public=False),
    Route("GET", "/status", questions.status, "light"),
    Route("GET", "/games", saved_games.list_games),
    Route("POST", "/games", saved_games.new_game, takes="AnySetup", status=201),
    Route("POST", "/games/import", saved_games.import_game, "heavy", takes="AnyExport", status=201),
    Route("GET", "/games/{id}", saved_games.show),
    Route("PATCH", "/games/{id}", saved_games.rename, changes=True, takes="Renaming"),
    Route("DELETE", "/games/{id}", saved_games.delete),
    Route("POST", "/games/{id}/actions", saved_games.act, changes=True, takes="AnyAction", gives="AnyAnswer"),
    Route("POST", "/games/{id}/odds", saved_games.odds, takes="AnyAction", gives="AnyAnswer"),
    Route("POST", "/games/{id}/ask", saved_games.ask_about, takes="AnyQuestion", gives="AnyAnswer"),
    Route("POST", "/games/{id}/undo", saved_games.undo, changes=True, takes="Change"),
    Route("POST", "/games/{id}/redo", saved_games.redo, changes=True, takes="Change"),
    Route("POST", "/games/{id}/cancel", saved_games.cancel, changes=True, takes="Change"),
    Route("GET", "/games/{id}/log", saved_games.log),
    Route("GET", "/games/{id}/revision", saved_games.revision, "light"),
    Route("GET", "/games/{id}/export", saved_games.export, "heavy"),
    Route("GET", "/games/{id}/report", saved_games.report, "heavy", content_type="text/html"),
    Route("GET", "/games/{id}/picture", saved_games.picture, content_type="image/svg+xml"),
    Route("GET", "/games/{id}/seats", seats.seats),
    Route("POST", "/games/{id}/seats", seats.invite, takes="Invitation", status=201),
    Route("DELETE", "/games/{id}/seats/{key}", seats.revoke),
    Route("GET", "/deleted", saved_games.list_deleted),
    Route("POST", "/deleted/{id}/restore", saved_games.restore),
    Route("GET", "/library/exo", library.list_ships),
    Route("POST", "/library/exo", library.change_ships, takes="LibraryChange"),
    Route("POST", "/library/exo/import", library.import_ships, takes="AnySetup"),
    Route("GET", "/library/exo/export", library.export_ships),
    Route("POST", "/armies", armies.armies, "heavy", takes="Upload"),
    Route("GET", "/armies/whfb", armies.bundled, public=False),
)


def respond(call: Call) -> Reply:
    """The reply to any call. An error is a reply like any other."""
    try:
        route, in_path = find(call.method, call.path)
        function = seats.answering(route.function, call)
        route.require_size(len(call.body))
        given = {**call.query, **in_path}
        outcome = function(call, *(given.get(each.name, each.default) for each in route.parameters))
        if isinstance(outcome, str):
            return Reply(route.status, route.content_type, outcome.encode())
        return json_reply(outcome, route.status)
    except ArbitroError as error:
        return error_reply(error, call)
    except MemoryError:
        return error_reply(Refusal(422, "", Text("web.out_of_memory")), call)
    except Exception:
        traceback.print_exc()
        return error_reply(Refusal(500, "", Text("web.failed")), call)


def find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    """A route, and the named parts of its path."""
    status = 404
    for route in ROUTES:
        if match := route.pattern.fullmatch(path):
            if route.method == method:
                return route, match.groupdict()
            status = 405
    raise Refusal(status, "path", Text("web.no_such_route"))
