"""Dungeon Saga's typed API. Build a question with `read(FightQuestion, {...})` or by keywords; see docs/dungeonsaga.md.

`take_turn` and `advise` raise `Illegal`, whose `answer` says why, when the rules refuse the act.
"""

from arbitro.core import Illegal
from arbitro.games.dungeonsaga.questions.fights import Attacker, Defender, FightQuestion, fight
from arbitro.games.dungeonsaga.questions.maps import (
    AdviceQuestion,
    MapQuestion,
    TurnQuestion,
    advise,
    read_board,
    take_turn,
)
from arbitro.games.dungeonsaga.rules.fight import Readings
from arbitro.inputs import read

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
