"""Finds rules by a player's own words, in either language, the best first. The ranking is BM25."""

import difflib
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from arbitro.core import Lang, Text, in_words
from arbitro.core.language import LANGUAGES
from arbitro.engine import registry
from arbitro.inputs import fold

LONGEST_QUERY = 200

# How much a word counts for in each part of a rule.
_TITLE, _TEXT, _SMALL_PRINT = 5.0, 1.0, 0.5
# How much it counts for when it is not the word typed, but one like it.
_ALIKE = 0.7
# And when it could be said of any rule, as `cost` or `dice` could.
_VAGUE = 0.3
# The words of a title share this much more, so that the shorter title wins.
_WHOLE_TITLE = 0.5
# BM25's usual constants.
_K1, _B = 1.2, 0.75
# Rules that score less than this share of the best are left out.
_FAINTEST = 0.25


def search(query: str) -> list[str]:
    """The ids of the rules that these words are about. A game's name among them keeps to that game."""
    words, games = _without_games(fold(query[:LONGEST_QUERY]))
    book = [rule.id for name in games or registry.NAMES for rule in registry.game(name).rules]
    named = []
    for id in book:
        words, found = re.subn(rf"\b{fold(id).replace('-', '[- ]?')}\b", " ", words)
        named += [id] * found
    if not _words(words):
        return list(dict.fromkeys(named)) or (book if games else [])
    by_language = [_index(lang).scores(words, book) for lang in LANGUAGES]
    scores = dict(zip(book, map(max, *by_language), strict=True))
    faintest = max(scores.values()) * _FAINTEST
    ranked = sorted((id for id in book if scores[id] > faintest), key=lambda id: -scores[id])
    return list(dict.fromkeys(named + ranked))


def _without_games(words: str) -> tuple[str, list[str]]:
    games = []
    for name in registry.NAMES:
        title = fold(registry.game(name).title.render("en")).partition(" (")[0]
        # Players say "Warhammer" for "Warhammer Fantasy", but "kill" is no game's name.
        called = [title, name, *(first for first in title.split()[:1] if not _index("en").knows(first))]
        words, found = re.subn(rf"\b({'|'.join(map(re.escape, called))})\b", " ", words)
        if found:
            games.append(name)
    return words, games


def _words(text: str) -> list[str]:
    """`Re-roll` is one word, as `reroll` is."""
    return re.findall(r"[a-z0-9]+", re.sub(r"'s\b|(?<=\bre)[- ]", "", fold(text)))


@lru_cache(maxsize=8192)
def _stem(word: str, lang: Lang) -> str:
    import snowballstemmer

    # A stemmer cannot be shared between threads.
    return str(snowballstemmer.stemmer("spanish" if lang == "es" else "english").stemWord(word))


def _parts(rule: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    yield rule["title"], _TITLE
    yield rule["text"], _TEXT
    yield from ((note["text"], _SMALL_PRINT) for note in rule["notes"])
    yield from ((option["text"], _SMALL_PRINT) for reading in rule["readings"] for option in reading["options"])


class _Index:
    """Every game's rules in one language, as the stems of their words."""

    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.ignored = {word for each in LANGUAGES for word in _words(Text("search.ignored").render(each))}
        self.vague = {stem for each in LANGUAGES for stem in self.stems(Text("search.vague").render(each))}
        self.alike = [set(self.stems(group)) for group in Text("search.alike").render(lang).split(";")]
        self.titles: dict[str, set[str]] = {}
        self.weights: dict[str, dict[str, float]] = {}
        self.spelt: set[str] = set()
        for name in registry.NAMES:
            for rule in registry.game(name).rules:
                self._add(in_words(rule.explain(name), lang))
        self.rules_with = Counter(stem for weights in self.weights.values() for stem in weights)
        self.usual_length = sum(sum(weights.values()) for weights in self.weights.values()) / len(self.weights)

    def _add(self, rule: Mapping[str, Any]) -> None:
        self.titles[rule["id"]] = set(self.stems(rule["title"]))
        weights = self.weights[rule["id"]] = {}
        for text, weight in _parts(rule):
            self.spelt.update(_words(text))
            for stem in self.stems(text):
                weights[stem] = weights.get(stem, 0) + weight

    def stems(self, text: str) -> list[str]:
        return [_stem(word, self.lang) for word in _words(text) if word not in self.ignored]

    def knows(self, word: str) -> bool:
        return _stem(word, self.lang) in self.rules_with

    def scores(self, query: str, book: list[str]) -> list[float]:
        wanted = [self._meanings(word) for word in dict.fromkeys(_words(query)) if word not in self.ignored]
        return [self._score(id, wanted) for id in book]

    def _meanings(self, word: str) -> dict[str, float]:
        """The stems that a typed word may stand for, and how surely. It may be unfinished, or misspelt."""
        stem = _stem(word, self.lang)
        others = {each for group in self.alike if stem in group for each in group}
        if not others and not any(_index(lang).knows(word) for lang in LANGUAGES):
            begun = [each for each in self.spelt if len(word) >= 3 and each.startswith(word)]
            others = set(self.stems(" ".join(begun or difflib.get_close_matches(word, self.spelt, cutoff=0.8))))
        weight = _VAGUE if stem in self.vague else 1
        return dict.fromkeys(others, _ALIKE * weight) | {stem: weight}

    def _score(self, id: str, wanted: list[dict[str, float]]) -> float:
        title, weights = self.titles[id], self.weights[id]
        damping = _K1 * (1 - _B + _B * sum(weights.values()) / self.usual_length)

        def worth(stem: str) -> float:
            rarity = math.log((len(self.weights) + 1) / (self.rules_with[stem] + 0.5))
            found = weights.get(stem, 0)
            return rarity * (found / (found + damping) + (_WHOLE_TITLE / len(title) if stem in title else 0))

        return sum(max(surely * worth(stem) for stem, surely in meanings.items()) for meanings in wanted)


@cache
def _index(lang: Lang) -> _Index:
    return _Index(lang)
