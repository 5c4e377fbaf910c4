"""The one door to every game: a question in, an answer out."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from arbitro.core import ArbitroError, Illegal, Lang, Text, in_words, locale_language
from arbitro.core.language import LANGUAGES
from arbitro.engine import Ask, registry
from arbitro.engine.search import search
from arbitro.inputs import field_name, fold, read, shown, unknown
from arbitro.inputs.questions import LanguageField


def ask(question: Mapping[str, Any], *, lang: Lang | None = None) -> dict[str, Any]:
    """Answers a question, in the question's language, or else `lang`, or else the locale's.

    Raises ArbitroError if the question cannot be understood.
    """
    try:
        if not isinstance(question, (dict, Mapping)):
            raise ArbitroError("", Text("rulings.not_a_question", value=shown(question)))
        fields = _with_common_fields(question)
        # The form learns the language because some answers hold a picture with words in it.
        fields["lang"] = lang = read_language(fields.get("lang") or lang or locale_language())
        kind = find_question(fields.get("ask"))
        return kind(read(kind.form, fields)).to_data(lang)
    except Illegal as refusal:
        return refusal.answer.to_data(lang or locale_language())
    except ArbitroError as error:
        error.lang = lang if lang in ("es", "en") else None
        raise


def _with_common_fields(question: Mapping[str, Any]) -> dict[str, Any]:
    """The question with `ask` and `lang` spelt that way: they are needed before a form reads the rest."""
    fields = dict(question)
    for key in question:
        if isinstance(key, str) and (name := key.strip().lower()) in ("ask", "lang") and name not in fields:
            fields[name] = fields.pop(key)
    return fields


def read_language(value: object) -> Lang:
    if value in LANGUAGES:
        return value
    try:
        # `es-ES` and `es_MX` are Spanish too.
        lang: Lang = LanguageField.parse(value[:2] if isinstance(value, str) and value[2:3] in ("-", "_") else value)
    except ArbitroError as error:
        raise error.within("lang") from None
    return lang


def find_question(name: object) -> Ask[Any]:
    if name is None:
        raise ArbitroError("ask", Text("rulings.ask_missing", games=registry.NAMES))
    return _named(name if isinstance(name, str) and len(name) < 100 else str(shown(name)))


@lru_cache
def _named(name: str) -> Ask[Any]:
    game, _, question = field_name(name).partition(".")
    if game not in registry.NAMES:
        raise ArbitroError("ask", unknown(name, question_names()))
    questions = registry.game(game).questions
    if question not in questions:
        raise ArbitroError("ask", unknown(name, [f"{game}.{each}" for each in questions]))
    return registry.game(game).question(question)


def question_names() -> list[str]:
    return [f"{game}.{question}" for game in registry.NAMES for question in registry.game(game).questions]


def rules(topic: str | None = None, *, lang: Lang | None = None) -> list[dict[str, Any]]:
    """Explains the rule with that id, or a game's rules, or all of them. Other words are a search, best first."""
    wanted = fold(topic or "").replace(" ", "").replace("-", "")
    book = {rule.id: (name, rule) for name in registry.NAMES for rule in registry.game(name).rules}
    found = [id for id, (name, _) in book.items() if wanted in ("", name, fold(id).replace("-", ""))]
    if not found and wanted[2:].isdigit() and (same_game := [id for id in book if fold(id)[:2] == wanted[:2]]):
        raise ArbitroError("rule", unknown(topic, same_game), lang)
    if not (found := found or search(topic or "")):
        raise ArbitroError("rule", Text("search.nothing", words=shown(topic), games=registry.NAMES), lang)
    explained = [rule.explain(name) for name, rule in map(book.__getitem__, found)]
    worded: list[dict[str, Any]] = in_words(explained, lang or locale_language())
    return worded
