"""What an ability's text means.

A sentence is understood only if every word of it belongs to a known effect or condition, or is filler. So an unknown
condition can never be mistaken for no condition.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from arbitro.games.killteam.armies import phrases
from arbitro.games.killteam.armies.phrases import Phrase
from arbitro.games.killteam.armies.sentences import plain, sentences

LONGEST_TEXT = 4000
_LONGEST_SENTENCE = 500
_CHARACTERISTICS = {"ap", "damage", "strength"}
_AFRESH = ("WEAPON ", "when attacking with WEAPON ")
_NOTHING = ("", "-", "n/a", "none")


class Effect(NamedTuple):
    """`subject` is WEAPON, BEARER or, if the sentence names neither, empty. `when` maps conditions to their values."""

    kind: str
    value: str
    subject: str
    when: Mapping[str, tuple[str, ...]]


class Meaning(NamedTuple):
    """The effects understood, and whether they are the `whole` of what could change the odds."""

    effects: tuple[Effect, ...]
    whole: bool


def meaning_of(text: str, own_names: Iterable[str], bearer_names: Iterable[str] = ()) -> Meaning:
    """`own_names` are those of the ability or weapon. `bearer_names` are the model's, which a text may use for it."""
    if len(text) > LONGEST_TEXT:
        return Meaning((), False)
    if text.lower() in _NOTHING:
        return Meaning((), True)
    parts = _sentences(text)
    if not any(re.search(phrases.BEARING, each) for each in parts) and any(map(_is_elsewhere, parts)):
        return Meaning((), True)
    named = [_with_bearer(_with_itself(each, own_names), bearer_names) for each in parts]
    return _meaning(tuple(zip(parts, named, strict=True)))


def is_aura(text: str) -> bool:
    """Whether it could change the odds of its bearer's friends."""
    if len(text) > LONGEST_TEXT or not re.search(r"friendly|other|kill team|enemy models", text, re.IGNORECASE):
        return False
    said = " . ".join(_sentences(text))
    reaches = re.search(phrases.AURA, said) and not re.search(phrases.NO_AURA, said)
    if not (reaches and any(re.search(phrases.BEARING, each) for each in _sentences(text))):
        return False
    # A drone's shield is applied: each attack says how many drones are near.
    return all(effect.kind != "drone" for effect in meaning_of(text, ()).effects)


_sentences = lru_cache(maxsize=4096)(sentences)
_plain = lru_cache(maxsize=4096)(plain)


def _is_elsewhere(sentence: str) -> bool:
    return bool(re.search(phrases.ELSEWHERE, sentence)) and not re.search(phrases.BEARING, sentence)


def _with_itself(sentence: str, names: Iterable[str]) -> str:
    padded = f" {sentence} "
    for name in names:
        if stem := _plain(re.split(r" [-(]", name)[0]).removesuffix("s"):
            padded = padded.replace(f" {stem}s ", " ITSELF ").replace(f" {stem} ", " ITSELF ")
    return padded.strip()


def _with_bearer(sentence: str, names: Iterable[str]) -> str:
    """A text may call its model by name, or give a value that other models have instead."""
    found = re.search(r"^(?:an? )?([a-z -]{1,40}?)(?= (instead )?ha(?:s|ve) an? )", sentence) or re.search(
        r"(?:(?<=apply to )|(?<=made by a )|(?<=that target a ))([a-z -]{1,70})()(?=$| if )", sentence
    )
    if not found or "model" in found[1]:
        return sentence
    own = [f" {_singular(_plain(name))} " for name in names]
    if any(f" {_singular(each)} " in name for each in found[1].split(" or ") for name in own):
        return f"{sentence[: found.start()].removesuffix('a ')}BEARER{sentence[found.end() :]}"
    return "" if own and (found[2] or "apply to" in sentence) else sentence


def _singular(words: str) -> str:
    return " ".join(word.removesuffix("s") for word in words.split())


@lru_cache(maxsize=4096)
def _meaning(parts: tuple[tuple[str, str], ...]) -> Meaning:
    effects: list[Effect] = []
    whole, doubt = bool(parts), False
    for original, named in parts:
        sentence = _with_subjects(named.removeprefix("in addition "))
        found = _effects(sentence) if sentence else []
        if found is not None:
            # What follows a sentence that is not understood may hang on it, unless it starts afresh.
            if not doubt or original.startswith("in addition ") or sentence.startswith(_AFRESH):
                replaced = {each.kind for each in found if " instead ha" in sentence and not each.when}
                effects = [each for each in effects if each.kind not in replaced] + found
            continue
        if any(re.search(aside, sentence) for aside in phrases.ASIDES):
            continue
        bearing = bool(re.search(phrases.BEARING, original))
        if re.search(phrases.QUALIFIER, original) or (bearing and effects and "instead" in original):
            return Meaning((), False)
        if not _is_elsewhere(original):
            if not bearing and not any(_is_elsewhere(each) for each, _ in parts):
                return Meaning((), False)
            whole, doubt = whole and not bearing, doubt or bearing
    return Meaning(tuple(effects), whole)


def _with_subjects(sentence: str) -> str:
    for phrase in phrases.SUBJECTS:
        if phrase.cues in sentence:
            sentence = re.sub(rf"\b(?:{phrase.pattern})\b", phrase.means, sentence)
    return sentence.strip()


def _effects(sentence: str) -> list[Effect] | None:
    """None if the sentence is not understood."""
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    sentence = re.sub(r"^(?:an?|each) ITSELF\b", "WEAPON", sentence)
    rest = sentence
    found: list[tuple[str, str]] = []
    for phrase in phrases.EFFECTS:
        if not found or phrase.means in _CHARACTERISTICS >= {kind for kind, _ in found}:
            rest, values = _take(phrase, rest)
            if values is not None:
                found.append(_valued(phrase.means, values))
    if not found:
        return None
    when = {}
    for phrase in phrases.CONDITIONS:
        if phrases.FILLER.issuperset(rest.split()):
            break
        rest, values = _take(phrase, rest)
        if values is not None and phrase.means:
            when[phrase.means] = values
    if not phrases.FILLER.issuperset(rest.split()):
        return None
    subject = "WEAPON" if "WEAPON" in sentence else "BEARER" if "BEARER" in sentence else ""
    return [Effect(kind, value, subject, when) for kind, value in found]


def _take(phrase: Phrase, sentence: str) -> tuple[str, tuple[str, ...] | None]:
    """The sentence without the phrase, and the phrase's values if it was there."""
    if not all(cue in sentence for cue in phrase.cues.split(",")):
        return sentence, None
    pattern = re.compile(rf"(?<![^ ])(?:{phrase.pattern})(?:(?<= )|(?![^ ]))")
    match = pattern.search(sentence)
    if not match:
        return sentence, None
    return " ".join(f"{sentence[: match.start()]} {sentence[match.end() :]}".split()), match.groups("")


def _valued(means: str, values: tuple[str, ...]) -> tuple[str, str]:
    kind, _, value = means.partition(":")
    value = value or next((each for each in values if each), "1")
    if kind.startswith("-"):
        return kind[1:], f"-{value}"
    return kind, "1" if value == "a" else value
