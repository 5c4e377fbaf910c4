"""Exo's typed API. Build a question with `read(ShotQuestion, {...})` or by keywords; see docs/exo.md.

A question that the rules refuse raises `Illegal`, whose `answer` says why. `PLAY` runs an encounter without saving it.
"""

from arbitro.core import Illegal
from arbitro.games.exo.play import PLAY
from arbitro.games.exo.questions.escape import EscapeQuestion, escape
from arbitro.games.exo.questions.files import read_scene, read_tables
from arbitro.games.exo.questions.rolls import (
    CheckQuestion,
    ContestQuestion,
    PositionQuestion,
    ShotQuestion,
    check,
    contest,
    position,
    shot,
)
from arbitro.games.exo.questions.simulation import SimulateQuestion, simulate
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.scene import Scene
from arbitro.inputs import read
from arbitro.saves.library import ShipLibrary

__all__ = [
    "PLAY",
    "CheckQuestion",
    "ContestQuestion",
    "Encounter",
    "EscapeQuestion",
    "Illegal",
    "PositionQuestion",
    "Scene",
    "ShipLibrary",
    "ShotQuestion",
    "SimulateQuestion",
    "check",
    "contest",
    "escape",
    "position",
    "read",
    "read_scene",
    "read_tables",
    "shot",
    "simulate",
]
