"""What a profile or a rule means, by its type as well as its text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from arbitro.armies.tree import Profile
from arbitro.games.killteam.armies.reading.clauses import Clause, Conditions
from arbitro.games.killteam.armies.reading.meanings import Meaning, meaning_of, unread
from arbitro.inputs import fold

# Profiles of other types, such as ammunition and orders, hold only when a player picks them.
_ALWAYS_ON = ("ability", "abilities", "wargear", "rule", "psychic power", "")
ORDERS = "astra militarum orders"
_ORDERED = {"near": "12", "named": "@astra_militarum", "lacking": "@commander", "others": "", "pick": ""}
_ORDERED |= {"once": "round", "lasts": "phase", "shooting": ""}

# Two tables that files often only point to, with their effects as the catalogues give them (KT-31).
_CANTICLES = """Pick 1 option at the start of each battle round.
1. Incantation of the Iron Soul: This model can re-roll failed Nerve tests.
2. Litany of the Electromancer: At the start of the Fight phase roll 1 D6 for each enemy model within 1"; on a 6+ that
enemy suffers a mortal wound.
3. Chant of the Remorseless Fist: In close combat this model can re-roll hit rolls of 1.
4. Shroudpsalm: If this model is obscured, subtract 1 from hit rolls for ranged attacks that target this model.
5. Invocation of the Machine Might: Add 1 to its Strength.
6. Benediction of the Omnissiah: In the Shooting phase this model can re-roll hit rolls of 1."""
_ORDERS = {
    "Take Aim!": {"reroll_hits": "ones"},
    "Bring it Down!": {"reroll_wounds": "ones"},
    "Forwards, for the Emperor!": {"fires_after_advancing": "1"},
    "Get Back in the Fight!": {"shoots_after_falling_back": "1"},
    # These two let a model act out of its phase, which players can always do.
    "Move! Move! Move!": {"order": ""},
    "Fix Bayonets!": {"order": ""},
}


class Named(NamedTuple):
    """An ability's name and meaning, and the `text` that it was read from."""

    name: str
    meaning: Meaning
    text: str = ""

    def unread(self) -> Meaning:
        return unread(self.text, self.name)


@lru_cache(maxsize=4096)
def read_profile(profile: Profile) -> Named:
    name, text = profile.name or "?", profile.get("abilities") if profile.kind == "weapon" else profile.prose or "?"
    if profile.kind == "psyker":
        return Named(name, _psyker(profile), "psychic")
    if profile.kind == "psychic power":
        name = re.sub(r"^\d\. (?=\w)", "", name)
    if fold(name) == "canticles of the omnissiah" and re.fullmatch(r"see page \d+ of the [a-z ]{1,40}\.?", fold(text)):
        text = " ".join(_CANTICLES.split())
    meaning = meaning_of(text, name)
    clauses = [each for clause in meaning.clauses for each in _in_full(clause, name)]
    if profile.kind == ORDERS and meaning.clauses and meaning.whole:
        clauses = [_order(name, each.kind, each.value) for each in clauses]
    elif profile.kind == ORDERS and (listed := _ORDERS.get(name)):
        return Named(name, Meaning(tuple(_order(name, *each) for each in listed.items())), text)
    elif profile.kind not in (*_ALWAYS_ON, "weapon"):
        clauses = [each.given(option=name, choice=profile.kind.title()) for each in clauses]
    return Named(name, meaning._replace(clauses=tuple(clauses)), text)


def _psyker(profile: Profile) -> Meaning:
    numbers = {"powers": profile.get("manifest"), "denials": profile.get("deny")}
    if not all(re.fullmatch("[0-9]", each) for each in numbers.values()):
        return Meaning((), ("psychic",))
    return Meaning(tuple(Clause(kind, value, "BEARER", Conditions()) for kind, value in numbers.items()))


def _order(name: str, kind: str, value: str) -> Clause:
    return Clause(kind, value, "OTHERS", Conditions(_ORDERED)).given(option=name, choice="Voice of Command")


def _in_full(clause: Clause, name: str) -> Sequence[Clause]:
    """The changes that a clause stands for."""
    kind, when = clause.kind, clause.when
    if kind == "orders":
        return [_order(order, *each).given(listed="") for order, changes in _ORDERS.items() for each in changes.items()]
    if fold(name).startswith("psybolt") and kind in ("warp_charge", "psybolt", "psybolt_range", "psybolt_damage"):
        # KT-25 is the usual Psybolt.
        usual = kind == "psybolt" or (kind, clause.value) in (("warp_charge", "5"), ("psybolt_range", "18"))
        return [clause._replace(kind="written" if usual else kind).without("power")]
    if "power" in when and kind in ("bolt", "psybolt_range"):
        bolt = {"on": "1", "count": when.get("count", "1"), "reach": when.get("reach", clause.value)}
        return [clause._replace(kind="strike", value="psychic").given(**bolt)]
    if kind == "missed_on":
        # The players roll for the face, and choose it. A 1 misses anyway.
        return [clause._replace(value=face).given(option=f"{name} {face}") for face in "23456"]
    if "/" in name and "power" in when:
        # One power with a name for each of its two uses.
        uses = [use.strip() for use in name.split("/", 1)]
        chosen = [use for use, side in zip(uses, ("chosen_friend", "chosen_enemy"), strict=True) if side in when]
        return [clause.given(option=use) for use in chosen or uses]
    return [clause]
