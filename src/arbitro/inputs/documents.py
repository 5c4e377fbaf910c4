"""Plain data from JSON, JSON Lines, TOML or YAML."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.inputs.files import MEGABYTE, read_text
from arbitro.inputs.names import printable, shown

# The TOML and YAML libraries are pure Python: past these sizes a fault would take seconds to find.
LARGEST_TOML = MEGABYTE
LARGEST_YAML = MEGABYTE // 4
_MOST_LINES = 100_000
_MOST_YAML_VALUES = 200_000
_TOML_LINE = re.compile(r"""^\s*(\[\[?[\w."' -]+\]\]?\s*(#.*)?$|[\w."'-]+\s*=)""")
# Strings and comments, to be left alone, or a bare number with a plus sign.
_TOML_PLUS = re.compile(
    r"""("{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)|(?<==) *(\+\d+)(?=[\s,}#]|$)"""
)
# A namesake's number, as in `Gunner #2`, which YAML would take for a comment.
_YAML_NAMESAKE = re.compile(r"(?<=[^\W\d_]|\)) (?=#\d{1,5} *(?:[,}\]:]|$))", re.MULTILINE)
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_BETWEEN_DOCUMENTS = re.compile(r"\s*")


def read_documents(path: str | Path) -> list[Any]:
    """Every document in a file: one, a list of them, or one per line."""
    return parse_documents(read_text(path), printable(str(path)))


def read_each(path: str | Path) -> list[Any]:
    """As `read_documents`, but in JSON Lines a line that cannot be read is an ArbitroError among the others."""
    text, name = read_text(path), printable(str(path))
    try:
        return parse_documents(text, name)
    except ArbitroError:
        lines = {number: line for number, line in enumerate(text.split("\n", _MOST_LINES), 1) if line.strip()}
        whole_objects = sum(line.startswith("{") and line.rstrip().endswith("}") for line in lines.values())
        if len(lines) < 2 or 2 * whole_objects < len(lines) or max(lines) > _MOST_LINES:
            raise
    return [each for number, line in lines.items() for each in _json_line(line, number, name)]


def _json_line(line: str, number: int, name: str) -> list[Any]:
    try:
        return _json(line, number)
    except ArbitroError as error:
        return [ArbitroError(name, error.text)]
    except RecursionError:
        return [ArbitroError(name, Text("rulings.too_deep"))]


def read_document(path: str | Path) -> dict[str, Any]:
    """The one document in a file."""
    return parse_document(read_text(path), printable(str(path)))


def parse_document(text: str, name: str) -> dict[str, Any]:
    documents = parse_documents(text, name)
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise ArbitroError(name, Text("rulings.not_one_document"))
    return documents[0]


def parse_documents(text: str, name: str) -> list[Any]:
    """The format comes from the name's ending, or else from the text."""
    # Text copied from a web page or a chat brings no-break spaces and code fences.
    text = _FENCE.sub("", text.replace("\xa0", " "))
    try:
        documents = _parser(text, name)(text)
    except ArbitroError as error:
        raise ArbitroError(name, error.text) from None
    except RecursionError:
        raise ArbitroError(name, Text("rulings.too_deep")) from None
    found = [each for document in documents for each in (document if isinstance(document, list) else [document])]
    if not found:
        raise ArbitroError(name, Text("rulings.file_empty"))
    return found


def _parser(text: str, name: str) -> Callable[[str], list[Any]]:
    by_ending = {"json": _json, "jsonl": _json, "ndjson": _json, "toml": _toml, "yaml": _yaml, "yml": _yaml}
    if parser := by_ending.get(name.rpartition(".")[2].lower()):
        return parser
    lines = (line.strip() for line in text[:100_000].split("\n"))
    first = next((line for line in lines if line and not line.startswith("#")), "")
    if _TOML_LINE.match(first[:500]):
        return _toml
    return _json if first.startswith(("{", "[")) else _yaml


def _syntax(format: str, line: int) -> ArbitroError:
    return ArbitroError("", Text("rulings.syntax", format=format, line=line, hint=Text(f"rulings.hint.{format}")))


def _fits(text: str, limit: int) -> None:
    if len(text) > limit:
        raise ArbitroError("", Text("rulings.file_too_large_for_format", kilobytes=limit // 1024))


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ArbitroError("", Text("rulings.key_twice", key=shown(key)))
        fields[key] = value
    return fields


def _json(text: str, first_line: int = 1) -> list[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_no_repeats)
    documents = []
    at = 0
    while (gap := _BETWEEN_DOCUMENTS.match(text, at)) and (at := gap.end()) < len(text):
        try:
            document, at = decoder.raw_decode(text, at)
        except ArbitroError:
            raise
        except ValueError as fault:
            line = getattr(fault, "lineno", text.count("\n", 0, at) + 1)
            raise _syntax("JSON", first_line + line - 1) from None
        documents.append(document)
    return documents


def _toml(text: str) -> list[Any]:
    import tomllib

    _fits(text, LARGEST_TOML)
    try:
        # A Strength of +1 is not a Strength of 1, so the sign must reach the form.
        document = tomllib.loads(_TOML_PLUS.sub(lambda match: match[1] or f' "{match[2]}"', text))
    except ValueError as fault:
        line = re.search(r"at line (\d+)", str(fault))
        raise _syntax("TOML", int(line[1]) if line else text.rstrip().count("\n") + 1) from None
    return [document] if document else []


def _yaml(text: str) -> list[Any]:
    import warnings

    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import SafeConstructor

    class AsMeant(SafeConstructor):
        def whole(self, node: Any) -> Any:
            return node.value if node.value.startswith("+") else self.construct_yaml_int(node)

        def words(self, node: Any) -> Any:
            return self.construct_yaml_str(node).replace("\xa0#", " #")

    _fits(text, LARGEST_YAML)
    AsMeant.add_constructor("tag:yaml.org,2002:int", AsMeant.whole)
    AsMeant.add_constructor("tag:yaml.org,2002:str", AsMeant.words)
    reader = YAML(typ="safe", pure=True)
    reader.Constructor = AsMeant
    try:
        with warnings.catch_warnings(action="ignore"):
            documents = [each for each in reader.load_all(_YAML_NAMESAKE.sub("\xa0", text)) if each is not None]
    except RecursionError:
        raise
    except Exception as fault:  # Besides its own errors, the library lets out those of the values that it builds.
        mark = getattr(fault, "problem_mark", None)
        raise _syntax("YAML", mark.line + 1 if mark else 1) from None
    # Aliases let a few lines stand for billions of values.
    for count, value in enumerate(_values(documents)):
        if count > _MOST_YAML_VALUES:
            raise ArbitroError("", Text("rulings.too_deep"))
        if isinstance(value, dict):
            _check_colons(value)
    return documents


def _check_colons(fields: dict[Any, Any]) -> None:
    """YAML reads `{do:shoot}` as one name with no value."""
    for key, value in fields.items():
        if value is None and isinstance(key, str) and ":" in key:
            raise ArbitroError("", Text("rulings.space_after_colon", value=shown(key)))


def _values(document: Any) -> Iterator[Any]:
    waiting = [document]
    while waiting:
        value = waiting.pop()
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
        waiting.extend(inside)
        yield from inside
