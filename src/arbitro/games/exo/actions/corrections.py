"""The GM's overrides. Any value can be set by hand, and the steps say what changed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from arbitro.core import ArbitroError, Text, is_message
from arbitro.engine import patched
from arbitro.games.exo.actions.forms import Correct
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.encounter import Encounter, ShipPosition, enemy_pairs, post_place, side_named
from arbitro.games.exo.state.fields import POST
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Power, Ship, ShipWeapon
from arbitro.games.exo.state.words import LOCATIONS, POSTS, SPANISH, ShipPlace, named
from arbitro.inputs import Form, field_name, pick, read

F = TypeVar("F", bound=Form)
Named = Condition | ShipWeapon

_RECORDS = ("ships", "crew", "pairs", "plans", "last_plans")
# Setting one entry of these keeps the others. Any other field is replaced whole.
_MERGED = ("points", "left", "skills", "posts", "power", "progress", "known_to", "causes", "sealed", "readings")


def correct(draft: Draft, action: Correct) -> Encounter:
    named_fields = [field for field in ("ship", "who", "plan", "position") if getattr(action, field)]
    if len(named_fields) > 1 or (action.position and action.set):
        raise ArbitroError(named_fields[-1], Text("exo.bad.one_of", fields=["ship", "who", "plan", "position"]))
    if not action.set and not action.position:
        raise ArbitroError("set", Text("rulings.missing"))
    changes = {field_name(field): value for field, value in action.set.items()}
    if isinstance(changes.get("side"), str):
        changes["side"] = side_named(changes["side"], draft.ships.values())
    # An ending that the rules reached is theirs to reach again.
    draft.ending = draft.ending if draft.any_contact() else None
    if action.position:
        _correct_position(draft, action.position)
    elif action.ship:
        _correct_ship(draft, action.ship, changes, action.new)
    elif action.who:
        _correct_person(draft, action.who, changes, action.new)
    elif action.plan:
        plan = draft.plan(draft.person(action.plan, "plan"))
        _summarise(draft, plan.who)
        draft.plans[plan.who] = _changed(draft, "EX-9", plan.who, plan, changes, fixed="who")
    else:
        for field in changes.keys() & _RECORDS:
            raise ArbitroError(f"set.{field}", Text("exo.bad.one_at_a_time"))
        return _correct_scene(draft, changes)
    return read(Encounter, vars(draft.close()))


def _summarise(draft: Draft, what: str | Text) -> None:
    draft.table.summarise(Text("exo.did.corrects", what=what))


def _correct_scene(draft: Draft, changes: Mapping[str, Any]) -> Encounter:
    _summarise(draft, named("scene"))
    after = _changed(draft, "EX-7", named("scene"), draft.close(), changes)
    now, ships = _renaming(draft.state.conditions, after.conditions), []
    for ship in after.ships:
        progress = {now(name): done for name, done in ship.progress.items()}
        ships.append(ship.model_copy(update={"progress": progress, "clear_of": tuple(map(now, ship.clear_of))}))
    return after.model_copy(update={"ships": tuple(ships)})


def _renaming(before: Sequence[Named], after: Sequence[Named]) -> Callable[[str], str]:
    """What each of these is called now. One was renamed if it has a new name and is otherwise as it was."""
    kept = {each.name for each in before} & {each.name for each in after}
    names = {
        old.name: new.name
        for old, new in zip(before, after, strict=False)
        if not {old.name, new.name} & kept and vars(old) | {"name": new.name} == vars(new)
    }
    return lambda name: names.get(name, name)


def _correct_position(draft: Draft, position: ShipPosition) -> None:
    try:
        moved = position.moved(draft.pairs, draft.ships)
    except ArbitroError as error:
        raise error.within("position") from None
    _summarise(draft, Text("exo.sheet.positions"))
    draft.pairs |= moved
    for pair in moved.values():
        (a, b), distance = pair.ships, named(pair.distance)
        own, theirs = named(pair.situation_of(a)), named(pair.situation_of(b))
        draft.say("EX-5", Text("exo.gm.position", a=a, own=own, b=b, theirs=theirs, distance=distance))
    if not moved:
        draft.say("EX-5", Text("exo.gm.same"))


def _correct_ship(draft: Draft, name: str, changes: dict[str, Any], new: bool) -> None:
    if new:
        ship = _added(draft, Ship, name, changes, draft.ships)
    else:
        old = pick(name, draft.ships, "ship", partial=True)
        _summarise(draft, old.name)
        ship = _changed(draft, "EX-32", old.name, old, changes, fixed="name")
        ship = ship.model_copy(update={"fired": tuple(map(_renaming(old.weapons, ship.weapons), ship.fired))})
    was = draft.ships.get(ship.name, ship).side
    draft.ships[ship.name] = ship
    if ship.side != was:
        _change_sides(draft, ship, was)
    draft.pairs = enemy_pairs(draft.ships.values(), "long", draft.pairs)


def _change_sides(draft: Draft, ship: Ship, was: str) -> None:
    """A ship takes its own crew along. The last of a side also takes those who are away, and what the side knew."""
    last = all(each.side != was for each in draft.ships.values())
    crew = [each for each in draft.crew.values() if each.side == was and (last or each.ship == ship.name)]
    for person in crew:
        draft.update(person, side=ship.side)
    if crew:
        draft.say("EX-18", Text("exo.gm.crew_follows", side=ship.side, who=[each.name for each in crew]))
    for other in [each for each in draft.ships.values() if last and was in each.known_to]:
        known = dict(other.known_to)
        known[ship.side] = max(known.pop(was), known.get(ship.side, 0))
        draft.update(other, known_to={side: items for side, items in known.items() if side != other.side})


def _correct_person(draft: Draft, name: str, changes: dict[str, Any], new: bool) -> None:
    old = None if new else draft.person(name, "who")
    aboard = changes.get("ship", old.ship if old else None)
    ship = pick(str(aboard), draft.ships, "set.ship", partial=True) if aboard else None
    if ship:
        changes["ship"] = ship.name
        if old is None:
            changes.setdefault("side", ship.side)
        if changes.get("post") and "at" not in changes:
            try:
                changes["at"] = str(post_place(ship, POST.parse(changes["post"]), ""))
            except ArbitroError as error:
                raise error.within("set", "post") from None
        elif "at" in changes or (old and ship.name != old.ship):
            changes.setdefault("post", None)
    person = (
        _changed(draft, "EX-33", old.name, old, changes, fixed="name")
        if old
        else _added(draft, Person, name, changes, draft.crew)
    )
    if old:
        _summarise(draft, old.name)
    draft.crew[person.name] = person


def _added(draft: Draft, form: type[F], name: str, sheet: Mapping[str, Any], known: Mapping[str, F]) -> F:
    if name in known:
        raise ArbitroError("new", Text("exo.bad.name_twice", name=name))
    draft.say("EX-7", Text("exo.gm.added", name=name))
    draft.table.summarise(Text("exo.did.adds", name=name))
    return patched(form, sheet, {"name": name})


def _changed(draft: Draft, rule: str, title: str | Text, record: F, changes: Mapping[str, Any], fixed: str = "") -> F:
    before = record.model_dump(mode="json")
    if fixed in changes and changes[fixed] != before[fixed]:
        raise ArbitroError(f"set.{fixed}", Text("exo.bad.renamed"))
    data = dict(before)
    for field, value in changes.items():
        if field in _MERGED and field in before and isinstance(value, Mapping):
            merged = {**before[field], **{_key(field, key): each for key, each in value.items()}}
            value = {key: each for key, each in merged.items() if each is not None}
        data[field] = value
    if isinstance(record, Ship):
        _refit(record, data, changes)
    changed = patched(type(record), before, data)
    if isinstance(record, Ship) and isinstance(changed, Ship) and "since" not in _entries(changes, "power"):
        changed = changed.model_copy(update={"power": _dated(changed.power, record.power, draft.turn)})
    differences = list(_differences((), before, changed.model_dump(mode="json")))
    for path, old, now in differences:
        draft.say(rule, Text("exo.gm.set", name=title, field=_label(path), old=_spelt(old), new=_spelt(now)))
    if not differences:
        draft.say(rule, Text("exo.gm.same"))
    return changed


def _key(field: str, key: object) -> object:
    """An entry's key as the sheet stores it, so that `Cabina` replaces `cabin`."""
    return key if field in ("progress", "known_to", "sealed") else SPANISH.get(field_name(key), field_name(key))


