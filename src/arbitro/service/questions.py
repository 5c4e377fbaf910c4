"""The routes that need no saved game."""

from functools import cache

from arbitro import referee
from arbitro.core import Lang
from arbitro.core.catalogues import PACKAGE, catalogue
from arbitro.engine import registry
from arbitro.inputs import unknown
from arbitro.inputs.documents import read_document, read_documents
from arbitro.inputs.files import example
from arbitro.service.calls import Call, Data, Refusal


def ask(call: Call) -> Data:
    """Answers a question. An illegal act is an answer, not an error."""
    return referee.ask(call.json(), lang=call.lang)


def rules(call: Call, topic: str | None = None) -> Data:
    """Explains every rule, or with `topic` a game's, the one with that id, or those that its words find."""
    return {"rules": referee.rules(topic, lang=call.lang)}


def examples(_: Call, game: str) -> Data:
    """A game's example: a `setup` to start it with, and some legal `actions`."""
    require(game, registry.NAMES)
    return {
        "setup": read_document(example(game, "setup.toml")),
        "actions": read_documents(example(game, "actions.jsonl")),
    }


def messages(call: Call, part: str) -> Data:
    """The words of the page's shell (`web`) or of a game's screen."""
    require(part, ("web", *registry.NAMES))
    return _messages(part, call.lang)


def status(_: Call) -> Data:
    """Says that the server is there, with its version, its games, and those with a screen of their own."""
    screens = [name for name in registry.NAMES if (PACKAGE / "web/static/games" / name).is_dir()]
    return {"version": release(), "games": registry.NAMES, "screens": screens}


@cache
def release() -> str:
    from importlib.metadata import version

    return version("arbitro")


def require(name: str, known: tuple[str, ...]) -> None:
    if name not in known:
        raise Refusal(404, "game", unknown(name, known))


@cache
def _messages(part: str, lang: Lang) -> Data:
    if part == "web":
        titles = {(title := registry.game(name).title).id: title.render(lang) for name in registry.NAMES}
        return wording("web", lang) | wording("rulings", lang) | titles
    return wording(f"web-{part}", lang) | wording(part, lang)


def wording(domain: str, lang: Lang) -> Data:
    """Each message by its id: its text, or its singular and plural."""
    words: Data = {}
    # gettext has no public way to list a catalogue. It keeps a plural form under (id, index).
    for key, text in getattr(catalogue(domain, lang), "_catalog", {}).items():
        if isinstance(key, tuple):
            words.setdefault(key[0], ["", ""])[key[1]] = text
        elif key:
            words[key] = text
    return words
