"""What a seat may call, and the GM's routes for the seats' links. A route that is not named here refuses every seat."""

import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.engine.seats import Forbidden
from arbitro.inputs import Form, Name, field_name, read
from arbitro.saves import SeatedGame, StorageError
from arbitro.saves.database import COMMITTING
from arbitro.saves.seats.links import Link, Links
from arbitro.saves.sending import Change
from arbitro.service import questions, saved_games, sharing
from arbitro.service.calls import Call, Data

Function = Callable[..., Data | str]


class Invitation(Form):
    seat: Name
    only: Annotated[tuple[Name, ...], Field(max_length=400)] = ()


def seats(call: Call, id: str) -> Data:
    """The game's `seats` with their members, and the `links` to them. `address` is null if phones cannot connect."""
    game = call.saves.open(id)
    return {
        "seats": [{"name": name, "members": members} for name, members in game.seats().items()],
        "links": [_shown(call, link) for link in Links(call.saves.home).of(game.id)],
        "address": call.address,
    }


def invite(call: Call, id: str) -> Data:
    """Makes a link to a `seat`, for a phone that acts for all of its members or `only` for some."""
    asked, game = read(Invitation, call.json()), call.saves.open(id)
    seat = game.seat(asked.seat, asked.only).seat
    COMMITTING.set()
    return _shown(call, Links(call.saves.home).add(game.id, game.game, seat))


def revoke(call: Call, id: str, key: str) -> Data:
    """Shuts a link's phones out at once."""
    game = call.saves.open(id)
    COMMITTING.set()
    Links(call.saves.home).revoke(game.id, key)
    return {"revoked": key}


def _shown(call: Call, link: Link) -> Data:
    url = call.address and f"{call.address}/?key={link.key}#/{link.game}/games/{link.id}"
    return {"key": link.key, "seat": link.seat.name, "only": link.seat.only, "link": url}


def _status(call: Call) -> Data:
    return questions.status(call) | ({"seat": {"game": call.link.game, "id": call.link.id}} if call.link else {})


def _list_games(call: Call) -> Data:
    if call.link is None:
        raise _refusal()
    return {"games": [_as_seat(lambda _, game: game.summary(), call, call.link.id)]}


def _act(call: Call, game: SeatedGame) -> Data:
    action = {field: value for field, value in call.json().items() if value or field_name(field) != "key"}
    return game.do(action, lang=call.lang)


def _cancel(call: Call, game: SeatedGame) -> Data:
    return game.cancel(**dict(read(Change, call.json() if call.body else {})), lang=call.lang)


def _log(call: Call, game: SeatedGame, after: Any, before: Any, limit: Any) -> Data:
    return {"entries": game.log(after=after, before=before, limit=limit, lang=call.lang)}


def _revision(_: Call, game: SeatedGame, after: str | None) -> Data:
    saved_games.seen_revision(after)
    return {"revision": game.revision()}


def _picture(call: Call, game: SeatedGame) -> str:
    if (svg := game.picture(lang=call.lang)) is None:
        raise ArbitroError("id", Text("web.no_picture"))
    return svg


def _as_seat(function: Function, call: Call, id: str, *rest: object) -> Any:
    if call.link and (id != call.link.id or "seat" in call.query):
        raise _refusal()
    try:
        saved = call.saves.open(id)
        # A game that is gone must not be mistaken for another that has its id for a name.
        if call.link and saved.id != id:
            raise _refusal()
        return function(call, SeatedGame(saved, call.link.seat) if call.link else saved.seat(call.query["seat"]), *rest)
    except StorageError:
        raise StorageError("", Text("seats.ask_the_gm")) from None


# Each route's function, and the one that answers a seat in its place.
_OF_A_GAME: dict[Function, Function] = {
    saved_games.show: lambda call, game: game.show(lang=call.lang),
    saved_games.act: _act,
    saved_games.odds: lambda call, game: game.odds(call.json(), lang=call.lang),
    saved_games.ask_about: lambda call, game: game.ask(call.json(), lang=call.lang),
    saved_games.cancel: _cancel,
    saved_games.log: _log,
    saved_games.revision: _revision,
    saved_games.export: lambda call, game: json.dumps(game.export(lang=call.lang)),
    saved_games.report: lambda call, game: game.report(lang=call.lang),
    saved_games.picture: _picture,
}
_FOR_SEATS: dict[Function, Function] = {
    # These read nothing that is stored.
    **{function: function for function in (questions.ask, questions.rules, questions.messages, sharing.qr)},
    questions.status: _status,
    saved_games.list_games: _list_games,
    **{function: partial(_as_seat, own) for function, own in _OF_A_GAME.items()},
}


def answering(function: Callable[..., Any], call: Call) -> Function:
    """What answers a call to a route: for the GM its own function, and for a seat only what is allowed above."""
    if not call.is_seated:
        return function
    if function not in _FOR_SEATS:
        raise _refusal()
    return _FOR_SEATS[function]


def _refusal() -> Forbidden:
    return Forbidden("seat", Text("seats.gm_only"))
