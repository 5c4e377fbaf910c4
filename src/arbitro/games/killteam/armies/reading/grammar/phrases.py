"""A phrase of the grammar, the words that many phrases share, and the phrases that say whom a sentence is about."""

import re
from functools import cache
from typing import NamedTuple


class Phrase(NamedTuple):
    """A pattern over a plain sentence. It is tried only if the sentence has all its `cues`, so most are never compiled.

    A pattern may have several parts, between " … ", which can come in any order. One that starts with "~" is optional.
    Its `spare` words may then be left over.
    """

    means: str
    cues: str
    pattern: str
    spare: str = ""


class Taken(NamedTuple):
    """What is left of a sentence, and the phrase's groups: those without a name, and those with one that matched."""

    rest: str
    values: tuple[str, ...]
    named: dict[str, str]


def take(phrase: Phrase, sentence: str, leaving: str = "") -> Taken | None:
    for cue in _cues(phrase.cues):
        if cue not in sentence:
            return None
    values: list[str] = []
    named: dict[str, str] = {}
    for part in phrase.pattern.split(" … "):
        pattern = compiled(part.removeprefix("~"))
        if match := pattern.search(sentence):
            sentence = " ".join(f"{sentence[: match.start()]} {leaving} {sentence[match.end() :]}".split())
            places = pattern.groupindex.values()
            values += [each for at, each in enumerate(match.groups(""), 1) if at not in places]
            named |= {name: each for name, each in match.groupdict().items() if each}
        elif not part.startswith("~"):
            return None
    return Taken(sentence, tuple(values), named)


@cache
def _cues(cues: str) -> list[str]:
    return cues.split(",")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """To match whole words only."""
    return re.compile(rf"(?<![^ ])(?:{pattern})(?:(?<= )|(?![^ ]))")


AMOUNT = r"(\d?d[36](?:\+\d)?|\d)"
NAMES = r"@[\w-]+(?:(?: or)? @[\w-]+){0,9}"
A = r"(?:an? |any |the |1 or more )?"
# The name of another ability.
TITLE = r"([\w@-]+(?: [\w@-]+){0,5}?)"
ROUND = r"(?:(?:battle )?round|turn)"
THEY = r"(?:IT|it|they|the model)"
AFTER_SHOTS = r"~(?:after|once) all (?:of )?WEAPON shots have been resolved"
SLAIN = r"(?:BEARER|IT) (?:of WEAPON )?is (?:slain|taken out of action)"
DIE = r"roll (?:a|1) d6"
ON_A = r"on a (?:roll of )?(6|\d(?=\+))\+?"
KEPT = (
    r"(?:the damage is ignored and )?(?:(?:that|the) (?:mortal )?(?:wound|would) is (?:not lost|ignored)"
    rf"|{THEY} does not lose (?:that|a|the) wound)"
)
_WITH_IT = r"(?:that are )?(?:armed |equipped )?(?:with )+(?:an? )?(?:ITSELF|this (?:ability|weapon|bonus))"
_SOME = r"(?:an? |any |1 or more )?"

# Each is replaced by its meaning, in this order. BEARER has the ability, and WEAPON is the weapon with it. TEAM is any
# model of the bearer's team. ALLIED, APART and OPPOSED say that those near the bearer are its friends, its other
# friends, or its enemies.
SUBJECTS = (
    Phrase("ap", "armour pen", r"armour penetration"),
    Phrase("WEAPON", "firing", r"^a model firing (?:this weapon|an? [\w@ -]{1,40}?)(?= does not)"),
    Phrase("BEARER", "ITSELF", r"^if? (?:this|a) model (?:is (?:armed|equipped) with|has) (?:an? )?ITSELF(?: it)?"),
    Phrase("BEARER OPPOSED", "enemy model", rf"{_SOME}enemy models? {_WITH_IT}"),
    Phrase("BEARER APART", "other friendly", rf"{_SOME}other friendly models? {_WITH_IT}"),
    Phrase(
        "BEARER ALLIED",
        "friendly",
        rf"{_SOME}friendly (?:models? (?:other than shaken models )?{_WITH_IT}|ITSELF @drone)",
    ),
    Phrase("BEARER", "with", rf"{_SOME}(?:models?|unit)(?: (?:in|from) your kill team)? {_WITH_IT}"),
    Phrase("BEARER", "this", r"this (?:models?|fighter|psyker)"),
    Phrase("BEARER", "the", r"the (?:bearer|psyker)"),
    Phrase("BEARER", "our models", r"(?<=each of )y?our models"),
    Phrase("TEAM", "your kill", r"(?:an? |all |any |the )?models? (?:in|from|form) your kill team"),
    Phrase("by TEAM", "by your kill", r"by your kill team"),
    Phrase("WEAPON", "weapon", r"this weapon(?: profile)?"),
    Phrase("WEAPON", "the weapon", r"^the weapon|(?<=\d to )the weapon|(?<=all of )the weapon"),
    Phrase("WEAPON", "ITSELF", r"^(?:an?|each) ITSELF(?! @drone)"),
    Phrase("LENDER", "can use", r"(?<=can use )BEARER(?= leadership)"),
    Phrase("INTERCEPTED", "mortal", r"but (?:the model you chose|BEARER) suffers (?:a|1) mortal wound"),
    Phrase("and add", " and ", r"and(?= \d to its)"),
    Phrase("and subtract 1 from", "and from", r"(?<=characteristic )and from(?= hit rolls)"),
)
