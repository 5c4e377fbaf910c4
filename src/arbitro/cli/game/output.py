"""Shows saved games, their logs and their list to people."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from arbitro.cli.common import answers, terminal
from arbitro.cli.common.options import Given, whole_option
from arbitro.cli.common.terminal import say, styled, whole
from arbitro.core import Text
from arbitro.engine import registry
from arbitro.saves import SavedGame, SeatedGame
from arbitro.saves.saved_game import LONGEST_PAGE


def show_game(given: Given, shown: Mapping[str, Any]) -> None:
    waiting = shown["waiting"]
    # No id and no revision: the same position prints the same, after an undo or an import.
    if given.printed({field: shown[field] for field in ("actions", "state", *(["waiting"] if waiting else []))}):
        return
    title = registry.game(shown["game"]).title
    say(shown["name"], style="bold underline")
    say(Text("cli-game.heading", game=title, count=shown["actions"], id=shown["id"], revision=shown["revision"]))
    if "seat" in shown:
        say(Text("cli-game.seated", seat=shown["seat"]["name"]), style="yellow")
    answers.show_sheets(shown["sheets"])
    if waiting:
        say()
        answers.show_answer(waiting["answer"], shown["game"])
        own = "needs" in waiting["answer"]
        say(Text("cli-game.waiting", id=shown["id"]) if own else Text("cli-game.others_roll"), style="yellow")


def read_log(game: SavedGame | SeatedGame, last: str | None) -> list[dict[str, Any]]:
    lang = terminal.language()
    if last is not None:
        return game.log(limit=whole_option("--last", last, 1, LONGEST_PAGE), lang=lang)
    entries = game.log(lang=lang)
    while entries[0]["revision"]:
        entries[:0] = game.log(before=entries[0]["revision"], limit=LONGEST_PAGE, lang=lang)
    return entries


def show_log(entries: Sequence[Mapping[str, Any]], *, steps: bool) -> None:
    for entry in entries:
        undone = entry["kind"] == "action" and entry["undone"]
        text = Text("saves.log.undone", entry=entry["text"]) if undone else entry["text"]
        say(styled(_local(entry["at"]), "dim"), styled(text, "yellow" if entry.get("undone", True) else "bold"))
        if steps and "answer" in entry:
            answers.show_steps(entry["answer"]["steps"])
            answers.show_headlines(entry["answer"])
            answers.show_assumed(entry["answer"])


def show_list(games: Sequence[Mapping[str, Any]], home: Path, if_none: Text) -> None:
    if not games:
        say(if_none)
        return
    rows = [
        (whole(game["id"]), game["name"], registry.game(game["game"]).title, game["actions"], _local(game["updated"]))
        for game in games
        if "error" not in game
    ]
    columns = [Text(f"cli-game.column.{name}") for name in ("id", "name", "game", "actions", "updated")]
    terminal.show_table(Text("cli-game.games_in", path=str(home)), columns, rows)
    terminal.show_grid([(whole(game["id"], "red"), game["error"]["message"]) for game in games if "error" in game])


def _local(time: str) -> str:
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
