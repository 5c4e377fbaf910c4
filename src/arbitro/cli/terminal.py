"""Printing for people. Nothing printed here is read as markup or as a terminal command."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.language import Lang, Text, is_message, spell
from arbitro.rulings.names import printable

if TYPE_CHECKING:
    import rich.console
    import rich.table
    import rich.text

_lang: Lang = "en"


def use_language(lang: Lang) -> None:
    global _lang
    _lang = lang


def language() -> Lang:
    return _lang


@cache
def console() -> "rich.console.Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def words(value: object) -> str:
    """A Text, or anything that a message can hold, as one safe line."""
    return printable(spell(value, _lang))


def styled(value: object, style: str = "") -> "rich.text.Text":
    from rich.text import Text as Styled

    return value if isinstance(value, Styled) else Styled(words(value), style)


def say(*values: object, style: str = "") -> None:
    console().print(*(styled(value, style) for value in values))


def say_lines(text: Text | str) -> None:
    """Text with line breaks of its own, such as a map or examples, which must not be wrapped."""
    for line in spell(text, _lang).split("\n"):
        console().print(styled(line), soft_wrap=True)


def show_grid(rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> None:
    """Aligned columns with no borders. Those in `right` are aligned to the right."""
    from rich.table import Table

    cells = [[styled(cell) for cell in row] for row in rows]
    if cells:
        grid = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
        for at in range(max(map(len, cells))):
            whole = any(row[at].no_wrap for row in cells if at < len(row))
            grid.add_column(justify="right" if at in right else "left", overflow="fold", no_wrap=whole)
        for row in cells:
            grid.add_row(*row)
        _show_trimmed(grid)


def show_table(title: object, columns: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for column in columns:
        table.add_column(styled(column), overflow="fold")
    for row in rows:
        table.add_row(*map(styled, row))
    say(title, style="bold")
    _show_trimmed(table)


def _show_trimmed(table: "rich.table.Table") -> None:
    """Without the spaces that pad each line, which spoil copied text."""
    from rich.text import Text as Styled

    for segments in console().render_lines(table, pad=False):
        line = Styled.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        console().print(line, soft_wrap=True)


def show_json(data: Any) -> None:
    """One line, written at once, so that a program reading the pipe sees each answer as it comes."""
    print(json.dumps(data), flush=True)


def placeholders(text: str) -> str:
    """`FILE:MODEL` as `ARCHIVO:MINIATURA`. Each word is the message `cli.placeholder.WORD`, if there is one."""

    def worded(word: re.Match[str]) -> str:
        id = f"cli.placeholder.{word[0]}"
        return words(Text(id)) if is_message(id) else word[0]

    return re.sub(r"\w+", worded, text)


def show_error(error: ArbitroError) -> None:
    message = error.text.render(error.lang or _lang)
    field = placeholders(error.field) if re.fullmatch(r"[A-Z:|]+", error.field) else error.field
    place = f"{field}: " if field else ""
    sys.stdout.flush()
    print(printable(f"Error: {place}{message}"), file=sys.stderr)


@contextmanager
def progress(about: Text) -> Iterator[Callable[[int, int], None]]:
    """A progress bar on standard error, shown only on a terminal. It is told what is done, and of how much."""
    from rich.console import Console
    from rich.progress import Progress

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(words(about), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