def _entries(changes: Mapping[str, Any], field: str) -> set[object]:
    """The entries of a field that the GM sets."""
    return {_key(field, key) for key in changes[field]} if isinstance(changes.get(field), Mapping) else set()


def _dated(power: Power, before: Power, turn: int) -> Power:
    """Power that stops being normal is held from this turn (EX-27)."""
    if power.changed == before.changed:
        return power
    return power.model_copy(update={"since": turn if power.changed else 0})


def _refit(ship: Ship, data: dict[str, Any], changes: Mapping[str, Any]) -> None:
    """When the sheet itself changes, the ship keeps the damage that it had, and its posts follow its points."""
    if not changes.keys() & {"armour", "points", "weapons"}:
        return
    sheet = {field: value for field, value in data.items() if field not in ("armour_left", "left", "posts", "airlocks")}
    if isinstance(data["points"], Mapping):
        sheet["points"] = data["points"] = {key: each for key, each in data["points"].items() if key != "weapons"}
    fresh = patched(Ship, {}, sheet)
    if "armour_left" not in changes:
        data["armour_left"] = max(0, fresh.armour - (ship.armour - ship.armour_left))
    if isinstance(data["left"], Mapping):
        left = {each: max(0, fresh.points[each] - (ship.points[each] - ship.left[each])) for each in LOCATIONS}
        data["left"] = left | {each: data["left"][each] for each in _entries(changes, "left") & data["left"].keys()}
    if isinstance(data["posts"], Mapping):
        anew = _posts_to_place(ship, fresh) - _entries(changes, "posts")
        data["posts"] = {post: place for post, place in data["posts"].items() if post not in anew}


