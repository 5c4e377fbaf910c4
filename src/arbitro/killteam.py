"""Kill Team's typed API. Build a question with `read(AttackQuestion, {...})` or by keywords; see docs/killteam.md.

An attack that the rules refuse raises `Illegal`, whose `answer` says why.
"""

from arbitro.core import Illegal
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.armies.files import load_army, parse_army
from arbitro.games.killteam.armies.picking import PickedTeam, pick_team
from arbitro.games.killteam.questions.phases import (
    ChargeQuestion,
    MoraleQuestion,
    PsychicQuestion,
    charge,
    morale,
    psychic,
)
from arbitro.games.killteam.questions.wounds import (
    AttackQuestion,
    InjuryQuestion,
    MortalsQuestion,
    VolleyQuestion,
    attack,
    injury,
    mortals,
    volley,
)
from arbitro.games.killteam.rules.phases.morale import Member
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Attacker, Readings, Situation, Target, Weapon
from arbitro.inputs import read

__all__ = [
    "Army",
    "AttackQuestion",
    "Attacker",
    "ChargeQuestion",
    "Illegal",
    "InjuryQuestion",
    "Member",
    "Model",
    "MoraleQuestion",
    "MortalsQuestion",
    "PickedTeam",
    "PsychicQuestion",
    "Readings",
    "Situation",
    "Target",
    "VolleyQuestion",
    "Weapon",
    "attack",
    "charge",
    "injury",
    "load_army",
    "morale",
    "mortals",
    "parse_army",
    "pick_team",
    "psychic",
    "read",
    "volley",
]
