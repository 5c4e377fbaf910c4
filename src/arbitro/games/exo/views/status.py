"""How an encounter stands: who is next, and what is notable about each position, ship and character."""

from typing import Any

from arbitro.core import Text
from arbitro.games.exo.actions.electronics import intelligence
from arbitro.games.exo.actions.summaries import intent
from arbitro.games.exo.actions.turn import last_declaration
from arbitro.games.exo.advice.options import options, usual
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.state.encounter import ShipPair
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import EXTENDED, INSTANT, LOCATIONS, SYSTEMS, deed_name, named

Data = dict[str, Any]


def heading(draft: Draft) -> Text:
    if draft.ending:
        return Text("exo.ended", ending=named(draft.ending))
    return Text(f"exo.phase.{draft.phase}", turn=draft.turn)


def to_come(draft: Draft) -> list[Data]:
    """Who is still to declare, or else the actions still to come."""
    if draft.ending or draft.phase == "approach":
        return []
    if draft.phase == "declare":
        return [
            {"who": each.name, "moment": draft.initiative(each), "deed": None, "extended": False}
            for each in order.undeclared(draft)
        ]
    return [
        {"who": each.who, "moment": each.moment, "deed": each.deed, "extended": each.extended}
        for each in order.agenda(draft)
    ]


def ship_notes(draft: Draft, ship: Ship) -> list[Text]:
    """All that is not normal about a ship, besides its damage."""
    notes = [named("broken_up")] if ship.wrecked else [named(ship.out)] if ship.out else []
    if not notes and (grounded := draft.grounded(ship)):
        notes.append(grounded.text)
    if ship.automatic:
        boarded = any(each.standing and each.side != ship.side for each in draft.aboard(ship))
        notes.append(Text("exo.note.automatic_boarded" if boarded else "exo.note.automatic"))
    if (stance := draft.stance(ship)).taken:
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
        for each in draft.conditions(ship)
    ]
    return notes + _help_notes(draft, ship.name)


def person_notes(draft: Draft, person: Person) -> list[Text]:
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
    if (ready := person.readied) and ready.turn >= draft.turn - 1:
        notes.append(Text("exo.note.aiming", ship=ready.target) if ready.target else Text("exo.note.informed"))
    if job := person.job:
        notes.append(Text("exo.note.job", location=named(job.location), successes=job.successes, needed=job.needed))
    return notes + _help_notes(draft, person.name)


def _help_notes(draft: Draft, name: str) -> list[Text]:
    return [Text("exo.note.help", deed=deed_name(aid.deed), gd=f"{aid.gd:+}") for aid in draft.aids if aid.to == name]


def pair_notes(draft: Draft, pair: ShipPair) -> list[Text]:
    notes = [] if draft.in_contact(pair) else [named("no_contact")]
    if pair.ships[1] in draft.ships[pair.ships[0]].rivals:
        notes.append(named("rolled"))
    if passage := pair.passage:
        notes.append(
            passage.text(pair) if passage.opens <= draft.turn else Text("exo.board.cutting", turn=passage.opens)
        )
    return notes


def learnt(draft: Draft, ship: Ship) -> list[Data]:
    items = intelligence(draft, ship) if ship.known_to else []
    return [{"side": side, "items": items[:count]} for side, count in ship.known_to.items() if count]


def _opening_options(draft: Draft) -> list[Data]:
    """Before the encounter nobody is next: the operators may attack, and the pilots may leave."""
    if draft.phase != "approach":
        return []
    officers = [each for each in draft.crew.values() if each.post in ("sensors", "pilot")]
    return [option for each in officers for option in options(draft, each, ("scan", "leave"))]


def _last_turn(draft: Draft, person: Person | None) -> Data | None:
    """What `repeat` would declare for whoever is next."""
    last = last_declaration(draft, person) if person and draft.phase == "declare" else None
    if last is None:
        return None
    return {"text": Text("exo.did.listed", what=intent(last)), "actions": last.actions}


def view(draft: Draft) -> Data:
    left_alone = draft.fork()
    left_alone.hand_over()
    person = order.whose_turn(draft)
    return {
        "heading": heading(draft),
        "next": person.name if person else None,
        "automatic": [each.name for each in draft.crew.values() if left_alone.runs_itself(each)],
        "order": to_come(draft),
        "options": options(draft, person) if person else _opening_options(draft),
        "usual": usual(draft),
        "last_turn": _last_turn(draft, person),
        "deeds": {"instant": INSTANT, "extended": EXTENDED},
        "pairs": [
            {
                "situations": [*map(pair.situation_of, pair.ships)],
                "in_contact": draft.in_contact(pair),
                "notes": pair_notes(draft, pair),
            }
            for pair in draft.pairs.values()
        ],
        "ships": [
            {
                "manoeuvre": draft.manoeuvre(ship),
                "power": {system: ship.power_of(system) for system in SYSTEMS},
                "posts": [post for post in ship.posts if ship.has_post(post)],
                "weapons": [
                    {"works": weapon in ship.working_weapons, "fired": ship.fired.count(weapon.name)}
                    for weapon in ship.weapons
                ],
                "notes": ship_notes(draft, ship),
                "learnt": learnt(draft, ship),
            }
            for ship in draft.ships.values()
        ],
        "crew": [
            {
                "initiative": draft.initiative(each),
                "hit_points": each.hit_points,
                "hit_points_left": each.hit_points - each.wounds,
                "standing": each.standing,
                "place": each.at.text,
                "notes": person_notes(draft, each),
            }
            for each in draft.crew.values()
        ],
    }
