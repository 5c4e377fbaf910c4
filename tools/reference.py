"""Writes what comes from the code: the rule books, the field reference, and the list of released names."""

import inspect
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from babel.messages.pofile import read_po
from pydantic import BaseModel

import arbitro
from arbitro import referee
from arbitro.chance.questions import Rolled
from arbitro.cli import main as cli
from arbitro.cli.rules import as_typed
from arbitro.core.language import Lang, Text
from arbitro.engine import registry
from arbitro.service.forms import QuietSchema
from arbitro.web.app import create_app
from tools import outline
from tools.answer_fields import answer_fields
from tools.outline import Name

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released.txt"
PUBLIC_MODULES = ("arbitro", "arbitro.saves", *(f"arbitro.{game}" for game in registry.NAMES))
NOTICE = "<!-- Generated from the code by `make reference`. -->"
COMMON = ("ask", "lang", "mode", "seed", "dice", "choices", "effort", "do")

Schema = dict[str, Any]


def rule_book(lang: Lang) -> Iterator[str]:
    def label(name: str) -> str:
        return Text(f"rulings.label.{name}").render(lang)

    yield from (f"# {Text('rulings.rule_book').render(lang)}", "", NOTICE, "")
    for name in ("sourced", "base", "reading", "stand_in"):
        yield f"- *{label(name)}*: {Text(f'rulings.label_means.{name}').render(lang)}"
    for game in registry.NAMES:
        yield from ("", f"## {registry.game(game).title.render(lang)}")
        for rule in arbitro.rules(game, lang=lang):
            yield from ("", f"### {rule['id']} {rule['title']}", "", f"*{label(rule['label'])}*: {rule['text']}")
            clauses = [f"- *{label(note['label'])}*: {note['text']}" for note in rule["notes"]]
            for reading in rule["readings"]:
                for option in reading["options"]:
                    setting = f"`{reading['name']}={as_typed(option, lang)}`"
                    if option["value"] == reading["default"]:
                        setting = Text("cli.rules.default", value=setting).render(lang)
                    clauses.append(f"- {setting}: {option['text']}")
            yield from ("", *clauses) if clauses else ()


def forms(game: str) -> Iterator[tuple[str, type[BaseModel]]]:
    """A game's questions, and the actions of its saved game."""
    for question in registry.game(game).questions:
        yield f"{game}.{question}", referee.find_question(f"{game}.{question}").form
    for action, form in registry.game(game).play.actions.items():
        yield f"{game} do {action}", form


def _values(schema: Schema) -> str:
    """What a field takes, in a few words."""
    if "$ref" in schema:
        return f"*{schema['$ref'].rpartition('/')[2].rpartition('__')[2]}*"
    if "anyOf" in schema:
        return " or ".join(_values(each) for each in schema["anyOf"] if each.get("type") != "null")
    if "enum" in schema or "const" in schema:
        return ", ".join(f"`{each}`" for each in schema.get("enum") or [schema["const"]])
    kind = schema.get("type", "any")
    if kind == "array":
        if "prefixItems" in schema:
            return "[" + "; ".join(map(_values, schema["prefixItems"])) + "]"
        most = f" of up to {schema['maxItems']:,}" if "maxItems" in schema else ""
        return f"list{most}" + (f": {_values(schema['items'])}" if schema.get("items") else "")
    if kind == "object" and isinstance(schema.get("additionalProperties"), dict):
        return f"by name: {_values(schema['additionalProperties'])}"
    words = {"boolean": "true or false", "string": "text", "integer": "whole", "object": "fields"}
    said = " or ".join(words.get(each, each) for each in ([kind] if isinstance(kind, str) else kind))
    if "maximum" in schema:
        least = f"{schema['minimum']:,g}" if "minimum" in schema else "over 0, up"
        said += f", {least} to {schema['maximum']:,g}"
    return said + (f", up to {schema['maxLength']:,} characters" if "maxLength" in schema else "")


def _table(title: str, schema: Schema, hidden: tuple[str, ...] = ()) -> Iterator[str]:
    rows = []
    for name, field in schema.get("properties", {}).items():
        default = field.get("default")
        shown = "required" if name in schema.get("required", ()) else ""
        if isinstance(default, str | int | float) and default != "":
            shown = f"`{str(default).lower() if isinstance(default, bool) else default}`"
        if name not in hidden:
            rows.append(f"| `{name}` | {_values(field)} | {shown} |")
    yield from ("", f"### {title}", "")
    yield from ("| Field | Takes | Default |", "| --- | --- | --- |", *rows) if rows else ["No fields of its own."]


def _lists(game: str) -> Iterator[str]:
    rows = {
        f"| `{field}` | `{name}` | `{spanish}` |": field
        for _, form in forms(game)
        if issubclass(form, Rolled)
        for spanish, name in form.spanish.items()
        for field, known in (("dice", form.rolls), ("choices", form.decisions))
        if name in known
    }
    if rows:
        yield from (
            "",
            "| List in | Name | In Spanish |",
            "| --- | --- | --- |",
            *sorted(rows, key=rows.get, reverse=True),
        )


def field_reference() -> Iterator[str]:
    yield from ("# Field reference", "", NOTICE, "")
    yield "Every question, and every action of a saved game, with its limits. All of them also take the"
    yield "[common fields](questions.md#common-fields). Each game's guide says what the fields mean."
    for game in registry.NAMES:
        yield from ("", f"## {registry.game(game).title.render('en')}")
        yield from _lists(game)
        parts: Schema = {}
        for name, form in forms(game):
            schema = form.model_json_schema(schema_generator=QuietSchema)
            parts |= {key.rpartition("__")[2]: part for key, part in schema.get("$defs", {}).items()}
            yield from _table(f"`{name}`", schema, COMMON)
        for name in sorted(parts):
            yield from _table(f"*{name}*", parts[name])


