"""Plain data from JSON, JSON Lines, TOML or YAML."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arbitro.core import ArbitroError, Text
from arbitro.inputs.files import MEGABYTE, read_text
from arbitro.inputs.names import fold, printable, shown

# The TOML and YAML libraries are pure Python: past these sizes a fault would take seconds to find.
LARGEST_TOML = MEGABYTE
LARGEST_YAML = MEGABYTE // 4
_MOST_LINES = 100_000
_MOST_YAML_VALUES = 200_000
_TOML_LINE = re.compile(r"""^\s*(\[\[?[\w."' -]+\]\]?\s*(#.*)?$|[\w."'-]+\s*=)""")
# JSON would open its first name with a double quote.
_YAML_IN_BRACKETS = re.compile(r"[\[{\s]+[A-Za-z']")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_BETWEEN_DOCUMENTS = re.compile(r"(?:\s+|//.*)*+")
# A namesake's number, as in `Gunner #2`, which YAML would take for a comment.
_NAMESAKE = re.compile(r" #\d{1,5} *(?:[,}\]:]| #|$)", re.MULTILINE)
_NEVER_A_NAME = re.compile(r"[-+\d.,]+|true|false|yes|no|null", re.IGNORECASE)
_HOLD_NO_NAME = ("ask", "do", "game", "lang", "mode")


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
    return [each for number, line in lines.items() for each in _line_or_error(line, number, name)]


def _line_or_error(line: str, number: int, name: str) -> list[Any]:
    try:
        return parse_line(line, number, name)
    except ArbitroError as error:
        return [error]


def read_document(path: str | Path) -> dict[str, Any]:
    """The one document in a file."""
    return parse_document(read_text(path), printable(str(path)))


def parse_document(text: str, name: str) -> dict[str, Any]:
    return _only(parse_documents(text, name), name)


def parse_documents(text: str, name: str) -> list[Any]:
    """The format comes from the name's ending, or else from the text."""
    text = _unpasted(text)
    with _reading(name):
        found = _spread(_parser(text, name)(text))
    if not found:
        raise ArbitroError(name, Text("rulings.file_empty"))
    return found


def parse_line(line: str, number: int, name: str) -> list[Any]:
    """What one line of JSON Lines holds, which may be nothing."""
    with _reading(name):
        return _spread(_json(_unpasted(line), number))


def parse_json(data: bytes, name: str) -> dict[str, Any]:
    """One object that a program wrote, such as an export or a request's body. Nothing in it is repaired."""
    with _reading(name):
        try:
            return _only([json.loads(data, object_pairs_hook=_no_repeats)], name)
        except ArbitroError:
            raise
        except UnicodeDecodeError:
            raise ArbitroError("", Text("rulings.file_not_text")) from None
        except ValueError as fault:
            raise _syntax("JSON", getattr(fault, "lineno", 1)) from None


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except ArbitroError as error:
        raise ArbitroError(name, error.text) from None
    except RecursionError:
        raise ArbitroError(name, Text("rulings.too_deep")) from None


def _only(documents: list[Any], name: str) -> dict[str, Any]:
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise ArbitroError(name, Text("rulings.not_one_document"))
    return documents[0]


def _spread(documents: list[Any]) -> list[Any]:
    return [each for document in documents for each in (document if isinstance(document, list) else [document])]


def _unpasted(text: str) -> str:
    """Text copied from a web page or a chat brings no-break spaces and code fences."""
    return _FENCE.sub("", text.replace("\xa0", " "))


def _parser(text: str, name: str) -> Callable[[str], list[Any]]:
    by_ending = {"json": _json, "jsonl": _json, "ndjson": _json, "toml": _toml, "yaml": _yaml, "yml": _yaml}
    if parser := by_ending.get(name.rpartition(".")[2].lower()):
        return parser
    lines = (line.strip() for line in text[:100_000].split("\n"))
    first, *rest = [line for line in lines if line and not line.startswith("#")] or [""]
    if _TOML_LINE.match(first[:500]):
        return _toml
    return _json if first.startswith(("{", "[", "//")) and not _YAML_IN_BRACKETS.match(first + "".join(rest)) else _yaml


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
        document = tomllib.loads(text)
    except ValueError as fault:
        line = re.search(r"at line (\d+)", str(fault))
        raise _syntax("TOML", int(line[1]) if line else text.rstrip().count("\n") + 1) from None
    # Only tomlkit keeps how a number was spelt, and it is ten times slower.
    if re.search(r"=[ \t]*\+\d", text):
        import tomlkit

        try:
            _keep_signs(document, tomlkit.parse(text))
        except tomlkit.exceptions.TOMLKitError as fault:
            raise _syntax("TOML", getattr(fault, "line", 1)) from None
    return [document] if document else []


def _keep_signs(data: Any, spelt: Any) -> None:
    """A Strength of +1 is not a Strength of 1, so the sign must reach the form."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            _keep_signs(value, spelt[key])
        elif isinstance(key, str) and type(value) is int and spelt[key].as_string().startswith("+"):
            data[key] = f"+{value}"


def _yaml(text: str) -> list[Any]:
    import warnings

    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import SafeConstructor
    from ruamel.yaml.scanner import Scanner

    class WithNamesakes(Scanner):
        previous = ""

        def scan_plain(self) -> Any:
            token = last = super().scan_plain()
            may_be_a_name = fold(self.previous) not in _HOLD_NO_NAME and not _NEVER_A_NAME.fullmatch(token.value)
            while may_be_a_name and _NAMESAKE.match(text, last.end_mark.index):
                self.reader.forward()
                last = super().scan_plain()
                token.value += f" #{last.value}"
            self.previous = token.value
            return token

    class AsSpelt(SafeConstructor):
        def whole(self, node: Any) -> Any:
            return node.value if re.match(r"\+|0\d", node.value) else self.construct_yaml_int(node)

    _fits(text, LARGEST_YAML)
    AsSpelt.add_constructor("tag:yaml.org,2002:int", AsSpelt.whole)
    AsSpelt.add_constructor("tag:yaml.org,2002:timestamp", AsSpelt.construct_yaml_str)
    reader = YAML(typ="safe", pure=True)
    reader.Scanner, reader.Constructor = WithNamesakes, AsSpelt
    try:
        with warnings.catch_warnings(action="ignore"):
            documents = [each for each in reader.load_all(text) if each is not None]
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
