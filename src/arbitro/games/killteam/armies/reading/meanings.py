"""What an ability's whole text means: its sentences together, and its table of options if it has one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from arbitro.games.killteam.armies.reading.clauses import Clause, Conditions, clauses_of, with_subjects
from arbitro.games.killteam.armies.reading.grammar import topics
from arbitro.games.killteam.armies.reading.sentences import plain, sentences
from arbitro.games.killteam.state.abilities import Role

LONGEST_TEXT = 4000
_NOTHING = ("", "-", "n/a", "none")
_AFRESH = ("in addition ", "WEAPON ", "when attacking with WEAPON ", "a @")
# Nothing else in a text can take these back.
FIRM = ("warp_charge", "no_injury_roll")
_AMENDING = ("pick", "pick_a_weapon", "stances", "also", "unless_it_ran", "spares", "once_a_battle")
_ROW = re.compile(r"(?:^| )(\d)\+?(?:\.| -) ([A-Z][\w' -]{1,50}): ?")
# All that may be said before a table: of one whose rows add up round by round, and of one to pick or roll on.
_BY_ROUND = """
    models with this ability gain a bonus depending on which battle round it is as shown in the table below note that
    all bonuses are cumulative for example second model ignores wounds roll of 6 and you can reroll d6 when determining
    how far advances or charges
"""
_TO_PICK = """
    at the start of each battle round pick which from table below is in effect for duration same may not be picked twice
    during alternatively you can randomly determine by rolling a d6 and consulting note that if it takes even has been
    earlier models with this ability gain bonus depending on they have taken before roll to see your kill team using
    applies all 1 option
