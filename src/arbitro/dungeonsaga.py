"""Dungeon Saga's typed API. Build a question with `read(FightQuestion, {...})` or by keywords; see docs/dungeonsaga.md.

The questions about one model raise `Illegal`, whose `answer` says why, when the rules refuse the act.
"""

from arbitro.core import Illegal
from arbitro.games.dungeonsaga.questions.fights import (
    Attacker,
    Defender,
    FightQuestion,
    Shooter,
    ShotQuestion,
    Target,
    fight,
    shoot,
)
from arbitro.games.dungeonsaga.questions.maps import (
    AdviceQuestion,
    MapQuestion,
    SightQuestion,
    TurnQuestion,
    advise,
    look,
    read_board,
    take_turn,
)
from arbitro.games.dungeonsaga.questions.quests import DoorQuestion, QuestQuestion, open_door, our_quest
from arbitro.games.dungeonsaga.rules.fight import Readings
from arbitro.inputs import read

__all__ = [
    "AdviceQuestion",
    "Attacker",
    "Defender",
    "DoorQuestion",
    "FightQuestion",
    "Illegal",
    "MapQuestion",
    "QuestQuestion",
    "Readings",
    "Shooter",
    "ShotQuestion",
    "SightQuestion",
    "Target",
    "TurnQuestion",
    "advise",
    "fight",
    "look",
    "open_door",
    "our_quest",
    "read",
    "read_board",
    "shoot",
    "take_turn",
]
