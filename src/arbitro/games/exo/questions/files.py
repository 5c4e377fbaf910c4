"""The GM's files: scenes and tables, whether on disk, bundled or sent as text."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from arbitro.core import Answer, ArbitroError, Step, Text
from arbitro.engine import asks
from arbitro.games.exo.library import brought_into
from arbitro.games.exo.state.fields import FileText
from arbitro.games.exo.state.scene import Scene
from arbitro.games.exo.state.tables import SECTIONS, STAND_INS, GmTables, commented_file, parse_tables
from arbitro.inputs import Question, field_name, read
from arbitro.inputs.documents import parse_document, read_document
from arbitro.inputs.files import example, is_example

EXAMPLES = {"customs": "setup.toml", "debris": "debris.toml", "planet": "planet.toml", "fleet": "fleet.toml"}


def read_tables(path: str | Path) -> dict[str, Any]:
    """What a GM's file of tables replaces."""
    written = read_document(path)
    try:
        return parse_tables(written).to_data()
    except ArbitroError as error:
        raise error.in_file(path) from None


def with_tables_read(setup: Mapping[str, Any], folder: Path | None) -> dict[str, Any]:
    """A scene on disk may name a file for its tables."""
    scene = {field_name(key) if field_name(key) in ("tables", "readings") else key: each for key, each in setup.items()}
    if folder and isinstance(scene.get("tables"), str):
        scene["tables"] = read_tables(folder / scene["tables"])
    return scene


def read_written(source: str | Path) -> tuple[dict[str, Any], Path]:
    """A file or a bundled scene as it is written, and its folder."""
    bundled = EXAMPLES.get("customs" if is_example(source) else str(source))
    path = example("exo", bundled) if bundled and not Path(source).is_file() else source
    return read_document(path), Path(path).expanduser().parent


def read_scene(source: str | Path, ships: Sequence[dict[str, Any]] = ()) -> dict[str, Any]:
    """A checked scene that names no other file. `source` is a file, `example`, or the name of a bundled scene.

    `ships` are sheets from the library, which join it or take the place of its ships of the same names.
    """
    scene = with_tables_read(*read_written(source))
    scene = brought_into(scene, ships) if ships else scene
    try:
        read(Scene, scene).encounter()
    except ArbitroError as error:
        raise error.in_file(source) from None
    return scene


class ScenesQuestion(Question):
    text: FileText | None = None


@asks(ScenesQuestion)
def scenes(question: ScenesQuestion) -> Answer:
    """The bundled scenes, or the one in `text`, spelt as an editor expects."""
    found: list[dict[str, Any]] = []
    if question.text is None:
        for name, file in EXAMPLES.items():
            found.append({"id": name, "about": Text(f"exo.scene.{name}"), "scene": read_document(example("exo", file))})
    else:
        scene = read(Scene, parse_document(question.text, "text"))
        scene.encounter()
        written = scene.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        for ship in written["ships"]:
            # The weapons are their own count.
            del ship["points"]["weapons"]
        found.append({"id": "text", "about": scene.name or "-", "scene": written})
    steps = [Step("EX-7", Text("exo.scene.listed", name=each["id"], about=each["about"])) for each in found]
    return Answer(steps, {"scenes": [each["id"] for each in found]}, extra={"scenes": found})


class TablesQuestion(Question):
    tables: GmTables = STAND_INS
    text: FileText | None = None


@asks(TablesQuestion)
def tables(question: TablesQuestion) -> Answer:
    """The tables in force, entry by entry, and the stand-ins' file."""
    in_force = question.tables if question.text is None else parse_tables(parse_document(question.text, "text"))
    entries = list(in_force.entries())
    steps, described, assumed = [], [], dict[str, None]()
    for name, section in SECTIONS.items():
        rows = [entry for entry in entries if entry["table"] == name]
        title, left = Text(f"exo.table.{name}"), sum(entry["source"] == "stand_in" for entry in rows)
        text = Text("exo.table.stand_ins", table=title, count=left) if left else Text("exo.table.own", table=title)
        steps.append(Step(section.rule, text))
        described.append(
            {"name": name, "rule": section.rule, "title": title, "schema": section.value.schema, "entries": rows}
        )
        assumed |= {section.rule: None} if left else {}
    extra = {"tables": described, "own": in_force.to_data(), "file": commented_file(question.lang or "en")}
    result = {"replaced": len(in_force.own), "stand_ins": sum(each["source"] == "stand_in" for each in entries)}
    return Answer(steps, result, assumed=list(assumed), extra=extra)
