"""With a map: every distance and side comes from where the units stand, and the referee moves them."""

from collections.abc import Iterator, Sequence
from typing import Any

from arbitro.core import Illegal, Text
from arbitro.games.whfb.actions.facts.source import Facts
from arbitro.games.whfb.advice import charges as search
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.charges import charge as rules
from arbitro.games.whfb.rules.charges import flight, sight
from arbitro.games.whfb.rules.charges.arrival import Arrival
from arbitro.games.whfb.rules.charges.contact import contact
from arbitro.games.whfb.rules.charges.zones import ZONES, settle_side, sides_due, zone_of
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state.affairs import COMMAND_RANGE, Declared, Engagement
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.combats import Situation
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.games.whfb.views import charges as told
from arbitro.games.whfb.views import wording


def sees_over_units(unit: Regiment, target: Regiment) -> bool:
    return unit.high_ground or unit.large_target or target.large_target or target.high_ground


class Mapped(Facts):
    def _block(self, unit: Regiment) -> Block:
        return unit.block(self.battle.units)

    def _set_out(self, charge: Declared) -> tuple[Block, Block, World]:
        unit, target = self.units_of(charge)
        block, world = self.battle.set_out(unit)
        return block, self._block(target), world

    def is_near(self, office: str, unit: Regiment, other: Regiment) -> bool:
        return self.battle.is_within(unit, other, COMMAND_RANGE)

    def nearest(self, unit: Regiment, others: Sequence[Regiment]) -> Regiment | None:
        return min(others, key=lambda other: self._block(unit).gap_to(self._block(other)), default=None)

    def within_reach(self, unit: Regiment) -> list[str]:
        found = search.within_reach(*self.battle.set_out(unit), over_units=unit.high_ground or unit.large_target)
        return [piece.label for piece in found if piece.label]

    def in_sight(self, unit: Regiment) -> list[Regiment]:
        block, world = self.battle.set_out(unit)
        return [
            enemy
            for enemy in self.battle.enemies_of(unit)
            if sight.sees(block, self._block(enemy), world, over_units=sees_over_units(unit, enemy))
        ]

    def declare(self, charge: Declared) -> Declared:
        block, target, world = self._set_out(charge)
        if why := rules.why_no_charge(block, target, world, over_units=sees_over_units(*self.units_of(charge))):
            raise Illegal(why)
        # WH-13: nothing is measured until every charge has its response.
        _, *zones = told.zones(block, target, world)
        self.table.tell(zones)
        side = settle_side(self.table, sides_due(block, target), target, self.battle.playing)
        charge = charge.model_copy(update={"side": side})
        if self.battle.measure_first:
            self.table.say(*(verdict := told.verdict(self._charge(charge))))
            self.table.headline(verdict.text)
        return charge

    def _side(self, charge: Declared) -> str:
        """A target that has turned to face one charge has other sides for the next."""
        block, target = map(self._block, self.units_of(charge))
        return charge.side if charge.side in ZONES and not target.troops.loose else sides_due(block, target)[0]

    def _cheapest(self, charge: Declared) -> rules.Charge:
        block, target, world = self._set_out(charge)
        return search.cheapest_charge(block, target, self._side(charge), world)

    def _fellows(self, charge: Declared, side: str) -> Iterator[Block]:
        """The other chargers that share that side: those that are there, and those that will reach it."""
        unit, target = self.units_of(charge)
        for other in map(self.battle.unit, self.battle.opponents(target)):
            touches = contact(self._block(other), self._block(target))
            if other.charged and touches and touches[1].side == side:
                yield self._block(other)
        for each in self.battle.charges_at(target):
            if each.unit != unit.name and self._side(each) == side and self._cheapest(each).reaches:
                yield self._block(self.battle.unit(each.unit))

    def _charge(self, charge: Declared) -> rules.Charge:
        block, target, world = self._set_out(charge)
        side = self._side(charge)
        return search.find_charge(block, target, side, world, list(self._fellows(charge, side)))

    def reach(self, charge: Declared, *, exactly: bool = False) -> str:
        made = self._charge(charge) if exactly else self._cheapest(charge)
        return "short" if not made.reaches else "close" if exactly and not made.leaves_time_to_shoot else "reaches"

    def zone(self, charge: Declared) -> str:
        return zone_of(self._block(self.units_of(charge)[1]), self._side(charge))

    def _meet(self, unit: Regiment, target: Regiment, arrival: Arrival) -> tuple[Battle, Engagement]:
        battle = self.battle.with_block(unit, arrival.charger)
        battle = battle if self.battle.opponents(target) else battle.with_block(target, arrival.target)
        return battle, Engagement(unit=unit.name, enemy=target.name, side=arrival.zone)

    def arrive(self, charge: Declared, zone: str) -> tuple[Battle, Engagement]:
        made = self._charge(charge)
        # Casualties or another charger may have changed things, but it has been found to reach.
        made = made if made.made else self._cheapest(charge)
        assert made.made
        self.table.tell(told.charge_steps(made))
        return self._meet(*self.units_of(charge), made.made.arrival)

    def fall_short(self, charge: Declared) -> Battle:
        unit, target = self.units_of(charge)
        block, other, world = self._set_out(charge)
        if target.models:
            made = search.chase(block, other, world) if target.fleeing else self._cheapest(charge)
            self.table.tell(told.charge_steps(made := made._replace(made=None)))
        else:
            made = rules.Charge(block, other, "front", world, None, None)
            self.table.say("WH-15", Text("whfb-charges.fails", orders=wording.summary(rules.fall_short(made))))
        return self.battle.with_block(unit, rules.fall_short(made).end)

    def catches(self, charge: Declared) -> bool:
        return search.chase(*self._set_out(charge)).reaches

    def run_down(self, charge: Declared) -> Battle:
        made = search.chase(*self._set_out(charge))
        self.table.say(*told.chase_verdict(made))
        return self.battle.with_block(self.units_of(charge)[0], rules.run_down(made).end)

    def uncovered(self, charge: Declared, before: Battle) -> list[Regiment]:
        unit, _ = self.units_of(charge)
        block, world = self.battle.set_out(unit)
        found = search.uncovered(
            block, before.set_out(unit)[1], world, over_units=unit.high_ground or unit.large_target
        )
        return [self.battle.unit(piece.label) for piece in found if piece.label]

    def situations(self, unit: Regiment, target: Regiment, given: dict[str, Any]) -> list[Situation]:
        (block, world), other = self.battle.set_out(unit), self._block(target)
        reach, large = unit.missile_range(self.battle.units), target.large_target or given.get("large_target", False)
        seen = sight.view(block, other, world, reach, from_hill=given["hill"], large_target=large)
        # WH-16: a charger that starts out of range is shot at maximum range.
        far = seen.seeing - seen.short if given.get("stand_and_shoot") else seen.long
        if seen.distance is not None:
            values = {"seeing": seen.seeing, "distance": world.length(seen.distance), "short": seen.short, "long": far}
            self.table.say("WH-19", Text("whfb-turn.view", unit=unit.name, target=target.name, **values))
        found = {
            "cover": seen.cover.cover if seen.cover else "none",
            "side": zone_of(other, sides_due(block, other)[0]),
        }
        bands = [{"shooters": count, "long_range": long} for count, long in ((seen.short, False), (far, True)) if count]
        overruled = bool(given.keys() & {"shooters", "long_range", "distance"})
        return [Situation(**found | band | given) for band in ([{}] if overruled else bands)]

    def pursue(self, unit: Regiment, quarry: Regiment | None, distance: int | None) -> tuple[Battle, Engagement | None]:
        block, world = self.battle.set_out(unit)
        ahead = flight.away_from(self._block(quarry), block) if quarry else block.facing
        fleeing = [self._block(enemy) for enemy in self.battle.enemies_of(unit) if enemy.fleeing]
        went = flight.pursue(block, ahead, distance or 0, world, fleeing)
        values = {"unit": unit.name, "distance": world.length(went.distance), "stance": wording.stance(went.end)}
        words = "whfb-turn.pursuit_stopped" if went.met else "whfb-turn.pursues"
        self.table.say("WH-17", Text(words, piece=went.met and went.met.name, **values))
        if went.arrival and went.met and went.met.label:
            return self._meet(unit, self.battle.unit(went.met.label), went.arrival)
        return self.battle.with_block(unit, went.end), None

    def _run(self, unit: Regiment, enemy: Regiment | None, distance: int) -> Battle:
        block, world = self.battle.set_out(unit)
        facing = flight.away_from(block, self._block(enemy)) if enemy else flight.towards_the_edge(block, world)
        fled = flight.flee(block, facing, distance, world)
        if fled.left_table:
            return self.lose_off_the_table(unit)
        piece = unit.piece("friend", 0, self.battle.units)
        self.table.tell(told.about(piece, step) for step in told.flight_steps(fled, world))
        return self.battle.with_block(unit, fled.end)

    def fighting(self, engagement: Engagement) -> tuple[int | None, int | None]:
        touches = contact(*(self._block(self.battle.unit(name)) for name in engagement.pair))
        if not touches:
            return super().fighting(engagement)
        return engagement.fighting or touches[0].models, engagement.enemy_fighting or touches[1].models

    def close_up(self) -> Battle:
        battle = self.battle
        for engagement in battle.engagements:
            unit, enemy = map(battle.unit, engagement.pair)
            if len(battle.opponents(unit)) == 1 and not contact(self._block(unit), self._block(enemy)):
                block, world = battle.set_out(unit)
                went = flight.pursue(block, block.facing, 2 * block.gap_to(self._block(enemy)), world)
                if went.arrival and went.met and went.met.label == enemy.name:
                    battle = battle.with_block(unit, went.end)
        return battle
