"""Exo's seats: one for each side."""

from arbitro.engine.seats import Seating
from arbitro.games.exo.seats import orders
from arbitro.games.exo.seats.knowledge import knowledge
from arbitro.games.exo.seats.sight import SideSight
from arbitro.games.exo.seats.witness import witness
from arbitro.games.exo.state.encounter import Encounter


def _sides(state: Encounter) -> dict[str, list[str]]:
    sides: dict[str, list[str]] = {ship.side: [] for ship in state.ships}
    for person in state.crew:
        sides.setdefault(person.side, []).append(person.name)
    return sides


SEATING = Seating[Encounter](
    seats=_sides,
    sight=lambda state, seat: SideSight(knowledge(state, seat)),
    witness=witness,
    admit=orders.admit,
    refusal=orders.refusal,
    not_yet=orders.NOT_YET,
    # That the GM draws for a victim would show that a shot had got through, and that somebody was there.
    rolls_unseen=lambda needs: needs.get("roll") in ("point", "injury", "victim", "system"),
)
