"""How an encounter stands: who is next, and what is notable about each position, ship and character."""

from typing import Any

from arbitro.core.language import Text
from arbitro.games.exo.actions.electronics import intelligence
from arbitro.games.exo.advice.options import options, usual
from arbitro.games.exo.advice.preview import Preview
from arbitro.games.exo.rules import order as turns
from arbitro.games.exo.rules.draft import Books
from arbitro.games.exo.state.encounter import Pair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import EXTENDED, INSTANT, LOCATIONS, SYSTEMS, deed_name, named

Data = dict[str, Any]


def heading(books: Books) -> Text:
    if books.ending:
        return Text("exo.ended", ending=named(books.ending))
    return Text(f"exo.phase.{books.phase}", turn=books.turn)


def order(books: Books) -> list[Data]:
    """Who is still to declare, or else the actions still to come."""
    if books.ending or books.phase == "approach":
        return []
    if books.phase == "declare":
        return [
            {"who": each.name, "moment": books.initiative(each), "deed": None, "extended": False}
            for each in turns.undeclared(books)
        ]
    return [
        {"who": each.who, "moment": each.moment, "deed": each.deed, "extended": each.extended}
        for each in turns.agenda(books)
    ]


def ship_notes(books: Books, ship: Ship) -> list[Text]:
    """All that is not normal about a ship, besides its damage."""
    notes = [named("broken_up")] if ship.wrecked else [named(ship.out)] if ship.out else []
    if not notes and (grounded := books.grounded(ship)):
        notes.append(grounded.text)
    if (stance := books.stance(ship)).taken:
        notes.append(stance.text)
    notes += [
        Text("exo.note.power", system=named(each), power=named(ship.power_of(each)))
        for each in SYSTEMS
        if ship.power_of(each) != "normal"
    ]
    notes += [Text("exo.option.reactor")] if ship.power.reactor else []
    notes += [Text("exo.note.broken", system=named(each)) for each in ship.broken]
    notes += [Text("exo.note.patch", location=named(each.location), turn=each.until) for each in ship.patches]
    notes += [
        Text(f"exo.note.{state}", area=named(area) if area in LOCATIONS else area)
        for area, state in ship.sealed.items()
    ]
    notes += [
        Text("exo.note.way", condition=each.title, done=ship.progress.get(each.name, 0), needed=needed)
        if (needed := each.jumps or each.levels)
        else Text("exo.why.scene", condition=each.title)
        for each in books.conditions(ship)
    ]
    return notes + _help_notes(books, ship.name)


def person_notes(books: Books, person: Person) -> list[Text]:
    notes = [
        named(word)
        for word, holds in (
            ("down", person.wounds >= person.hit_points),
            ("on_hull", person.on_hull),
            ("in_lifeboat", person.in_lifeboat),
        )
        if holds
    ]
    if person.hurt:
        notes.append(Text("exo.note.hurt", parts=[*map(named, person.hurt)]))
    if person.sensors_penalty:
        notes.append(Text("exo.note.sensors", gd=person.sensors_penalty))
    if (ready := person.readied) and ready.turn >= books.turn - 1:
        notes.append(Text("exo.note.aiming", ship=ready.target) if ready.target else Text("exo.note.informed"))
    if job := person.job:
        notes.append(Text("exo.note.job", location=named(job.location), successes=job.successes, needed=job.needed))
    return notes + _help_notes(books, person.name)


def _help_notes(books: Books, name: str) -> list[Text]:
    return [Text("exo.note.help", deed=deed_name(aid.deed), gd=f"{aid.gd:+}") for aid in books.aids if aid.to == name]


def pair_notes(books: Books, pair: Pair) -> list[Text]:
    notes = [] if books.in_contact(pair) else [named("no_contact")]
    if pair.ships[1] in books.ships[pair.ships[0]].rivals:
        notes.append(named("rolled"))
    if passage := pair.passage:
        notes.append(
            passage.text(pair) if passage.opens <= books.turn else Text("exo.board.cutting", turn=passage.opens)
        )
    return notes


def learnt(books: Books, ship: Ship) -> list[Data]:
    items = intelligence(books, ship) if ship.known_to else []
    return [{"side": side, "items": items[:count]} for side, count in ship.known_to.items() if count]


def _opening_options(books: Books) -> list[Data]:
    """Before the encounter nobody is next: the operators may attack, and the pilots may leave."""
    if books.phase != "approach":
        return []
    officers = [each for each in books.crew.values() if each.post in ("sensors", "pilot")]
    return [option for each in officers for option in options(books.state, each, ("scan", "leave"))]


def view(books: Preview) -> Data:
    person = turns.whose_turn(books)
    return {
        "heading": heading(books),
        "next": person.name if person else None,
        "order": order(books),
        "options": options(books.state, person) if person else _opening_options(books),
        "usual": usual(books),
        "deeds": {"instant": INSTANT, "extended": EXTENDED},
        "pairs": [
            {
                "situations": [*map(pair.situation_of, pair.ships)],
                "in_contact": books.in_contact(pair),
                "notes": pair_notes(books, pair),
            }
            for pair in books.pairs.values()
        ],
        "ships": [
            {
                "manoeuvre": books.manoeuvre(ship),
                "power": {system: ship.power_of(system) for system in SYSTEMS},
                "posts": [post for post in ship.posts if ship.has_post(post)],
                "weapons": [
                    {"works": weapon in ship.working_weapons, "fired": ship.fired.count(weapon.name)}
                    for weapon in ship.weapons
                ],
                "notes": ship_notes(books, ship),
                "learnt": learnt(books, ship),
            }
            for ship in books.ships.values()
        ],
        "crew": [
            {
                "initiative": books.initiative(each),
                "hit_points": each.hit_points,
                "hit_points_left": each.hit_points - each.wounds,
                "standing": each.standing,
                "place": each.at.text,
                "notes": person_notes(books, each),
            }
            for each in books.crew.values()
        ],
    }
