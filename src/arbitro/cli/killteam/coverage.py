"""Shows how much of a roster or of some catalogues is understood."""

import json
from typing import Any

from arbitro.cli.common import terminal
from arbitro.cli.common.options import Given
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.cli.killteam.roster import show_notes
from arbitro.core import Text, in_words, percent
from arbitro.games.killteam.armies.coverage import COVERED, STATUSES, coverage
from arbitro.games.killteam.armies.files import open_army, read_army


def show_coverage(given: Given, file: str) -> None:
    files = open_army(file)
    army, report = read_army(files), coverage(files.own)
    if given.printed(report | in_words({"notes": [note.text for note in army.notes]}, terminal.language())):
        return
    models, weapons = report["models"], report["weapons"]
    say(Text("cli-armies.models_read", read=models["read"], total=models["total"]), style="bold")
    show_grid([(each["file"], each["name"], Text("cli-armies.status.unreadable")) for each in models["unreadable"]])
    share = percent(weapons["coverage"])
    say(
        Text("cli-armies.weapons_covered", covered=weapons["covered"], total=weapons["total"], share=share),
        style="bold",
    )
    show_grid([(weapons[each], _status(each)) for each in STATUSES if weapons[each]], right=(0,))
    say()
    if given["texts"]:
        _show_texts(report["profiles"])
    else:
        show_grid(
            [
                (each["name"], each["file"], _status(each["status"]))
                for each in report["profiles"]
                if each["status"] not in COVERED
            ]
        )
    show_notes(army)


def _status(status: str) -> object:
    return styled(Text(f"cli-armies.status.{status}"), "green" if status in COVERED else "yellow")


def _show_texts(profiles: list[dict[str, Any]]) -> None:
    """Each distinct text beside the fields that it became, for a reader to check."""
    for each in {each["text"]: each for each in profiles if each["status"] != "plain"}.values():
        say(styled(each["name"], "bold"), each["text"])
        say(" ", _status(each["status"]), styled(json.dumps(each["meaning"]) if each["meaning"] else "", "cyan"))
