"""Printing for people. Nothing printed here is read as markup or as a terminal command."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache
from typing import TYPE_CHECKING, Any, TextIO

from arbitro.core import ArbitroError, Lang, Text, is_message, spell
from arbitro.inputs import printable
from arbitro.inputs.files import write_text

if TYPE_CHECKING:
    import rich.console
    import rich.table
    import rich.text

# A terminal with fewer columns than this, such as a phone's, gets a plainer layout.
NARROW = 58

_lang: Lang = "en"
_pipe: TextIO | None = None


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


def whole(value: object, style: str = "") -> "rich.text.Text":
    """A cell that is never broken across lines."""
    cell = styled(value, style)
    cell.no_wrap = True
    return cell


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
            grid.add_column(justify="right" if at in right else "left", overflow="fold", no_wrap=_has_whole(cells, at))
        for row in cells:
            grid.add_row(*row)
        _show_trimmed(grid)


def show_table(title: object, columns: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.table import Table

    cells = [[styled(cell) for cell in row] for row in rows]
    say(title, style="bold")
    if console().width < min(NARROW, 15 * len(columns)):
        # Side by side, each column would be a few letters wide.
        for row in cells:
            say()
            show_grid((styled(column, "dim"), cell) for column, cell in zip(columns, row, strict=True) if cell)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for at, column in enumerate(columns):
        table.add_column(styled(column), overflow="fold", no_wrap=_has_whole(cells, at))
    for row in cells:
        table.add_row(*row)
    _show_trimmed(table)


def _has_whole(cells: Sequence[Sequence["rich.text.Text"]], column: int) -> bool:
    return any(row[column].no_wrap for row in cells if column < len(row))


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


@contextmanager
def keeping_the_pipe() -> Iterator[None]:
    """Standard output is kept for a file, and the words go to standard error."""
    global _pipe
    _pipe = sys.stdout
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _pipe = None


def write_file(file: str, text: str, encoding: str = "utf-8") -> None:
    """The file `-` is standard output."""
    if file == "-":
        (_pipe or sys.stdout).write(text.replace("\r\n", "\n"))
    else:
        write_text(file, text, encoding)


def placeholders(text: str) -> str:
    """`FILE:MODEL` as `ARCHIVO:MINIATURA`. Each word is the message `cli.placeholder.WORD`, if there is one."""

    def worded(word: re.Match[str]) -> str:
        id = f"cli.placeholder.{word[0]}"
        return words(Text(id)) if is_message(id) else word[0]

    return re.sub(r"\w+", worded, text)


def show_notice(text: Text | str) -> None:
    """On standard error, so that it spoils no JSON."""
    print(words(text), file=sys.stderr)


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
