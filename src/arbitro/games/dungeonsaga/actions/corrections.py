"""The action by which players set anything by hand, and the steps that say what changed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action, changes, correction, given, switched
from arbitro.engine.corrections import rules_of_readings
from arbitro.games.dungeonsaga.actions.turn import NEW_TURN
from arbitro.games.dungeonsaga.rulebook import GAME
from arbitro.games.dungeonsaga.rules.board import Board
from arbitro.games.dungeonsaga.rules.damage import KINDS, Kinds
from arbitro.games.dungeonsaga.rules.fight import Readings
from arbitro.games.dungeonsaga.rules.grid import Ground, parse_square
from arbitro.games.dungeonsaga.rules.tables import STAND_INS, Commands, Tables
from arbitro.games.dungeonsaga.state.dungeon import MOST_MODELS, Locks, MapText, Mark, Miniatures, SideField, miniature
from arbitro.games.dungeonsaga.state.maptext import read_map, write_map
from arbitro.games.dungeonsaga.state.quest import Cards, Goal, Marks, Quest, Round, SpellsByModel
from arbitro.games.dungeonsaga.views.sheets import goal_of
from arbitro.inputs import Flag, unknown

_Optional = Annotated[
    tuple[Literal["name", "injured_at", "crippled_at", "shoot", "range", "magic", "spells"], ...], Field(max_length=7)
]
_QUEST = ("commands", "deck", "hand", "automatic", "card_played", "extra_commands")


class Correct(Action):
    """Sets anything by hand. `models` holds the fields that change, or new models; `map` is the ground alone.

    `clear` takes some of a model's fields away, and `drop` some of the quest's. A `?` in the map keeps what is hidden
    there. `doors` replaces the locks that are in play, and `tables` and `resting` replace all of theirs.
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
    doors: Locks | None = None
    hidden: Flag | None = None
    tables: Tables | None = None
    commands: Commands | None = None
    deck: Cards | None = None
    hand: Cards | None = None
    goal: Goal | None = None
    drop: Annotated[tuple[Literal["commands", "deck", "goal"], ...], Field(max_length=3)] = ()
    automatic: Flag | None = None
    card_played: Flag | None = None
    extra_commands: Commands | None = None
    resting: SpellsByModel | None = None


def _corrected(quest: Quest, action: Correct) -> Quest:
    models = _models(quest, action)
    new_turn = action.turn not in (None, quest.turn)
    done = [mark for mark in (() if new_turn else quest.done) if mark in models] if action.done is None else action.done
    ground, goal = _ground(quest, action.map), action.goal or quest.goal
    hidden_locks = [lock for door, lock in quest.whole.locks.items() if door not in quest.now.locks]
    kept_locks = quest.whole.locks.values() if action.doors is None else hidden_locks
    if goal and not action.goal:
        goal = goal.model_copy(update={"defeat": tuple(mark for mark in goal.defeat if mark in models)})
    fields: dict[str, Any] = {
        **(NEW_TURN if new_turn else {}),
        **given(action, "round", "turn", "hidden", "tables", "resting", *_QUEST),
        "map": write_map(ground),
        "models": models,
        "doors": [*(action.doors or ()), *(lock for lock in kept_locks if ground.has_door(*lock.door))],
        "kinds": quest.kinds | (action.kinds or {}),
        "readings": switched(quest.readings, action.readings),
        "goal": goal,
        "done": done,
        "active": quest.active if quest.active in done else None,
        "cast": {mark: spells for mark, spells in quest.cast.items() if mark in done},
        "interrupting": False,
        **{str(name): None for name in action.drop},
    }
    try:
        after = quest.with_board(quest.whole, **fields)
    except ArbitroError as error:
        raise _discreet(error, quest.now.ground) from None
    return after.with_board(after.whole, active=after.active if after.active in after.now.models else None)


def _discreet(error: ArbitroError, known: Ground) -> ArbitroError:
    """DS-15: a model that does not fit in a hidden room is not told what is there."""
    if error.text.id == "dungeonsaga.misplaced" and known.terrain(parse_square(error.text.values["at"])) == "hidden":
        return ArbitroError("models", Text("dungeonsaga.misplaced_unseen"))
    return error


def _ground(quest: Quest, text: str | None) -> Ground:
    whole, known = quest.whole.ground, quest.now.ground
    if text is None:
        return whole
    ground, drawn = read_map(text)
    if drawn:
        raise ArbitroError("map", Text("dungeonsaga.ground_only", marks=list(drawn)[:10]))
    kept = {at for at, terrain in ground.squares.items() if terrain == "hidden" == known.terrain(at)}
    squares = {at: terrain for at in ground.squares if (terrain := (whole if at in kept else ground).terrain(at))}
    unseen = {edge: each for edge, each in whole.edges.items() if edge not in known.edges and edge[0] in kept}
    return replace(ground, squares=squares, edges={**unseen, **ground.edges})


def _models(quest: Quest, action: Correct) -> dict[str, dict[str, Any]]:
    models = {mark: miniature(model) for mark, model in quest.whole.models.items()}
    for mark in action.remove:
        if models.pop(mark, None) is None:
            raise ArbitroError("remove", unknown(mark, quest.now.models))
    for mark, names in action.clear.items():
        if mark not in models:
            raise ArbitroError("clear", unknown(mark, quest.now.models))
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
    **dict.fromkeys(("shoot", "range", "magic", "spells"), "DS-14"),
}
_READINGS = rules_of_readings(GAME.rules)


def _differences(before: Quest, after: Quest, _: Correct) -> Iterator[Step]:
    if after.whole.ground != before.whole.ground:
        yield Step("DS-9", Text("dungeonsaga.corrected.map"))
    if after.whole.locks != before.whole.locks:
        yield Step("DS-15", Text("dungeonsaga.corrected.doors"))
    seen = before.now.models.keys() | after.now.models.keys()
    yield from _model_differences(_among(before.whole, seen), _among(after.whole, seen))
    if any(
        before.whole.models.get(mark) != after.whole.models.get(mark) for mark in {*before.models, *after.models} - seen
    ):
        yield Step("DS-15", Text("dungeonsaga.corrected.hidden"))
    for name in after.kinds:
        if after.kinds[name] != before.kinds.get(name):
            yield Step("DS-7", Text("dungeonsaga.corrected.kind", kind=name))
    for name, _old, reading in changes(before.readings, after.readings):
        rule = _READINGS[name]
        text = Text(f"dungeonsaga-rules.{rule}.{name}.{str(reading).lower()}")
        yield Step(rule, Text("dungeonsaga.corrected.switched", text=text))
    changed = [("DS-11", each) for each in changes(before, after, ("round", "turn", "done"))]
    changed += [("DS-12", each) for each in changes(before, after, _QUEST)]
    changed += [("DS-14", each) for each in changes(before, after, ("resting",))]
    changed += [("DS-15", each) for each in changes(before, after, ("hidden",))]
    changed += [(STAND_INS[each.field].rule, each) for each in changes(before.tables, after.tables)]
    for rule, change in changed:
        yield Step(rule, Text("dungeonsaga.corrected.game", change=_change(*change)))
    if after.goal != before.goal:
        yield Step("DS-12", Text("dungeonsaga.corrected.goal", goal=goal_of(after)))


def _among(board: Board, marks: set[str]) -> Board:
    return replace(board, models={mark: model for mark, model in board.models.items() if mark in marks})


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
    def worded(value: Any) -> object:
        if field == "spells" and value:
            return [spell["name"] for spell in value]
        if field == "resting":
            return [name for names in value.values() for name in names] or "–"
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