def _meaning(field: Schema) -> str:
    schema = field["schema"].get("items", field["schema"])
    inside = schema.get("properties") or [each["const"] for each in schema.get("oneOf", ())]
    return field["label"] + (f": {', '.join(f'`{each}`' for each in inside)}" if inside else "")


def killteam_effects() -> Iterator[str]:
    lists = arbitro.ask({"ask": "killteam.abilities", "lang": "en"})["result"]
    groups = [("An ability", lists["ability"]), ("`when`", lists["when"])]
    groups += [(f"{each['side_label']}: {each['label'].lower()}", each["changes"]) for each in lists["effects"]]
    yield from (NOTICE, "", "| Of | Field | Meaning |", "| --- | --- | --- |")
    for title, fields in groups:
        yield from (
            f"| {'' if at else title} | `{each['field']}` | {_meaning(each)} |" for at, each in enumerate(fields)
        )


def killteam_abilities() -> Iterator[str]:
    yield from (NOTICE, "", "| Bears on | Of the | Field | Meaning |", "| --- | --- | --- | --- |")
    for roll in arbitro.ask({"ask": "killteam.abilities", "lang": "en"})["result"]["rolls"]:
        for at, ability in enumerate(roll["abilities"]):
            field = ".".join(filter(None, (ability["field"], ability.get("part"))))
            yield f"| {'' if at else roll['label']} | {ability['owner']} | `{field}` | {_meaning(ability)} |"


def _with_parts(page: str, **parts: Iterator[str]) -> list[str]:
    """A written page, with these lines between the marks of each part."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8").splitlines()
    for part, lines in parts.items():
        text[text.index(f"<!-- {part} -->") + 1 : text.index(f"<!-- /{part} -->")] = [*lines, ""]
    return text


def pages() -> dict[Path, str]:
    made = {"rules.md": rule_book("en"), "reglas.md": rule_book("es"), "fields.md": field_reference()}
    made["killteam-abilities.md"] = _with_parts(
        "killteam-abilities.md", effects=killteam_effects(), abilities=killteam_abilities()
    )
    return {ROOT / "docs" / name: "\n".join(lines) + "\n" for name, lines in made.items()}


def _fields(schema: Schema, parts: Schema, within: tuple[str, ...] = ()) -> Iterator[Name]:
    """The path of each field, and of each word that a field takes."""
    if "$ref" in schema and schema["$ref"] not in within:
        yield from _fields(parts[schema["$ref"].rpartition("/")[2]], parts, (*within, schema["$ref"]))
    yield from ((f"={word}",) for word in schema.get("enum", ()))
    for each in (*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(each, dict):
            yield from _fields(each, parts, within)
    for name, field in schema.get("properties", {}).items():
        yield (name,)
        yield from ((name, *rest) for rest in _fields(field, parts, within))


def _python_names(path: Name, thing: Any, released: set[Name]) -> Iterator[Name]:
    """A name with its arguments or its members. A member already released may now be inherited, or an object's."""
    yield path
    if inspect.isfunction(inspect.unwrap(thing)) or inspect.ismethod(thing):
        yield from ((*path, f"({each})") for each in inspect.signature(thing).parameters if each != "self")
    elif len(path) == 3:
        own = {key for key in vars(thing) if not key.startswith(("_", "model_"))} if inspect.isclass(thing) else set()
        for key in own | {key for key in dir(thing) if (*path, key) in released}:
            yield from _python_names((*path, key), getattr(thing, key), released)


def _message_ids() -> Iterator[Name]:
    """Saves hold the ids of messages, though none of the page's or the command line's."""
    for file in (ROOT / "src").rglob("*.en.po"):
        if not file.name.startswith(("web", "cli")):
            with file.open("rb") as po:
                ids = [message.id[0] if message.pluralizable else message.id for message in read_po(po) if message.id]
            yield from (("message", *id.split(".", 1)) for id in ids)


def commands(path: str = "", command: Any = None) -> Iterator[tuple[str, Any]]:
    """Each command that can be run, with the words that name it."""
    if command is None:
        for name in cli.names():
            yield from commands(name, cli.load(name))
    elif hasattr(command, "commands"):
        for name, each in command.commands.items():
            yield from commands(f"{path} {name}", each)
    else:
        yield path, command


def released_names() -> set[Name]:
    return outline.read(RELEASED.read_text(encoding="utf-8"))


def public_names() -> set[Name]:
    names, released = {*answer_fields(), *_message_ids()}, released_names()
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            names.update(_python_names(("python", module.__name__, name), getattr(module, name), released))
    for path, command in commands():
        words = ("command", *path.split())
        names |= {words, *((*words, flag) for each in command.params for flag in each.opts if flag.startswith("-"))}
    routes = create_app(ROOT).openapi()["paths"]
    names |= {("route", method, path) for path, methods in routes.items() for method in methods}
    for game in registry.NAMES:
        for name, form in forms(game):
            schema = form.model_json_schema(schema_generator=QuietSchema)
            names |= {("field", *name.split(), *path) for path in _fields(schema, schema.get("$defs", {}))}
    return outline.whole(names)


def main() -> None:
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
    RELEASED.write_text(outline.write(released_names() | public_names()), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
