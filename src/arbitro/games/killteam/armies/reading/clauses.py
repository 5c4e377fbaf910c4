"""What one sentence says.

It is understood only if every word of it belongs to a known subject, scope, effect or condition, or is filler. So an
unknown condition can never be mistaken for no condition.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from arbitro.games.killteam.armies.reading.grammar.conditions import CONDITIONS, FILLER
from arbitro.games.killteam.armies.reading.grammar.effects import EFFECTS, LISTS
from arbitro.games.killteam.armies.reading.grammar.phrases import SUBJECTS, Phrase, Taken, compiled, take
from arbitro.games.killteam.armies.reading.grammar.rules import LINKS, RULES
from arbitro.games.killteam.armies.reading.grammar.scopes import SCOPES
from arbitro.games.killteam.armies.reading.grammar.topics import is_elsewhere

_LONGEST_SENTENCE, _MOST_JOINTS = 600, 4
_CHARACTERISTICS = {"ap", "damage", "strength_is", "one_shot"}
# The scopes that say which models a sentence is about.
WHO = ("friends", "opposed", "allied", "others", "named", "anyone", "ordered", "near", "pick")
_OF_OTHERS = {"friends", "near", "ordered", "pick", "anyone", "enemy_near"}
_PICKED = {*WHO, "giver", "having", "once", "at", "lasts", "unshaken", "shooting_time"}
_AGAINST_IT = {"hit_modifier": "to_be_hit", "wound_modifier": "to_be_wounded"}
_OF_THE_DEFENCE = {*_AGAINST_IT.values(), "to_be_injured", "hits_rerolled", "less_damage", "halves_damage", "save"}
_OCCASIONS = {"fighting", "ranged", "shooting", "overwatch", "weapon", "defence", "by_enemy"}
_ANAPHOR = re.compile(r"\b(?:that model|these models|those models|the target model(?= close)|the model(?= attacks))\b")


class Conditions(dict[str, str]):
    """Scopes and conditions, each with its value or "". They are never changed once made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def without(self, *names: str) -> "Conditions":
        return Conditions({name: value for name, value in self.items() if name not in names})


class Clause(NamedTuple):
    """One change. Its `subject` is WEAPON, BEARER, OTHERS or, if the sentence names none, empty."""

    kind: str
    value: str
    subject: str
    when: Conditions

    def given(self, **more: str) -> "Clause":
        return self._replace(when=Conditions(self.when | more))

    def without(self, *names: str) -> "Clause":
        return self._replace(when=self.when.without(*names))


def with_subjects(sentence: str) -> str:
    for phrase in SUBJECTS:
        if phrase.cues in sentence:
            sentence = compiled(phrase.pattern).sub(phrase.means, sentence)
    return sentence.strip()


def clauses_of(sentence: str, before: Clause | None) -> list[Clause] | None:
    """None if it is not understood. It may go on about the models of the clause `before` it."""
    sentence = sentence.removeprefix("in addition ")
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    if (whole := _as_a_rule(sentence)) is not None:
        return whole
    sentence, scope = _scoped(sentence.removeprefix("however ") if before else sentence)
    subject, scope = _subject(sentence, scope, before)
    if subject == "OTHERS" and "BEARER" in sentence:
        return None
    sentence = _ANAPHOR.sub("IT", re.sub(r"BEARER|TEAM", "IT", sentence))
    if "pick" in scope and FILLER.issuperset(sentence.split()):
        return [Clause("pick", "", subject, Conditions(scope))]
    if subject == "OTHERS":
        sentence = re.sub(r"^while IT is |(?<=IT )to shoot(?= you)", "", sentence)
    return _one(sentence, subject, scope) or _two(sentence, subject, scope)


def _as_a_rule(sentence: str) -> list[Clause] | None:
    for phrase in RULES:
        if (taken := take(phrase, sentence)) and LINKS.union(phrase.spare.split()).issuperset(taken.rest.split()):
            subject = "OTHERS" if "?friends" in phrase.means else "WEAPON" if "WEAPON" in sentence else "BEARER"
            return list(_changes(phrase, taken, subject, {}))
    return None


def _scoped(sentence: str) -> tuple[str, dict[str, str]]:
    scope: dict[str, str] = {}
    for phrase in SCOPES:
        names_models = phrase.means.endswith("!")
        # Enemies, or just "models", are whom a sentence is about only if something says which.
        vague = phrase.means in ("anyone!", "opposed!") and not scope.keys() & {*WHO, "present", "beside"}
        if names_models and (vague or "IT" in sentence.split()):
            continue
        if taken := take(phrase, sentence, "IT" if names_models else ""):
            sentence = taken.rest
            scope |= _conditions(phrase.means.removesuffix("!"), taken)
    return sentence, scope


def _conditions(means: str, taken: Taken) -> dict[str, str]:
    parts = [each.partition(":") for each in means.split()]
    return {name: value or "|".join(taken.values).strip("|") for name, _, value in parts} | taken.named