"""


class Meaning(NamedTuple):
    """The clauses understood. What is not understood `may_change` some rolls, and some `of_friends`."""

    clauses: tuple[Clause, ...] = ()
    may_change: tuple[Role, ...] = ()
    of_friends: tuple[Role, ...] = ()
    # The keywords of those friends, if it names them.
    friends: str = ""

    @property
    def whole(self) -> bool:
        return not self.may_change


@lru_cache(maxsize=4096)
def meaning_of(text: str, name: str) -> Meaning:
    """`name` is that of the ability or weapon."""
    if len(text) > LONGEST_TEXT:
        return Meaning((), topics.ALL_ROLES)
    if text.lower() in _NOTHING:
        return Meaning()
    if re.match(r"if a model fires a markerlight\b.* markerlight counters", text, re.IGNORECASE):
        # KT-30 is this rule.
        return Meaning((Clause("markerlight", "1", "BEARER", Conditions()),))
    heading, *cells = _ROW.split(text)
    if len(cells) > 3:
        return _table(heading, name, zip(cells[::3], cells[1::3], cells[2::3], strict=True))
    if either := re.fullmatch(r"Choose one: (.+) OR (.+)", text):
        rows = [
            (_prose(each, name), {"option": f"{name} {at}", "lasts": "battle"})
            for at, each in enumerate(either.groups(), 1)
        ]
        return _joined(rows)
    return _prose(text, name)


def unread(text: str, name: str) -> Meaning:
    """What a text comes to if none of it is applied."""
    return _unread([with_subjects(each) for each in sentences(text[:LONGEST_TEXT], name)])


def _unread(parts: list[str], clauses: Iterable[Clause] = ()) -> Meaning:
    rolling = [each for each in parts if not topics.brings_models(each)]
    about_friends = list(filter(topics.speaks_of_friends, rolling))
    own, friends = (
        tuple(dict.fromkeys(role for each in said for role in topics.roles_of(each)))
        for said in (rolling, about_friends)
    )
    named = list(map(topics.only_for, about_friends))
    roles: tuple[Role, ...] = ("moving",) if parts and not rolling else own or topics.ALL_ROLES
    return Meaning(tuple(clauses), roles, friends, " ".join(named) if all(named) else "")


def _table(heading: str, name: str, rows: Iterable[tuple[str, str, str]]) -> Meaning:
    words = set(plain(heading).split()) - {
        word for each in plain(name).split() for word in (each, each.removesuffix("s"))
    }
    if "cumulative" in words and words <= set(_BY_ROUND.split()):
        return _joined((_prose(text, title), {"from_round": number}) for number, title, text in rows)
    if not words & {"pick", "roll"} or not words <= set(_TO_PICK.split()):
        return Meaning((), topics.ALL_ROLES)
    scope = {"lasts": "round" if "round" in words else "battle", "whole_team": ""}
    return _joined((_prose(text, title), scope | {"option": title}) for _, title, text in rows)


def _joined(rows: Iterable[tuple[Meaning, dict[str, str]]]) -> Meaning:
    clauses: list[Clause] = []
    roles: list[Role] = []
    for meaning, scope in rows:
        clauses += [each._replace(subject=each.subject or "BEARER").given(**scope) for each in meaning.clauses]
        roles += meaning.may_change
    return Meaning(tuple(clauses), tuple(dict.fromkeys(roles)))


def _prose(text: str, name: str) -> Meaning:
    parts = [with_subjects(each) for each in sentences(text, name)]
    clauses: list[Clause] = []
    missed: list[str] = []
    firm: list[str] = []
    doubt = False
    for previous, written in pairwise(["", *parts]):
        sentence = re.sub(r"^in addition it ", "in addition BEARER ", written) if previous[:6] == "BEARER" else written
        found = clauses_of(sentence, clauses[-1] if clauses and not doubt else None)
        # What follows a sentence that is not understood may hang on it, unless it starts afresh.
        if found is not None and (not doubt or sentence.startswith(_AFRESH)):
            clauses += found
            firm += [sentence] * all(each.kind in FIRM for each in found)
        elif found is None and topics.is_elsewhere(sentence):
            doubt = doubt or bool(re.search(r"\b(?:pick|roll)\b", sentence))
        else:
            doubt = True
            missed.append(sentence)
            replaces = clauses and "instead" in sentence and not sentence.startswith(_AFRESH)
            if found is None and (topics.qualifies(sentence) or replaces or not topics.roles_of(sentence)):
                return _unread(
                    [each for each in parts if each not in firm],
                    _amended([each for each in clauses if each.kind in FIRM]),
                )
    kept = _amended(clauses)
    if not parts or (clauses and not kept):
        # It has no words, or it picks something and says no more.
        return _unread(parts)
    return _unread(missed, kept) if missed else Meaning(tuple(kept))


def _amended(clauses: list[Clause]) -> list[Clause]:
    """Some sentences only say more about the others."""
    kinds = {each.kind: each for each in clauses}
    kept = [each for each in clauses if each.kind not in _AMENDING]
    if "or_better_invulnerable" in kinds:
        # It is for a model that has no such save from elsewhere.
        kept = [each._replace(kind="otherwise_invulnerable") if each.kind == "invulnerable" else each for each in kept]
    if "stances" in kinds:
        kept = [each.given(**kinds["stances"].when) for each in kept]
    if (ignoring := kinds.get("ignore_wounds")) and ignoring.subject == "OTHERS":
        kept = [ignoring._replace(kind=each.kind) if each.kind == "reroll_ignored_ones" else each for each in kept]
    if "once_a_battle" in kinds:
        kept = [each.given(once="battle") for each in kept]
    if "pick_a_weapon" in kinds:
        kept = [each._replace(subject="BEARER").given(other="", **kinds["pick_a_weapon"].when) for each in kept]
    if "also" in kinds:
        more = kinds["also"].value
        kept = [
            each.given(weapon=f"{each.when['weapon']} or {more}", ranged="") if "weapon" in each.when else each
            for each in kept
        ]
    if "unless_it_ran" in kinds:
        kept = [each.given(not_advanced="", not_charged="") for each in kept]
    if "spares" in kinds:
        kept = [each.given(spares=kinds["spares"].value) for each in kept]
    if "warp_charge" in kinds:
        kept = [each.given(power=kinds["warp_charge"].value) for each in kept]
    return kept
