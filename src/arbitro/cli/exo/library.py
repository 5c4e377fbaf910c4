"""`arbitro exo library`: the ships and crews that go on from one encounter to the next."""

import json
from functools import partial
from typing import Annotated

from arbitro.cli.common import terminal
from arbitro.cli.common.options import JSON, Commands, Given
from arbitro.core import ArbitroError, Text
from arbitro.games.exo.questions.files import read_written
from arbitro.saves import Saves, StorageError
from arbitro.saves.library import ShipLibrary

app = Commands("cli-library")

Ship = Annotated[str, app.argument("SHIP", "option.ship")]


@app.add(JSON, name="list", examples="cli-library.examples")
def show(given: Given) -> None:
    shown = ShipLibrary().show(lang=terminal.language())
    if given.printed(shown):
        return
    if not shown["ships"]:
        terminal.say(Text("library.empty"))
    for ship in shown["ships"]:
        crew = [each["name"] for each in ship["sheet"].get("crew", ())]
        terminal.say(f"{ship['name']} ({ship['sheet']['side']})", style="bold")
        rows = {"crew": crew, "damage": ship["damage"], "wounded": ship["wounded"]}
        terminal.show_grid([(Text(f"cli-library.{name}"), each or "-") for name, each in rows.items()])


@app.add(JSON, examples="cli-library.examples")
def keep(
    given: Given,
    id: Annotated[str, app.argument("ID", "option.id")],
    ships: Annotated[list[str] | None, app.argument("SHIP", "keep.ships")] = None,
) -> None:
    ShipLibrary().keep(Saves().open(id), *ships or ())
    show(given)


def _change(verb: str, given: Given, ship: Ship) -> None:
    getattr(ShipLibrary(), verb)(ship)
    show(given)


for _verb in ("repair", "heal", "remove"):
    app.add(JSON, name=_verb, examples="cli-library.examples")(partial(_change, _verb))


@app.add(app.values(who="NAME"), JSON, examples="cli-library.examples")
def transfer(given: Given, ship: Ship, to: Annotated[str, app.argument("SHIP", "transfer.to")]) -> None:
    ShipLibrary().transfer(ship, to, given["who"])
    show(given)


@app.add(JSON, examples="cli-library.examples")
def undo(given: Given) -> None:
    ShipLibrary().undo()
    show(given)


@app.add(examples="cli-library.examples")
def export(given: Given, output: Annotated[str | None, app.option("output", "FILE", "-o")] = None) -> None:
    terminal.write_file(output or "-", json.dumps(ShipLibrary().export(), indent=1) + "\n")


@app.add(JSON, name="import", examples="cli-library.examples")
def import_ships(given: Given, file: Annotated[str, app.argument("FILE", "import.file")]) -> None:
    written = read_written(file)[0]
    try:
        ShipLibrary().add(written)
    except ArbitroError as error:
        raise error if isinstance(error, StorageError) else error.in_file(file) from None
    show(given)