def _subject(sentence: str, scope: dict[str, str], before: Clause | None) -> tuple[str, dict[str, str]]:
    """Whom the sentence is about, and its scope with that of the clause before if it is about the same models."""
    if "beside" in scope and not re.search("BEARER|TEAM", sentence):
        # It is the bearer that the sentence calls by a name.
        return "OTHERS", {{"reach": "near", "beside": "giver"}.get(name, name): value for name, value in scope.items()}
    of_the_team = "present" in scope and ("TEAM" in sentence or "named" in scope)
    if of_the_team or scope.keys() & _OF_OTHERS or ("opposed" in scope and "beside" not in scope):
        return "OTHERS", scope | ({"friends": ""} if "TEAM" in sentence and "opposed" not in scope else {})
    if "WEAPON" in sentence or "BEARER" in sentence or "TEAM" in sentence or scope.keys() & {"named", "present"}:
        return "WEAPON" if "WEAPON" in sentence else "BEARER", scope
    if before and (before.kind == "pick" or "pick" in before.when):
        return before.subject, {name: value for name, value in before.when.items() if name in _PICKED} | {
            "pick": ""
        } | scope
    goes_on = before and before.subject == "BEARER" and re.search(r"\b(?:it|these models|the model)\b", sentence)
    return "BEARER" if goes_on or "option" in scope else "", scope


def _one(sentence: str, subject: str, scope: dict[str, str]) -> list[Clause] | None:
    found: list[tuple[Phrase, Taken]] = []
    rest = sentence
    for phrase in EFFECTS:
        another = phrase.means in _CHARACTERISTICS and all(each.means in _CHARACTERISTICS for each, _ in found)
        if (another or not found) and (taken := take(phrase, rest)):
            found.append((phrase, taken))
            rest = taken.rest
    if not found:
        return None
    idle = FILLER.union(*(phrase.spare.split() for phrase, _ in found))
    ways = [scope]
    for phrase in CONDITIONS:
        if idle.issuperset(rest.split()):
            break
        if taken := take(phrase, rest):
            rest = taken.rest
            ways = [way | _conditions(each, taken) for way in ways for each in phrase.means.split("|")]
    if not idle.issuperset(rest.split()):
        return None
    clauses = [each for way in ways for phrase, taken in found for each in _changes(phrase, taken, subject, way)]
    turned = [_turned(each, sentence) for each in clauses]
    return [each for each in turned if each] if clauses and all(turned) else None


def _two(sentence: str, subject: str, scope: dict[str, str]) -> list[Clause] | None:
    """Two clauses. The second takes the conditions that open the sentence, or with "if it does" all the first's."""
    for joint in islice(re.finditer(r" (?:and |but |(?=if it does so))", sentence), _MOST_JOINTS):
        left, right = sentence[: joint.start()], sentence[joint.end() :]
        first = _one(left, subject, scope) or _aside(left)
        if first is None:
            continue
        shorter = re.sub(r"^if (?:it|they) (?:does|do)(?: so)? | when it does so$", "", right)
        leading = shorter != right or re.match(r"(?:if|when|while|in|unless) ", left)
        shared = first[0].when.without("by_kind", "pistols", "others_by") if first and leading else scope
        second = _one(shorter, subject, shared) or _aside(shorter)
        if second is None:
            continue
        # A condition at the very end might be meant for both.
        last = {name for each in second for name in each.when} - shared.keys() - _OCCASIONS - {"best_ap"}
        if not last or re.match(r"(?:if|when) ", right):
            return first + second
    return None


def _aside(words: str) -> list[Clause] | None:
    moves = re.match(r"(?:it |IT )?can move across ", words) and is_elsewhere(words)
    return [] if moves or _as_a_rule(words) == [] else None


def _changes(phrase: Phrase, taken: Taken, subject: str, conditions: dict[str, str]) -> Iterator[Clause]:
    named, meant = dict(taken.named), phrase.means.split()
    which = f"{named.pop('which', '')} {named.pop('also', '')}".split()
    written = named.pop("value", None) or next((each for each in taken.values if each), "1")
    implied = _conditions(" ".join(each[1:] for each in meant if each[0] == "?"), Taken("", (), named))
    for each in meant:
        kind, _, value = each.partition(":")
        when = Conditions(conditions | implied | ({"on": written} if kind == "strike" else {}))
        value = value or ("1" if written == "a" else written)
        value = f"-{value}" if kind[0] == "-" else value
        if kind[0] != "?":
            yield from (Clause(one, value, subject, when) for one in _listed(kind.removeprefix("-"), which))


def _listed(kind: str, words: Sequence[str]) -> list[str]:
    """A word that no change stands for gives one that nothing can apply."""
    if kind not in LISTS:
        return [kind]
    idle = ("roll", "rolls", "test", "tests", "throws", "and", "or", "the", "witch", "weapon")
    changes = LISTS[kind].items()
    return [next((one for stem, one in changes if word.startswith(stem)), "?") for word in words if word not in idle]


def _turned(clause: Clause, sentence: str) -> Clause | None:
    """With its change named from the side of the model that it is on. None if the sentence leaves the side unclear."""
    kind, when = clause.kind, clause.when
    if "defence" in when:
        kind = _AGAINST_IT.get(kind, kind)
        if kind not in _OF_THE_DEFENCE:
            return None
    elif "by_enemy" in when and not (kind == "to_be_injured" or when.keys() & {"opposed", "chosen_enemy", "near"}):
        return None
    elif "by_enemy" in when and kind != "to_be_injured":
        clause = clause.given(opposed="")
    if kind == "strength" and (clause.subject == "WEAPON" or "the weapon" in sentence):
        kind = "extra_strength"
    return clause._replace(kind=kind).without("defence", "by_enemy")
