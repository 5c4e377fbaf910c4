"""How much of a set of files is understood: each model, weapon and ability, read or listed with the reason."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from arbitro.armies.documents import Document
from arbitro.armies.tree import Gear, Profile
from arbitro.core import ArbitroError
from arbitro.games.killteam.armies.models import read_model
from arbitro.games.killteam.armies.reading.abilities import keywords
from arbitro.games.killteam.armies.reading.profiles import read_profile
from arbitro.games.killteam.armies.teams import WrittenModel, together
from arbitro.games.killteam.armies.weapons import is_header
from arbitro.games.killteam.state.characteristics import MOST_NAMES
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.profiles import Weapon

Status = Literal["plain", "applied", "no_bearing", "harmless", "partly", "unapplied", "unreadable"]
STATUSES: tuple[Status, ...] = ("plain", "applied", "no_bearing", "harmless", "partly", "unapplied", "unreadable")
COVERED = STATUSES[:4]

# Everything is tried on this model. A header row or an ability is tried with this weapon.
_BEARER = Profile("?", "model", (("m", "6"), ("s", "4"), ("t", "4"), ("w", "1"), ("a", "2"), ("ld", "7")))
_BLANK_GUN = Profile("?", "weapon", (("type", "Assault 1"), ("s", "4"), ("ap", "0"), ("d", "1")))
_LISTS = {"name", "datasheet", "keywords", "weapons", "carried", "applied", "unapplied", "no_bearing", "auras"}
_CHARACTERISTICS = {"name", "type", "strength", "ap", "damage", "range", "unapplied"}


class Assessment(NamedTuple):
    """A weapon profile or an ability, its text, and the fields that the text became."""

    file: str
    name: str
    text: str
    status: Status
    meaning: dict[str, Any]


def assess(profile: Profile, file: str) -> Assessment:
    """The profile goes the way of one that a model carries. It carries two, since some abilities ask for a pair."""
    profiles = (profile, _BLANK_GUN) if is_header(profile) else (profile,)
    model = read_model(WrittenModel("?", _BEARER, gear=[Gear(profile.name, profiles, copies=2)]))
    meaning = _meaning(model)
    text, effects = profile.get("abilities"), read_profile(profile).meaning.clauses
    status: Status
    if trouble := model.carried[0].trouble:
        status = trouble
    elif model.unapplied or any(weapon.unapplied for weapon in model.weapons):
        status = "partly" if meaning else "unapplied"
    else:
        status = "applied" if effects else "plain" if text in ("", "-") else "no_bearing"
    return Assessment(file, profile.name, text, status, meaning)


def assess_ability(profile: Profile, file: str) -> Assessment:
    """It goes to one of two friends, which both answer to whatever it calls them."""
    clauses = read_profile(profile).meaning.clauses
    names = [name for each in clauses for key in ("named", "giver") for name in keywords(each.when.get(key, ""))[:1]]
    sheets = [
        WrittenModel(name, _BEARER, gear=[Gear("?", profiles)], keywords=names[:MOST_NAMES])
        for name, profiles in (("bearer", (profile, _BLANK_GUN)), ("friend", ()))
    ]
    bearer, friend = map(read_model, together(sheets, as_team=False))
    given = [each.model_dump(mode="json", exclude_defaults=True) for each in friend.abilities if not each.may_change]
    meaning = _meaning(bearer) | ({"friends": given} if given else {})
    status: Status = "no_bearing" if bearer.no_bearing else "applied"
    if bearer.all_unapplied():
        status = "partly" if meaning else "unapplied"
    return Assessment(file, profile.name, profile.prose, status, meaning)


def _meaning(model: Model) -> dict[str, Any]:
    """What tells it and its weapons from a model with no abilities."""
    working = model.model_copy(update={"abilities": tuple(each for each in model.abilities if not each.may_change)})
    own = working.model_dump(mode="json", exclude_defaults=True, exclude=_LISTS)
    meaning = {name: value for name, value in own.items() if value != _plain_model().get(name)}
    for weapon in model.weapons:
        fields = _abilities(weapon)
        abilities = [*meaning.get("abilities", ()), *fields.get("abilities", ())]
        meaning |= fields | ({"abilities": abilities} if abilities else {})
    return meaning


@cache
def _plain_model() -> dict[str, Any]:
    return read_model(WrittenModel("?", _BEARER)).model_dump(mode="json", exclude_defaults=True)


def _abilities(weapon: Weapon) -> dict[str, Any]:
    """A trigger is written in full. The blank weapon also shows an AP or a Damage that was changed."""
    changed = {"ap", "damage"} if weapon.name in (None, _BLANK_GUN.name) else set()
    fields = weapon.model_dump(mode="json", exclude_defaults=True, exclude=_CHARACTERISTICS - changed)
    return fields | weapon.model_dump(mode="json", include=fields.keys() - {"abilities", "afflicts"}, exclude_none=True)


def _is_readable(profile: Profile) -> bool:
    try:
        read_model(WrittenModel(profile.name, profile))
    except ArbitroError:
        return False
    return True


def _tally(assessments: Sequence[Assessment]) -> dict[str, Any]:
    counts = Counter(assessment.status for assessment in assessments)
    covered = sum(counts[status] for status in COVERED)
    share = covered / len(assessments) if assessments else 1.0
    return {
        "total": len(assessments),
        "covered": covered,
        "coverage": share,
        **{each: counts[each] for each in STATUSES},
    }


def _offered(documents: Sequence[Document]) -> list[Assessment]:
    """Each distinct ability, even one that is hidden until something else is chosen."""
    found: dict[Profile, str] = {}
    for document in documents:
        for profile in map(document.profile, (*document.root.iter("profile"), *document.root.iter("rule"))):
            if profile.kind not in ("model", "weapon"):
                found.setdefault(profile, document.file)
    return [assess_ability(profile, file) for profile, file in found.items()]


def coverage(documents: Sequence[Document], army: Sequence[Model]) -> dict[str, Any]:
    """`army` is the models that the documents give."""
    profiles = [(each, document.file) for document in documents for each in document.profiles]
    models = [(profile, file) for profile, file in profiles if profile.kind == "model"]
    unread = [{"file": file, "name": profile.name} for profile, file in models if not _is_readable(profile)]
    weapons = [assess(profile, file) for profile, file in profiles if profile.kind == "weapon"]
    abilities, wanting = _offered(documents), sum(bool(each.all_unapplied() or each.auras) for each in army)
    return {
        "models": {"total": len(models), "read": len(models) - len(unread), "unreadable": unread},
        "army": {"total": len(army), "unapplied": wanting, "share": wanting / len(army)},
        "weapons": _tally(weapons),
        "abilities": _tally(abilities),
        "profiles": [each._asdict() for each in weapons],
        "texts": [each._asdict() for each in abilities],
    }
