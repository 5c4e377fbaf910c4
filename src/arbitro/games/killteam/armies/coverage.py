"""How much of a set of files is understood: each model and weapon profile, read or listed with the reason."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from arbitro.armies.documents import Document
from arbitro.armies.tree import Gear, Profile
from arbitro.core import ArbitroError
from arbitro.games.killteam.armies.models import read_model
from arbitro.games.killteam.armies.reading.profiles import read_profile
from arbitro.games.killteam.armies.teams import WrittenModel
from arbitro.games.killteam.armies.weapons import is_header
from arbitro.games.killteam.state.profiles import Weapon

Status = Literal["plain", "applied", "no_bearing", "harmless", "partly", "unapplied", "unreadable"]
STATUSES: tuple[Status, ...] = ("plain", "applied", "no_bearing", "harmless", "partly", "unapplied", "unreadable")
COVERED = STATUSES[:4]

# A weapon is tried on this model. A header row is tried on this profile.
_BEARER = Profile("?", "model", (("s", "4"), ("t", "4"), ("w", "1"), ("a", "2")))
_BLANK_GUN = Profile("?", "weapon", (("type", "Assault 1"), ("s", "4"), ("ap", "0"), ("d", "1")))
_CHARACTERISTICS = {"name", "type", "strength", "ap", "damage", "range", "unapplied"}


class Assessment(NamedTuple):
    """A weapon profile, its ability's text, and the fields that the text became."""

    file: str
    name: str
    text: str
    status: Status
    meaning: dict[str, Any]


def assess(profile: Profile, file: str) -> Assessment:
    """The profile goes the way of one that a model carries. It carries two, since some abilities ask for a pair."""
    profiles = (profile, _BLANK_GUN) if is_header(profile) else (profile,)
    model = read_model(WrittenModel("?", _BEARER, gear=[Gear(profile.name, profiles, copies=2)]))
    meaning = {
        name: value for name, value in model.model_dump(mode="json").items() if name.startswith("when_") and value
    }
    for weapon in model.weapons:
        meaning |= _abilities(weapon)
    text, effects = profile.get("abilities"), read_profile(profile).meaning.clauses
    status: Status
    if trouble := model.carried[0].trouble:
        status = trouble
    elif model.unapplied or any(weapon.unapplied for weapon in model.weapons):
        status = "partly" if meaning else "unapplied"
    else:
        status = "applied" if effects else "plain" if text in ("", "-") else "no_bearing"
    return Assessment(file, profile.name, text, status, meaning)


def _abilities(weapon: Weapon) -> dict[str, Any]:
    fields = weapon.model_dump(mode="json", exclude_defaults=True, exclude=_CHARACTERISTICS)
    return weapon.model_dump(mode="json", include=set(fields), exclude_none=True)


def _is_readable(profile: Profile) -> bool:
    try:
        read_model(WrittenModel(profile.name, profile))
    except ArbitroError:
        return False
    return True


def coverage(documents: Sequence[Document]) -> dict[str, Any]:
    profiles = [(each, document.file) for document in documents for each in document.profiles]
    models = [(profile, file) for profile, file in profiles if profile.kind == "model"]
    unread = [{"file": file, "name": profile.name} for profile, file in models if not _is_readable(profile)]
    assessments = [assess(profile, file) for profile, file in profiles if profile.kind == "weapon"]
    counts = Counter(assessment.status for assessment in assessments)
    covered = sum(counts[status] for status in COVERED)
    return {
        "models": {"total": len(models), "read": len(models) - len(unread), "unreadable": unread},
        "weapons": {
            "total": len(assessments),
            "covered": covered,
            "coverage": covered / len(assessments) if assessments else 1.0,
            **{status: counts[status] for status in STATUSES},
        },
        "profiles": [assessment._asdict() for assessment in assessments],
    }
