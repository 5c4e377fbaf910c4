"""Damage on its way from a ship's armour to its locations and the people in them (EX-32 to EX-34)."""

from collections.abc import Iterator

from arbitro.chance import Faces, Roll
from arbitro.core import Step, Text
from arbitro.games.exo.rules.checks import Dice
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.rules.shots import Impact, damage_of
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import DAMAGE_TYPES, ShipPlace, named

_BLAST = 4


def suffer(draft: Draft, ship: Ship, hit: Impact) -> None:
    draft.update(ship, armour_left=hit.armour_left)
    draft.table.headline(Text("exo.news.hit", ship=ship.name, damage=hit.damage, armour=hit.armour_left))
    if hit.locations:
        draft.table.headline(Text("exo.news.inside", count=len(hit.locations), locations=[*map(named, hit.locations)]))
    for location in hit.locations:
        lose_point(draft, ship.name, location, hit.kind)
        _hurt_crew(draft, ship, location, hit.dice)


def lose_point(draft: Draft, name: str, location: str, kind: int) -> None:
    ship = draft.ships[name]
    left = ship.left[location] - 1
    causes = (*ship.causes.get(location, ()), kind)[left - ship.points[location] :]
    # A location cannot hold more patches than points: the ones with least to run went with the hit.
    patches = sorted((each for each in ship.patches if each.location == location), key=lambda each: -each.until)
    kept = (*(each for each in ship.patches if each.location != location), *patches[:left])
    draft.update(ship, left={**ship.left, location: left}, causes={**ship.causes, location: causes}, patches=kept)
    draft.table.tell(_loss(ship, location, left))
    if not left and location in ("cabin", "engines"):
        draft.announce("EX-32", Text("exo.no.crippled", ship=ship.name, location=named(location)))
    if not left and location == "structure":
        draft.announce("EX-34", Text("exo.harm.breaks_up", ship=ship.name))


def _loss(ship: Ship, location: str, left: int) -> Iterator[Step]:
    points = ship.points[location]
    yield Step("EX-32", Text("exo.harm.point", ship=ship.name, location=named(location), left=left, points=points))
    if location == "weapons":
        yield Step("EX-32", Text("exo.harm.weapon", weapon=ship.weapons[left].name))
    for post, place in ship.posts.items():
        if place == ShipPlace(location, left + 1):
            yield Step("EX-18", Text("exo.harm.post", post=named(post)))


def _hurt_crew(draft: Draft, ship: Ship, location: str, dice: Dice) -> None:
    inside = draft.aboard(ship, location)
    if not inside:
        return
    about = Text("exo.roll.point", ship=ship.name, location=named(location))
    place = ShipPlace(location, draft.draw("point", "EX-33", about, ship.points[location]) + 1)
    there = [person for person in inside if person.at == place]
    if not there:
        draft.say("EX-33", Text("exo.harm.nobody", place=place.text))
        return
    names = [person.name for person in there]
    injury = Roll("injury", "gm", "EX-33", Text("exo.roll.injury", who=names), sides=10)
    body, face = draft.gm_rolls(Faces(injury, 2, lambda faces: faces))
    kind = draft.look_up("crew_damage", face)
    draft.say(
        "EX-33", Text("exo.harm.struck", place=place.text, who=names, body=body, face=face, kind=DAMAGE_TYPES[kind])
    )
    damage = damage_of(draft.table, draft.tables, f"type_{kind}", dice)
    count = damage_of(draft.table, draft.tables, "type_4_parts", dice) if kind == _BLAST else 1
    parts = [draft.look_up("body", (body - 1 + step) % 10 + 1) for step in range(count)]
    if kind == _BLAST:
        draft.say("EX-30", Text("exo.harm.blast", damage=damage, count=count))
    else:
        numbered = [f"{number} {name}" for number, name in enumerate(names, 1)]
        there = [there[draft.draw("victim", "EX-33", Text("exo.roll.victim", who=numbered), len(there))]]
    for person in there:
        wound(draft, person, damage * count, parts)


def wound(draft: Draft, person: Person, damage: int, parts: list[str], rule: str = "EX-33") -> None:
    wounds = min(person.hit_points, person.wounds + damage)
    draft.update(person, wounds=wounds, hurt=tuple(dict.fromkeys((*person.hurt, *(parts if damage else ())))))
    left, where = person.hit_points - wounds, [named(part) for part in dict.fromkeys(parts)]
    taken = Text("exo.harm.damage_to", damage=damage, parts=where) if where else Text("exo.harm.damage", damage=damage)
    draft.say(rule, Text("exo.harm.wounded", who=person.name, taken=taken, left=left, points=person.hit_points))
    if not left and person.wounds < wounds:
        draft.say("EX-33", Text("exo.no.down", who=person.name))
    draft.table.headline(Text("exo.news.wounded" if left else "exo.news.down", who=person.name, damage=damage))
