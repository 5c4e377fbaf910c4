"""States and answers as they are stored: ids and numbers, in no language."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from arbitro.core import Answer, ArbitroError, Step, Text
from arbitro.core.language import from_stored, to_stored
from arbitro.engine import registry
from arbitro.inputs import read
from arbitro.saves.errors import StorageError
from arbitro.saves.journal import pack, unpack


class _Stored:
    """A packed state, which is read at most once."""

    def __init__(self, game: str, packed: bytes) -> None:
        self._game, self._packed = game, packed

    @cached_property
    def state(self) -> Any:
        stored = unpack(self._packed)
        return read_state(self._game, stored["state"], stored["version"])


recent = lru_cache(maxsize=64)(_Stored)


def pack_state(game: str, state: Any, *, read_back: bool = False) -> bytes:
    """A state past one of its own limits would never open again, so it is read now, unless it was just `read_back`."""
    packed = pack({"version": registry.game(game).play.version, "state": state.model_dump(mode="json")})
    if read_back:
        recent(game, packed).state = state
    load_state(game, packed)
    return packed


def load_state(game: str, packed: bytes) -> Any:
    return recent(game, packed).state


def read_state(game: str, state: dict[str, Any], version: int) -> Any:
    play = registry.game(game).play
    if version > play.version:
        raise StorageError("version", Text("saves.newer", found=version, known=play.version))
    try:
        return read(play.state, state if version == play.version else play.upgrade(state, version))
    except ArbitroError as error:
        raise error.within("state") from None


def store_answer(answer: Answer) -> dict[str, Any]:
    steps = [{"rule": rule, "text": text.to_data()} for rule, text in answer.steps]
    fields = {"result": answer.result, "needs": answer.needs, "assumed": answer.assumed, "extra": answer.extra}
    return {"steps": steps, **to_stored(fields)}


def load_answer(stored: Mapping[str, Any]) -> Answer:
    return Answer(
        [Step(step["rule"], Text.from_data(step["text"])) for step in stored["steps"]],
        result=from_stored(stored["result"]),
        needs=from_stored(stored["needs"]),
        assumed=stored["assumed"],
        extra=from_stored(stored["extra"]),
    )
