"""Names as people type them: any case, with or without accents, and sometimes misspelt."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from arbitro.core import ArbitroError, Text
from arbitro.core.language import Bilingual

T = TypeVar("T")

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LOOKALIKES = str.maketrans("−–—‑‐’‘“”″×", '-----\'\'"""x')
_MOST_LISTED = 30


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal or an XML file would take for a command."""
    return _CONTROLS.sub(" ", text)


def fold(text: str) -> str:
    """The form in which names are compared: lower case, no accents, plain punctuation, single spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_LOOKALIKES))
        text = "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(text.casefold().split())


def shown(value: object) -> str | Text:
    """A user's value, short and safe enough to quote in an error."""
    if isinstance(value, Mapping):
        return "{…}"
    if isinstance(value, list | tuple):
        return "[…]"
    if isinstance(value, int) and abs(value) > 10**30:
        return Text("rulings.huge_number")
    text = str(value).lower() if isinstance(value, bool) else "null" if value is None else printable(str(value)[:61])
    return text if len(text) <= 60 else text[:59] + "…"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that the user most likely meant."""
    import difflib

    by_fold = {fold(each): each for each in known}
    matches = difflib.get_close_matches(fold(word[:100]), by_fold, n=1, cutoff=0.5)
    return by_fold[matches[0]] if matches else None


def listed(names: Iterable[str]) -> list[str]:
    """Names for a message: each once, and not too many."""
    unique = list(dict.fromkeys(names))
    return unique if len(unique) <= _MOST_LISTED else [*unique[:_MOST_LISTED], "…"]


def unknown(word: object, known: Iterable[str]) -> Text:
    """Says that a word is not one of those known, with the nearest one."""
    known = list(known)
    if not known:
        return Text("rulings.unknown_of_none", word=shown(word))
    if isinstance(word, str) and (near := nearest(word, known)):
        return Text("rulings.unknown_near", word=shown(word), near=near, known=listed(known))
    return Text("rulings.unknown", word=shown(word), known=listed(known))


def unknown_word(word: object, known: Collection[str], synonyms: Mapping[str, str]) -> Text:
    """The same for our own words, which Spanish lists by the first synonym of each."""
    spanish = {means: synonym for synonym, means in reversed(list(synonyms.items()))}
    return Bilingual(unknown(word, known), unknown(word, [spanish.get(each, each) for each in known]))


def pick(name: str, candidates: Mapping[str, T], field: str, *, partial: bool = False) -> T:
    """The candidate with that name. With `partial`, some of its words will do if they fit only one."""
    if name in candidates:
        return candidates[name]
    wanted = fold(name)
    folded = {each: fold(each) for each in candidates}
    found = [each for each in candidates if folded[each] == wanted]
    if partial and wanted and not found:
        found = [each for each in candidates if wanted in folded[each]]
        found = found or [each for each in candidates if all(word in folded[each] for word in wanted.split())]
    if len(found) > 1:
        raise ArbitroError(field, Text("rulings.ambiguous", word=shown(name), known=listed(found)))
    if not found:
        raise ArbitroError(field, unknown(name, candidates))
    return candidates[found[0]]
