"""An ability's prose as plain sentences: one spelling, no punctuation, and no examples."""

import re
from functools import cache, lru_cache

from arbitro.inputs import fold

# The words that carry meaning. A slip of one letter in any of them is put right.
_KEY_WORDS = """
    ability addition additional advanced advancing after against always armour assault attack attacking automatically
    bearer characteristic damage discard equipped failed fight firing flesh having heavy ignore improve increase inflict
    injury instead invulnerable lowest melee model modifier mortal moving normal obscured opponent penalty penetration
    phase player range reroll resolved result rolls saving shooting strength subtract suffer target throws toughness
    unmodified weapon within wound
"""
# Words that only look like such a slip.
_OTHER_WORDS = "advance advances damaged fright heave morale phrase played raving resolve resolves roles throw would"
_RESPELT = {
    "re-roll": "reroll",
    "re-rolls": "reroll",
    "armor": "armour",
    "mode": "model",
    "hase": "phase",
    "dice": "d6",
    "die": "d6",
    "1d6": "d6",
    "1d3": "d3",
    "one": "1",
    "two": "2",
    "three": "3",
    "bythe": "by the",
    "doesnt": "does not",
    "cant": "cannot",
}
_EXAMPLE = re.compile(r"\((?:e\.? ?g|i\.? ?e|such as|for example)\b[^()]*\)|(?<=\. )for example[^.]*\.?")
_OUTCOME = re.compile(r"on a( roll of)? \d|the result is|if they do so|if it does that|on any unmodified|instead it is")
_ROLL = re.compile(r"roll (a|1) d[36]|supercharged|intercept|injury roll is made")


def plain(text: str) -> str:
    """Words and numbers alone, such as `this model has a 5+ invulnerable save`."""
    text = re.sub(r"'s\b|'|\(s\)", "", fold(text).replace("´", "'").replace("`", "'"))
    return " ".join(map(_spelt, re.findall(r'[+-]?\w+(?:[+-]\w+)*[+"]?', text)))


def sentences(text: str) -> list[str]:
    """A sentence that gives the outcome of the one before it is joined to that one."""
    found: list[str] = []
    for part in re.split(r"[.!](?: |$)", _EXAMPLE.sub(" ", fold(text))):
        sentence = plain(part)
        if found and _OUTCOME.match(sentence) and _ROLL.search(found[-1]):
            found[-1] += f" {sentence}"
        elif sentence:
            found.append(sentence)
    return found


@lru_cache(maxsize=8192)
def _spelt(word: str) -> str:
    if word in _RESPELT or not 4 < len(word) < 20:
        return _RESPELT.get(word, word)
    slips = _slips()
    if slips.get(word) == word or (slips.get(word[:-1]) == word[:-1] and word[-1] in "sdr"):
        return word
    near = {slips[each] for each in (word, *_shortened(word)) if each in slips and slips[each][0] == word[0]}
    return near.pop() if len(near) == 1 else word


@cache
def _slips() -> dict[str, str]:
    """Two words are a slip apart if dropping at most one letter from each makes them equal."""
    slips = {short: word for word in _KEY_WORDS.split() for short in _shortened(word)}
    return slips | {word: word for word in (*_KEY_WORDS.split(), *_OTHER_WORDS.split())}


def _shortened(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))]
