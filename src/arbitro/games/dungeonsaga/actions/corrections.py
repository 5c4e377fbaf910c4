"""The action by which players set anything by hand, and the steps that say what changed."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action, changes, correction, given, switched
from arbitro.engine.corrections import rules_of_readings
from arbitro.games.dungeonsaga.rulebook import GAME
from arbitro.games.dungeonsaga.rules.board import Board
from arbitro.games.dungeonsaga.rules.damage import KINDS, Kinds
from arbitro.games.dungeonsaga.rules.fight import Readings
from arbitro.games.dungeonsaga.state.dungeon import MOST_MODELS, MapText, Mark, Miniatures, SideField, miniature
from arbitro.games.dungeonsaga.state.maptext import read_map
from arbitro.games.dungeonsaga.state.quest import Marks, Quest, Round
from arbitro.inputs import unknown

_Optional = Annotated[tuple[Literal["name", "injured_at", "crippled_at"], ...], Field(max_length=3)]


class Correct(Action):
    """Sets anything by hand. `models` holds the fields that change, or new models; `map` is the ground alone.

    `clear` takes a model's name or its own thresholds away.
    """

    map: MapText | None = None
    models: Miniatures | None = None
    clear: Annotated[dict[Mark, _Optional], Field(max_length=MOST_MODELS)] = Field({})
    remove: Marks = ()
    kinds: Kinds | None = None
    readings: Readings | None = None
    round: Round | None = None
    turn: SideField | None = None
    done: Marks | None = None


def _corrected(quest: Quest, action: Correct) -> Quest:
    models = _models(quest, action)
    fields = given(action, "map", "round", "turn") | {"readings": switched(quest.readings, action.readings)}
    if action.map is not None and (drawn := read_map(action.map)[1]):
        raise ArbitroError("map", Text("dungeonsaga.ground_only", marks=list(drawn)[:10]))
    new_turn = action.turn not in (None, quest.turn)
    done = [mark for mark in (() if new_turn else quest.done) if mark in models] if action.done is None else action.done
    active = quest.active if quest.active in done else None
    kinds = quest.kinds | (action.kinds or {})
    after = quest.with_board(quest.now, models=models, done=done, active=active, kinds=kinds, **fields)
    return after.with_board(after.now)


def _models(quest: Quest, action: Correct) -> dict[str, dict[str, Any]]:
    models = {mark: miniature(model) for mark, model in quest.now.models.items()}
    for mark in action.remove:
        if models.pop(mark, None) is None:
            raise ArbitroError("remove", unknown(mark, quest.models))
    for mark, names in action.clear.items():
        if mark not in models:
            raise ArbitroError("clear", unknown(mark, models))
        models[mark] = {name: value for name, value in models[mark].items() if name not in names}
    for key, entry in sorted((action.models or {}).items()):
        # As in a map file, `s` stands for `s1`, `s2` and so on.
        family = [] if key in models or entry.at else [mark for mark in models if mark[0] == key]
        for mark in family or [key]:
            # A creature replaces the whole profile, and leaves the model where it is.
            before = models.get(mark, {})
            kept = {name: before[name] for name in before if not entry.creature or name in _NOT_PROFILE}
            models[mark] = kept | entry.model_dump(mode="json", exclude_none=True)
    return models


_NOT_PROFILE = ("at", "facing", "wounds", "state")
_RULES = {
    "wounds": "DS-8",
    "injured_at": "DS-8",
    "crippled_at": "DS-8",
    "dice": "DS-3",
    "armour": "DS-5",
    "kind": "DS-7",
}
_READINGS = rules_of_readings(GAME.rules)


def _differences(before: Quest, after: Quest, _: Correct) -> Iterator[Step]:
    if after.now.ground != before.now.ground:
        yield Step("DS-9", Text("dungeonsaga.corrected.map"))
    yield from _model_differences(before.now, after.now)
    for name in after.kinds:
        if after.kinds[name] != before.kinds.get(name):
            yield Step("DS-7", Text("dungeonsaga.corrected.kind", kind=name))
    for name, _old, reading in changes(before.readings, after.readings):
        rule = _READINGS[name]
        text = Text(f"dungeonsaga-rules.{rule}.{name}.{reading}")
        yield Step(rule, Text("dungeonsaga.corrected.switched", text=text))
    for change in changes(before, after, ("round", "turn", "done")):
        yield Step("DS-2", Text("dungeonsaga.corrected.game", change=_change(*change)))


def _model_differences(before: Board, after: Board) -> Iterator[Step]:
    for mark, model in before.models.items():
        if mark not in after.models:
            yield Step("DS-9", Text("dungeonsaga.corrected.removed", who=model.label))
    for mark, model in after.models.items():
        if mark not in before.models:
            yield Step("DS-9", Text("dungeonsaga.corrected.added", who=model.label, at=str(model.base.at)))
            continue
        was, now = miniature(before.models[mark]), miniature(model)
        for name in was | now:
            if was.get(name) != now.get(name):
                change = _change(name, was.get(name), now.get(name))
                yield Step(
                    _RULES.get(name, "DS-9"), Text("dungeonsaga.corrected.model", who=model.label, change=change)
                )


def _change(field: str, was: object, now: object) -> Text:
    def worded(value: object) -> object:
        if field in ("side", "turn", "facing", "state") or (field == "kind" and value in KINDS):
            return Text(f"dungeonsaga.value.{value}")
        return "–" if value in (None, ()) else value

    return Text(
        "dungeonsaga.corrected.change", field=Text(f"dungeonsaga.field.{field}"), was=worded(was), now=worded(now)
    )


CORRECT = correction(
    Correct,
    _corrected,
    _differences,
    nothing=Step("DS-2", Text("dungeonsaga.corrected.nothing")),
    and_more="dungeonsaga.row.and_more",
)
