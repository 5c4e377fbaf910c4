"""`arbitro roster`: an army file as it is read, whichever game's it is."""

from typing import Annotated

from arbitro.armies.files import open_path
from arbitro.cli.common.options import JSON, Commands, Given
from arbitro.games.killteam.armies import files as killteam
from arbitro.games.warpath.armies.system import WARPATH
from arbitro.games.whfb.armies import system as whfb
from arbitro.inputs import printable
from arbitro.inputs.files import example

app = Commands("cli-roster")
_EXAMPLES = {"killteam": killteam.EXAMPLES, "whfb": whfb.EXAMPLES}


@app.add(JSON)
def roster(
    given: Given,
    file: Annotated[str, app.argument("FILE", "file")],
    name: Annotated[str | None, app.argument("MODEL", "model")] = None,
) -> None:
    place = next((example(game, files[file]) for game, files in _EXAMPLES.items() if file in files), file)
    files = open_path(place, printable(file), killteam.KILL_TEAM, whfb.WARHAMMER, WARPATH)
    if files.system is whfb.WARHAMMER:
        from arbitro.cli.whfb.roster import show_army
    elif files.system is WARPATH:
        from arbitro.cli.warpath.roster import show_army
    else:
        from arbitro.cli.killteam.roster import show_army
    show_army(files, name, as_json=given["json"])
