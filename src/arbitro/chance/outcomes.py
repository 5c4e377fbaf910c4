"""Outcomes that players tell, such as "1 hit", instead of entering faces.

A told die is written `~4`: one that did what a 4 would. Its face stands for all that mean the same, and is never shown.
"""

from collections.abc import Hashable
from typing import Any, TypeVar

from arbitro.chance.counts import Counted
from arbitro.chance.throws import Hands, Throw
from arbitro.core import ArbitroError, Step, Text

T = TypeVar("T", bound=Hashable)


class Told(int):
    """The face of a told die."""


def written(face: int) -> int | str:
    return f"~{face}" if isinstance(face, Told) else face


def ways_to_tell(throw: Throw[Any]) -> dict[str, Any]:
    """For `needs`: the `counts` or the `outcomes` by which players can tell a throw."""
    if isinstance(throw, Counted):
        return {"counts": [{"text": text, "die": written(Told(face))} for text, face in throw.asked]}
    return {"outcomes": told} if (told := outcomes(throw)) else {}


def outcomes(throw: Throw[Any]) -> list[dict[str, Any]]:
    """What players can tell of a throw, from the lowest roll up, each with the `dice` that say so."""
    examples = throw.examples() if throw.words else {}
    if len(examples) > throw.most_told or all(len(throw.faces_for(outcome)) == 1 for outcome in examples):
        return []
    return [
        {
            "text": _in_words(throw, outcome),
            "faces": throw.faces_for(outcome),
            "dice": {
                roll.name: [[written(Told(face)) for face in hand]]
                for (roll, _), hand in zip(throw.parts, hands, strict=True)
            },
        }
        for outcome, hands in examples.items()
    ]


def told_step(throw: Throw[T], hands: Hands, outcome: T) -> Step:
    roll = throw.parts[0][0]
    if not throw.words:
        raise ArbitroError(f"dice.{roll.name}", Text("chance.faces_needed", about=roll.about))
    if not all(isinstance(face, Told) for hand in hands for face in hand):
        raise ArbitroError(f"dice.{roll.name}", Text("chance.told_in_part", about=roll.about))
    return Step(roll.rule, Text("chance.told", about=roll.about, outcome=_in_words(throw, outcome)))


def _in_words(throw: Throw[T], outcome: T) -> Text | str:
    assert throw.words
    words, faces = throw.words(outcome), throw.faces_for(outcome)
    if not faces:
        return words
    run = len(faces) > 1 and faces[-1] - faces[0] == len(faces) - 1
    return Text("chance.outcome", outcome=words, faces=f"{faces[0]}–{faces[-1]}" if run else faces)