def _posts_to_place(ship: Ship, fresh: Ship) -> set[str]:
    """The posts whose point is gone, and those that come next for a cabin that grows (EX-18)."""
    placed = {post: place for post, place in ship.posts.items() if place}
    gone = {post for post, place in placed.items() if place.point > fresh.points[place.location]}
    if fresh.points["cabin"] <= ship.points["cabin"]:
        return gone
    last = max((POSTS.index(post) for post, place in placed.items() if place.location == "cabin"), default=-1)
    return gone | (set(POSTS[last + 1 :]) - placed.keys())


def _differences(path: tuple[str, ...], before: Any, after: Any) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if (names := _names(before)) and names == _names(after):
        before, after = (dict(zip(names, each, strict=True)) for each in (before, after))
    if dict in (type(before), type(after)):
        before, after = before or {}, after or {}
        for key in before | after:
            yield from _differences((*path, key), before.get(key), after.get(key))
    elif before != after:
        yield path, before, after


def _names(value: object) -> list[str]:
    """The names in a list of weapons or conditions."""
    return (
        [each["name"] for each in value if isinstance(each, dict) and "name" in each] if isinstance(value, list) else []
    )


def _worded(word: str, *kinds: str) -> str | Text:
    return next((Text(id) for kind in kinds if is_message(id := f"exo.{kind}.{word}")), word)


def _label(path: tuple[str, ...]) -> list[str | Text]:
    first = ("skill",) if {"skills", "modifiers"} & set(path) else ("table", "entry") if "tables" in path else ()
    return [_worded(part, *first, "field", "value") for part in path]


def _spelt(value: Any) -> object:
    if value is None or value == []:
        return "-"
    if isinstance(value, list):
        return [*map(_spelt, _names(value) or value)]
    if isinstance(value, dict):
        return [Text("exo.note.power", system=_label((key,)), power=_spelt(each)) for key, each in value.items()]
    if isinstance(value, str) and (place := re.fullmatch(rf"({'|'.join(LOCATIONS)}) (\d{{1,3}})", value)):
        return ShipPlace(place[1], int(place[2])).text
    return _worded(value, "value", "deed") if isinstance(value, str) else value
