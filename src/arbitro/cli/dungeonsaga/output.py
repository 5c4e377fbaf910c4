"""Shows Dungeon Saga's answers in the terminal: the map, the dice in pairs, and the ranked attacks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from arbitro.cli.common import answers, terminal
from arbitro.cli.common.terminal import say, styled
from arbitro.core import Text, percent
from arbitro.games.dungeonsaga.rules.grid import Base, Square, column_name, parse_square
from arbitro.games.dungeonsaga.state.maptext import ARROWS, BONES
from arbitro.inputs import pick

Data = Mapping[str, Any]
# A square's symbol and its style.
Cell = tuple[str, str]

_GAME = "dungeonsaga"
_ARROW = {facing: arrow for arrow, facing in ARROWS.items()}
_SIDES = {"heroes": "bold blue", "overlord": "bold red"}
_GROUND = {".": "dim", "#": "", "+": "bold yellow", "*": "yellow", "~": "yellow", "?": "dim"}
_SIGHT = {"clear": ("o", "green"), "cover": ("c", "bold yellow")}
_SHOTS_LISTED = 2
_OUTCOMES = {"hit": "bold green", "blocked": "yellow", "discarded": "dim strike", "unused": "dim"}
_PAIRS_IN_A_ROW = 6


def show_outcome(answer: Data) -> None:
    """What follows the steps of a fight or a turn."""
    for fight in answer.get("fights", ()):
        _show_pairs(fight)
    if "board" in answer:
        say()
        show_board(answer["board"], dict.fromkeys(answer.get("path", ()), ("o", "bold green")))
        # What is certain about a turn is in its steps.
        if open_odds := {field: each for field, each in answer.get("odds", {}).items() if len(each) > 1}:
            answer = {**answer, "odds": open_odds}
    answers.show_answer(answer, _GAME)


def _show_pairs(fight: Data) -> None:
    say()
    say(f"{fight['attacker']} → {fight['defender']}", style="bold")
    for start in range(0, len(fight["pairs"]), _PAIRS_IN_A_ROW):
        rows: list[list[object]] = [[Text("cli-dungeonsaga.attack")], [Text("cli-dungeonsaga.defence")], [""]]
        for pair in fight["pairs"][start : start + _PAIRS_IN_A_ROW]:
            style = _OUTCOMES[pair["outcome"]]
            rows[0].append(styled(_die(pair["attack"]), style))
            rows[1].append(_die(pair["defence"]))
            rows[2].append(styled(Text(f"dungeonsaga.outcome.{pair['outcome']}"), style.removesuffix(" strike")))
        terminal.show_grid(rows)


def _die(face: int | None) -> str:
    return f"[{face}]" if face else " -"


def show_survey(answer: Data, arcs: str | None) -> None:
    models, overlay = answer["board"]["models"], {}
    if arcs is not None:
        model = pick(arcs, {**{each["label"]: each for each in models.values()}, **models}, "--arcs", partial=True)
        overlay = dict.fromkeys(model["front"], ("(+)", "green")) | dict.fromkeys(model["rear"], ("(-)", "yellow"))
    show_board(answer["board"], overlay)
    if overlay:
        say(Text("cli-dungeonsaga.arcs_key"), style="dim")
    say()
    rows = [[model["label"], model["place"], model["notes"]] for model in models.values()]
    columns = [Text(f"dungeonsaga.field.{field}") for field in ("model", "at", "status")]
    terminal.show_table(Text("cli-dungeonsaga.models"), columns, rows)
    say()
    answers.show_steps(answer["steps"])
    answers.show_assumed(answer)


def show_sight(answer: Data) -> None:
    if answer["legal"]:
        show_board(answer["board"], {at: _SIGHT[seen] for at, seen in answer["squares"].items()})
        say(Text("cli-dungeonsaga.sight_key"), style="dim")
        say()
    answers.show_answer({**answer, "result": None}, _GAME)


def show_advice(answer: Data) -> None:
    if not answer["legal"]:
        answers.show_answer(answer, _GAME)
        return
    overlay = dict.fromkeys(answer["reach"], ("o", "green"))
    for option in reversed(answer["options"]):
        style = "bold black on green" if option["rank"] == 1 else "bold green"
        overlay[option["at"]] = f"{option['rank']}{'!' if option['free_strikes'] else ''}", style
    show_board(answer["board"], overlay)
    say(Text("cli-dungeonsaga.advice_key"), style="dim")
    if answer["options"]:
        say()
        names = ("rank", "at", "facings", "target", "harm", "out", "strikes", "notes")
        columns = [Text(f"cli-dungeonsaga.column.{name}") for name in names]
        terminal.show_table(Text("cli-dungeonsaga.attacks"), columns, map(_option_row, _listed(answer)))
    for door in answer["doors"]:
        say(
            Text(
                "cli-dungeonsaga.door_in_reach", at=door["at"], to=door["to"], chance=percent(Fraction(door["chance"]))
            )
        )
    say()
    answers.show_steps(answer["steps"])
    answers.show_assumed(answer)


def _listed(answer: Data) -> Iterator[Data]:
    """A shot is much the same from many squares. The map shows them all, and the list the nearest."""
    alike: Counter[tuple[object, ...]] = Counter()
    for option in answer["options"]:
        key = tuple(option[name] for name in ("rank", "target", "action", "spell"))
        alike[key] += 1
        if option["action"] == "fight" or alike[key] <= _SHOTS_LISTED:
            yield option


def _option_row(option: Data) -> list[object]:
    odds = {name: percent(Fraction(chance)) for name, chance in option["odds"].items()}
    strikes = option["free_strikes"]
    how = [] if option["action"] == "fight" else [option["spell"] or Text(f"dungeonsaga.value.{option['action']}")]
    notes = ("cover", "from_rear", "target_outnumbered", "outnumbered", "enemies_behind")
    return [
        option["rank"],
        option["at"],
        " ".join(_ARROW[facing] for facing in option["facings"]),
        option["target"],
        odds["harm"],
        odds["out"],
        Text("cli-dungeonsaga.risk", enemies=strikes, risk=odds["own_harm"]) if strikes else "",
        how + [Text(f"dungeonsaga.note.{name}") for name in notes if option[name]],
    ]


def show_board(board: Data, overlay: Mapping[str, Cell]) -> None:
    """In the symbols that a map is typed in. The overlay shows on the squares where nobody stands."""
    cells: dict[Square, Cell] = {}
    for model in board["models"].values():
        if model["status"] == "bones":
            cells |= _drawn(model, BONES, "dim")
    cells |= {parse_square(at): cell for at, cell in overlay.items()}
    for model in board["models"].values():
        if model["status"] == "standing":
            cells |= _drawn(model, _ARROW[model["facing"]], _SIDES[model["side"]])
    rows = []
    for y, symbols in enumerate(board["squares"]):
        row = []
        for x, symbol in enumerate(symbols):
            # Walls and furniture stay in sight under an overlay.
            cell = cells.get(Square(x, y)) if symbol[0] == "." else None
            shown = styled(*(cell or (symbol[0], _GROUND[symbol[0]])))
            row.append(styled("") + shown + styled(symbol[1:], "bold yellow"))
        rows.append(row)
    width = max(3, *(len(cell) + 1 for row in rows for cell in row))
    header = "".join(column_name(x).ljust(width) for x in range(len(rows[0])))
    terminal.console().print(styled(f"     {header}".rstrip(), "cyan"), soft_wrap=True)
    for number, row in enumerate(rows, 1):
        if set(board["squares"][number - 1]) == {"?"}:
            continue
        line = styled("") + styled(f"{number:>3}  ", "cyan")
        for text in row:
            line += text + " " * (width - len(text))
        line.rstrip()
        terminal.console().print(line, soft_wrap=True)


def _drawn(model: Data, pose: str, style: str) -> dict[Square, Cell]:
    return dict.fromkeys(Base(parse_square(model["at"]), model["size"]).squares(), (model["model"] + pose, style))
