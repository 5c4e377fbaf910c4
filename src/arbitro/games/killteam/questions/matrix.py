"""`killteam.matrix`: the matrix as an answer, with its picture and its spreadsheet."""

from typing import Any

from arbitro.core import Answer, Step, Text
from arbitro.engine import asks
from arbitro.games.killteam.advice.matrix import Matrix, MatrixQuestion, work_out
from arbitro.games.killteam.rules.explanations import explain_unapplied
from arbitro.games.killteam.state.profiles import weapon_name
from arbitro.games.killteam.views import heatmap
from arbitro.inputs import listed


def explain(matrix: Matrix) -> list[Step]:
    steps = [Step("KT-8", Text("killteam-analysis.matrix_cells", weapons=len(matrix.rows), models=len(matrix.columns)))]
    if matrix.left_out:
        steps.append(Step("KT-12", Text("killteam-analysis.matrix_left_out", weapons=list(matrix.left_out))))
    return steps + explain_unapplied(listed(matrix.unapplied))


def answer_with(matrix: Matrix, question: MatrixQuestion) -> Answer:
    rows = [
        {
            "model": row.bearer,
            "weapon": weapon_name(row.weapon),
            "copies": len(row.attack.weapons),
            "melee": row.weapon.melee,
            "unapplied": row.unapplied,
        }
        for row in matrix.rows
    ]
    columns = [{"model": column.name, "unapplied": column.unapplied} for column in matrix.columns]
    extra: dict[str, Any] = {"unapplied": matrix.unapplied}
    if question.picture:
        extra["svg"] = heatmap.to_svg(matrix, question.lang or "en")
    if question.csv:
        extra["csv"] = heatmap.to_csv(matrix, question.lang or "en")
    result = {"weapons": rows, "targets": columns, "out_of_action": matrix.cells}
    return Answer(explain(matrix), result=result, extra=extra)


@asks(MatrixQuestion)
def matrix(question: MatrixQuestion) -> Answer:
    return answer_with(work_out(question), question)
