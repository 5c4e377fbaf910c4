"""An ability's prose as plain sentences: one spelling, no punctuation, and no examples.

A keyword or a proper name is one word, such as `@fire_warrior`. ITSELF is the ability's or weapon's own name.
"""

import re
from functools import cache, lru_cache

from arbitro.inputs import fold

# The words that carry meaning. A slip of one letter in any of them is put right.
_KEY_WORDS = """
    ability addition additional advanced advancing after against always armour assault attack attacking automatically
    bearer characteristic charge choose consolidates damage discard during equipped failed fight firing flesh
    having heavy ignore improve increase inflict injury instead invulnerable lowest melee model modifier mortal moving
    normal obscured opponent penalty penetration phase player psychic psyker psykers range reroll resolved result rolls
    saving shooting strength subtract suffer target throws toughness unmodified weapon within wound
"""
# Words that only look like such a slip.
_OTHER_WORDS = """
    advance advances change chose chosen consolidate damaged daring fright heave morale phrase played raving
    resolve resolves roles throw would
"""
_RESPELT = {
    "re-roll": "reroll",
    "re-rolls": "reroll",
    "armor": "armour",
    "mode": "model",
    "hase": "phase",
    "cout": "count",
    "movede": "move",
    "re-rolled": "rerolled",
    "dice": "d6",
    "die": "d6",
    "1d6": "d6",
    "1d3": "d3",
    "one": "1",
    "two": "2",
    "three": "3",
    "bythe": "by the",
    "forthat": "for that",
    "doesnt": "does not",
    "cant": "cannot",
    "whilst": "while",
    "beginning": "start",
    "select": "pick",
    "choose": "pick",
    "characteristics": "characteristic",
}
# Words that a capital letter does not make into names.
_TERMS = """
    a advance advanced advances advancing ap armour assault attacks back ballistic battle-forged bs casualty charge
    command damage deny fall falling falls fell fight good greater grenade hammer heavy injury leadership long melee
    model morale move movement nerve or overwatch penetration perils phase pistol point points psybolt psychic psyker
    range ranged rapid fire react readied reserve retreat retreated rifle save shooting skill strength tactic tactics
    test tests toughness type warp weapon witch wounds wrath ws you
"""
_NO_NAMES = frozenset(_TERMS.split())
_OPENING = "all an any each enemy friendly if in on only other see the this unless when while"
_OPENERS = frozenset(_OPENING.split())
_WORD = re.compile(r"""[+-]?\w+(?:['+-]\w+)*[+"]?|[,;:()]""")
_EXAMPLE = re.compile(
    r"\((?:e\.? ?g|i\.? ?e|such as|for example|so if|pg)\b[^()]*\)|(?<=\. )for example[^.]*\.?|\(s\)", re.IGNORECASE
)
# A sentence that goes on from the roll or the choice before it.
_OUTCOME = re.compile(
    r"on a( roll of)? \d|the result is|if they do so|if it does|on any unmodified|instead it is|roll a d6 on a"
    r"|if you roll a \d|this time the model|keep rolling"
)
_ROLL = re.compile(
    r"roll (a|1) d[36]|supercharged|intercept|injury roll is made|pick a single|even if it advanced"
    r"|has any flesh wounds and"
)


def plain(text: str) -> str:
    """Words and numbers alone, such as `this model has a 5+ invulnerable save`."""
    return " ".join(_spelt(word) for word in _words(text) if word not in ",;:()")


def sentences(text: str, name: str) -> list[str]:
    """A sentence that gives the outcome of the one before it is joined to that one."""
    own = plain(re.split(r" [-(]", re.sub(r"^\d\. ", "", name))[0]).removesuffix("s").split()
    found: list[str] = []
    for part in re.split(r"\.(?: |$)", _EXAMPLE.sub(" ", text.capitalize() if text.isupper() else text)):
        sentence = _marked(_words(part), own)
        if found and _OUTCOME.match(sentence) and _ROLL.search(found[-1]):
            found[-1] += f" {sentence}"
        elif sentence:
            found.append(sentence)
    return found


def _words(text: str) -> list[str]:
    return _WORD.findall(re.sub("[´`’‘]", "'", re.sub("[”“″]", '"', text)))


def _marked(words: list[str], own: list[str]) -> str:
    spelt, marked, at, naming = list(map(_spelt, words)), [], 0, False
    while at < len(words):
        if own and spelt[at] in (own[0], f"{own[0]}s") and _is_own(spelt[at : at + len(own)], own):
            marked.append("ITSELF")
            at, naming = at + len(own), False
            continue
        named = _is_name(words, at) or (naming and spelt[at] == "de")
        if named and naming:
            marked[-1] += f"_{spelt[at]}"
        elif words[at] not in ",;:()":
            marked.append("@" * named + spelt[at])
        at, naming = at + 1, named
    return " ".join(marked)


def _is_own(words: list[str], own: list[str]) -> bool:
    return " ".join(words).removesuffix("s") == " ".join(own)


def _is_name(words: list[str], at: int) -> bool:
    """A word in capitals, or with a capital that neither its place nor the rulebook accounts for."""
    word, following = words[at], words[at + 1 : at + 2]
    if not word[0].isupper() or re.fullmatch(r"[DAI]|D\d.*|AP.?\d?|OR|WS|BS", word):
        return False
    if word[:2].isupper() and word[-2:].isupper():
        return True
    # A term may begin a name, as in "Fire Warrior".
    begins = (
        any(each[0].isupper() and not each.isupper() and _spelt(each) not in _NO_NAMES for each in following)
        and _spelt(word) not in _OPENERS
    )
    if at == 0 or words[at - 1] == ":":
        return begins or following == ["instead"]
    return begins or not (_spelt(word) in _NO_NAMES or _spelt(word) in _OPENERS)


@lru_cache(maxsize=8192)
def _spelt(written: str) -> str:
    word = re.sub(r"'s$|'", "", fold(written))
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
