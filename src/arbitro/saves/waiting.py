"""An action that waits for dice, and how what is sent next goes on with it."""

from typing import Any

from arbitro.chance.tray import joined
from arbitro.core import ArbitroError, Text
from arbitro.engine import Play

_ROLLED = {"dice", "choices", "seed", "effort"}


def whole_action(play: Play[Any], sent: dict[str, Any], waiting: dict[str, Any] | None) -> dict[str, Any]:
    """What was sent, or the waiting action with the further dice and choices that were sent."""
    if "do" in sent or not sent.keys() <= _ROLLED:
        return sent
    if waiting is None:
        raise ArbitroError("do", Text("saves.nothing_waiting"))
    so_far, more = play.read_action(waiting), play.read_action(_bare(waiting) | sent)
    lists = {
        "dice": joined(so_far.dice or {}, more.dice or {}),
        "choices": joined(so_far.choices or {}, more.choices or {}),
    }
    return waiting | sent | {kind: each for kind, each in lists.items() if each}


def require_the_same(play: Play[Any], action: dict[str, Any], waiting: dict[str, Any]) -> None:
    """A waiting action can be sent again with other dice, but another must not push it aside."""
    if play.read_action(_bare(action)) != play.read_action(_bare(waiting)):
        raise ArbitroError("do", Text("saves.another_is_waiting"))


def _bare(action: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in action.items() if field not in _ROLLED}
