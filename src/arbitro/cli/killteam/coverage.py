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
    army = read_army(files)
    report = coverage(files.own, army.models)
    if given.printed(report | in_words({"notes": [note.text for note in army.notes]}, terminal.language())):
        return
    models, assessed = report["models"], [*report["profiles"], *report["texts"]]
    say(Text("cli-armies.models_read", read=models["read"], total=models["total"]), style="bold")
    show_grid([(each["file"], each["name"], Text("cli-armies.status.unreadable")) for each in models["unreadable"]])
    for kind in ("weapons", "abilities"):
        tally, share = report[kind], percent(report[kind]["coverage"])
        say(
            Text(f"cli-armies.{kind}_covered", covered=tally["covered"], total=tally["total"], share=share),
            style="bold",
        )
        show_grid([(tally[each], _status(each)) for each in STATUSES if tally[each]], right=(0,))
    wanting = report["army"]
    share = percent(wanting["share"])
    say(
        Text("cli-armies.models_wanting", wanting=wanting["unapplied"], total=wanting["total"], share=share),
        style="bold",
    )
    say()
    if given["texts"]:
        _show_texts(assessed)
    else:
        left = [each for each in assessed if each["status"] not in COVERED]
        show_grid([(each["name"], each["file"], _status(each["status"])) for each in left])
    show_notes(army)


def _status(status: str) -> object:
    return styled(Text(f"cli-armies.status.{status}"), "green" if status in COVERED else "yellow")


def _show_texts(profiles: list[dict[str, Any]]) -> None:
    """Each distinct text beside the fields that it became, for a reader to check."""
    for each in {each["text"]: each for each in profiles if each["status"] != "plain"}.values():
        say(styled(each["name"], "bold"), each["text"])
        say(" ", _status(each["status"]), styled(json.dumps(each["meaning"]) if each["meaning"] else "", "cyan"))
