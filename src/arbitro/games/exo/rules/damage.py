"""Damage on its way from a ship's armour to its locations and the people in them (EX-32 to EX-34)."""

from arbitro.chance.throws import Faces, Roll
from arbitro.core.language import Text
from arbitro.games.exo.rules.checks import Dice
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.rules.shots import Hit, damage_of
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import DAMAGE_TYPES, Place, named

_BLAST = 4


def suffer(books: Books, ship: Ship, hit: Hit) -> None:
    books.update(ship, armour_left=hit.armour_left)
    for location in hit.locations:
        lose_point(books, ship.name, location, hit.kind)
        _hurt_crew(books, ship, location, hit.dice)


def lose_point(books: Books, name: str, location: str, kind: int) -> None:
    ship = books.ships[name]
    left = ship.left[location] - 1
    causes = (*ship.causes.get(location, ()), kind)[left - ship.points[location] :]
    # A location cannot hold more patches than points: the ones with least to run went with the hit.
    patches = sorted((each for each in ship.patches if each.location == location), key=lambda each: -each.until)
    kept = (*(each for each in ship.patches if each.location != location), *patches[:left])
    books.update(ship, left={**ship.left, location: left}, causes={**ship.causes, location: causes}, patches=kept)
    if books.table.telling:
        _tell_loss(books, ship, Place(location, left + 1))


def _tell_loss(books: Books, ship: Ship, lost: Place) -> None:
    location, left = lost.location, lost.point - 1
    books.say(
        "EX-32",
        Text("exo.harm.point", ship=ship.name, location=named(location), left=left, points=ship.points[location]),
    )
    if location == "weapons":
        books.say("EX-32", Text("exo.harm.weapon", weapon=ship.weapons[left].name))
    for post, place in ship.posts.items():
        if place == lost:
            books.say("EX-18", Text("exo.harm.post", post=named(post)))
    if not left and location in ("cabin", "engines"):
        books.say("EX-32", Text("exo.no.crippled", ship=ship.name, location=named(location)))
    if not left and location == "structure":
        books.say("EX-34", Text("exo.harm.breaks_up", ship=ship.name))


def _hurt_crew(books: Books, ship: Ship, location: str, dice: Dice) -> None:
    inside = books.aboard(ship, location)
    if not inside:
        return
    about = Text("exo.roll.point", ship=ship.name, location=named(location))
    place = Place(location, books.draw("point", "EX-33", about, ship.points[location]) + 1)
    there = [person for person in inside if person.at == place]
    if not there:
        books.say("EX-33", Text("exo.harm.nobody", place=place.text))
        return
    names = [person.name for person in there]
    injury = Roll("injury", "gm", "EX-33", Text("exo.roll.injury", who=names), sides=10)
    body, face = books.table.roll(Faces(injury, 2, lambda faces: faces))
    kind = books.tables.look_up(books.table, "crew_damage", face)
    books.say(
        "EX-33", Text("exo.harm.struck", place=place.text, who=names, body=body, face=face, kind=DAMAGE_TYPES[kind])
    )
    damage = damage_of(books.table, books.tables, f"type_{kind}", dice)
    count = damage_of(books.table, books.tables, "type_4_parts", dice) if kind == _BLAST else 1
    parts = [books.tables.look_up(books.table, "body", (body - 1 + step) % 10 + 1) for step in range(count)]
    if kind == _BLAST:
        books.say("EX-30", Text("exo.harm.blast", damage=damage, count=count))
    else:
        numbered = [f"{number} {name}" for number, name in enumerate(names, 1)]
        there = [there[books.draw("victim", "EX-33", Text("exo.roll.victim", who=numbered), len(there))]]
    for person in there:
        wound(books, person, damage * count, parts)


def wound(books: Books, person: Person, damage: int, parts: list[str], rule: str = "EX-33") -> None:
    wounds = min(person.hit_points, person.wounds + damage)
    books.update(person, wounds=wounds, hurt=tuple(dict.fromkeys((*person.hurt, *(parts if damage else ())))))
    left, where = person.hit_points - wounds, [named(part) for part in dict.fromkeys(parts)]
    taken = Text("exo.harm.damage_to", damage=damage, parts=where) if where else Text("exo.harm.damage", damage=damage)
    books.say(rule, Text("exo.harm.wounded", who=person.name, taken=taken, left=left, points=person.hit_points))
    if not left and person.wounds < wounds:
        books.say("EX-33", Text("exo.no.down", who=person.name))
