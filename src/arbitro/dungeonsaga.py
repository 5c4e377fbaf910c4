"""Dungeon Saga's typed API. Build a question with `read(FightQuestion, {...})` or by keywords; see docs/dungeonsaga.md.

`take_turn` and `advise` raise `Illegal`, whose `answer` says why, when the rules refuse the act.
"""

from arbitro.core.answers import Illegal
from arbitro.games.dungeonsaga.fight import Readings
from arbitro.games.dungeonsaga.map_questions import (
    AdviceQuestion,
    MapQuestion,
    TurnQuestion,
    advise,
    read_board,
    take_turn,
)
from arbitro.games.dungeonsaga.questions import Attacker, Defender, FightQuestion, fight
from arbitro.inputs.forms import read

__all__ = [
    "AdviceQuestion",
    "Attacker",
    "Defender",
    "FightQuestion",
    "Illegal",
    "MapQuestion",
    "Readings",
    "TurnQuestion",
    "advise",
    "fight",
    "read",
    "read_board",
    "take_turn",
]
