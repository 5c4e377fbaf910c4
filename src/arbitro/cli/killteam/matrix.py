"""Works out a matrix for the command line, and shows or saves it."""

from fractions import Fraction
from itertools import starmap
from operator import truediv

from arbitro.chance import MOST_EFFORT
from arbitro.cli.common import answers, terminal
from arbitro.cli.common.asking import naming
from arbitro.cli.common.options import Data, Given
from arbitro.cli.common.terminal import say, styled
from arbitro.cli.killteam.asking import option_for
from arbitro.cli.killteam.roster import show_notes
from arbitro.cli.killteam.sides import Armies
from arbitro.core import Answer, Illegal, Text, percent
from arbitro.games.killteam.advice.matrix import Matrix, MatrixQuestion, work_out
from arbitro.games.killteam.questions.matrix import answer_with, explain
from arbitro.games.killteam.views import heatmap
from arbitro.inputs import read

# A matrix with more cells than this is summed up instead of drawn.
MOST_DRAWN = 12_000
_CELL = 4


def show_matrix(given: Given, attackers: str, targets: str, fields: Data) -> None:
    armies, lang = Armies(), terminal.language()
    data = {"attackers": armies[attackers], "targets": armies[targets], "effort": MOST_EFFORT, "lang": lang, **fields}
    try:
        with naming(option_for), terminal.progress(Text("cli-armies.working")) as advance:
            matrix = work_out(question := read(MatrixQuestion, data), advance)
    except Illegal as refusal:
        if not given.printed(said := refusal.answer.to_data(lang)):
            answers.show_answer(said, "killteam")
        return
    if svg := given["svg"]:
        terminal.write_file(svg, heatmap.to_svg(matrix, lang))
    if csv := given["csv"]:
        # Excel needs the mark to know that the file is UTF-8.
        terminal.write_file(csv, heatmap.to_csv(matrix, lang), "utf-8-sig")
    if given["json"]:
        terminal.show_json(answer_with(matrix, question).to_data(lang))
    elif "-" not in (svg, csv):
        show = _draw if len(matrix.rows) * len(matrix.columns) <= MOST_DRAWN else _sum_up
        show(matrix)
        say()
        answers.show_steps(Answer(explain(matrix)).to_data(lang)["steps"])
        for army in armies.values():
            show_notes(army)
        for file in filter(None, (svg, csv)):
            say(Text("cli-armies.saved", file=file))


def _draw(matrix: Matrix) -> None:
    """In blocks of as many targets as fit across the terminal. Each block's targets are numbered above it."""
    width = terminal.console().width
    names = [heatmap.starred(terminal.words(row.title), row.unapplied) for row in matrix.rows]
    margin = min(max(map(len, [*names, *(row.bearer for row in matrix.rows)])) + 3, max(12, width // 2 - 4))
    across = max(1, (width - margin) // _CELL)
    say(Text("killteam-analysis.title"), style="bold")
    for first in range(0, len(matrix.columns), across):
        block = list(enumerate(matrix.columns))[first : first + across]
        say()
        terminal.show_grid([(styled(at + 1, "bold"), heatmap.starred(c.name, c.unapplied)) for at, c in block], (0,))
        lines = [styled(""), styled(" " * margin + "".join(f"{at + 1:>{_CELL - 1}} " for at, _ in block), "bold")]
        for down, (row, name) in enumerate(zip(matrix.rows, names, strict=True)):
            if not down or row.bearer != matrix.rows[down - 1].bearer:
                lines.append(styled(row.bearer, "bold"))
            line = styled(f"  {name}")
            line.truncate(margin - 1, overflow="ellipsis", pad=True)
            line.append(" ")
            for chance in matrix.cells[down][first : first + across]:
                shade = heatmap.shade(chance)
                line.append(
                    f"{heatmap.figure(chance):>{_CELL - 1}} ", f"{heatmap.ink(shade)} on {heatmap.SHADES[shade]}"
                )
            lines.append(line)
        terminal.console().print(*lines, sep="\n", soft_wrap=True)
    if matrix.unapplied:
        say(Text("killteam-analysis.starred"), style="dim")


def _sum_up(matrix: Matrix) -> None:
    # Several times quicker than `float`.
    means = [sum(starmap(truediv, map(Fraction.as_integer_ratio, line))) / len(line) for line in matrix.cells]
    ranked = sorted(zip(means, matrix.rows, strict=True), key=lambda each: -each[0])[:20]
    rows = [(row.title, row.bearer, percent(mean)) for mean, row in ranked]
    columns = [Text("killteam-analysis.csv.weapon"), Text("killteam-analysis.csv.model"), Text("cli-armies.mean")]
    terminal.show_table(Text("cli-armies.too_large"), columns, rows)
