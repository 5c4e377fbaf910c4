"""The working copy of an encounter, which one action reads and writes before it becomes the next state."""

from collections.abc import Hashable, Iterable
from copy import copy
from typing import Any, Self, TypeVar

from arbitro.chance import Choice, Faces, Roll, Table, quiet_table
from arbitro.chance.playing import Playing
from arbitro.core import ArbitroError, Step, Text, refuse
from arbitro.games.exo.rules import checks, flying
from arbitro.games.exo.rules.checks import SUCCESS, Check, Judgement, Modifier, Needs
from arbitro.games.exo.rules.shots import Hull, ShipShot, power_effect
from arbitro.games.exo.state.conditions import Condition
from arbitro.games.exo.state.encounter import Aid, Encounter, Plan, ShipPair, pair_of
from arbitro.games.exo.state.people import Person
from arbitro.games.exo.state.ships import Ship
from arbitro.games.exo.state.words import deed_name, named, skill_name
from arbitro.inputs import pick

PILOT_INITIATIVE = 10
# The article «Combate Espacial» tells these from their namesakes; a sheet that does not is taken to mean both.
_NAMESAKES = {"sensors_technician": "sensors", "auxiliary_operator": "auxiliary_systems"}

T = TypeVar("T", bound=Hashable)
Skills = str | tuple[str, ...]


class Draft:
    """Its records are frozen: `update` swaps in a changed copy, and the earlier state stays as it was."""

    __slots__ = (
        "aids", "automatic", "crew", "cup", "ending", "last_plans", "moved", "pairs", "phase", "plans", "say", "seats",
        "ships", "state", "summarised", "table", "tables", "turn", "unannounced",
    )  # fmt: skip

    def __init__(self, state: Encounter, table: Table | None = None) -> None:
        self.state, self.tables, self.table = state, state.tables, table or quiet_table()
        self.say = self.table.say
        self.turn, self.phase, self.ending, self.aids = state.turn, state.phase, state.ending, state.aids
        self.ships = {ship.name: ship for ship in state.ships}
        self.crew = {person.name: person for person in state.crew}
        self.pairs = {pair.ships: pair for pair in state.pairs}
        self.plans = {plan.who: plan for plan in state.plans}
        self.last_plans = state.last_plans
        self.seats = {name: seat for seat, name in enumerate(self.crew)}
        # The pairs whose distance has changed since what follows from it was last seen to.
        self.moved: Iterable[tuple[str, str]] = ()
        # The ships whose crews run themselves in this action, and the table that rolls for them and for the GM.
        self.automatic: frozenset[str] = frozenset()
        self.cup: Playing | None = None
        # The ship and the action of the automatic crew that is acting, which the log's row does not name.
        self.unannounced: tuple[str, str] | None = None
        self.summarised = False

    def fork(self, table: Table | None = None) -> Self:
        """A copy to try something on, with another table if it must leave no steps on this one."""
        fork = copy(self)
        if table:
            fork.table, fork.say = table, table.say
        fork.go_back(self.mark())
        return fork

    def mark(self) -> tuple[Any, ...]:
        """All that a character's action can change, to go back to if it is refused."""
        return (
            self.ships.copy(),
            self.crew.copy(),
            self.pairs.copy(),
            self.plans.copy(),
            self.aids,
            self.phase,
            self.moved,
        )

    def go_back(self, mark: tuple[Any, ...]) -> None:
        self.ships, self.crew, self.pairs, self.plans, self.aids, self.phase, self.moved = mark

    def close(self) -> Encounter:
        records = {field: tuple(getattr(self, field).values()) for field in ("ships", "crew", "pairs", "plans")}
        marks = {"turn": self.turn, "phase": self.phase, "ending": self.ending, "aids": self.aids}
        return self.state.model_copy(update=records | marks | {"last_plans": self.last_plans})

    def announce(self, rule: str, text: Text) -> None:
        """A step that is also a headline."""
        self.say(rule, text)
        self.table.headline(text)

    def summarise(self, text: Text) -> None:
        """An action's row in the log is its own, whatever the automatic crews go on to do."""
        if not self.summarised:
            self.summarised = True
            self.table.summarise(text)

    def choose(self, choice: Choice[T]) -> T:
        """A ship's decision. The options come in the order that suits its goal, so an automatic one takes the first."""
        return next(iter(choice.options)) if choice.by in self.automatic else self.table.choose(choice)

    def update(self, record: Ship | Person | ShipPair | Plan, **changes: Any) -> None:
        records, key = self._filed_under(record)
        records[key] = records.get(key, record).model_copy(update=changes)

    def _filed_under(self, record: Ship | Person | ShipPair | Plan) -> tuple[dict[Any, Any], object]:
        if isinstance(record, Plan):
            return self.plans, record.who
        if isinstance(record, ShipPair):
            return self.pairs, record.ships
        return self.crew if isinstance(record, Person) else self.ships, record.name

    def look_up(self, section: str, key: str | int) -> Any:
        return self.tables.look_up(self.table, section, key)

    # People.

    def person(self, name: str, field: str) -> Person:
        return pick(name, self.crew, field, partial=True)

    def aboard(self, ship: Ship, location: str | None = None) -> list[Person]:
        return [
            person
            for person in self.crew.values()
            if person.ship == ship.name and location in (None, person.at.location) and person.inside
        ]

    def at_post(self, ship: Ship, post: str) -> Person | None:
        """Whoever works this post for the ship's side, if it is still there."""
        for person in self.crew.values():
            if person.post == post and person.ship == ship.name:
                return person if person.standing and person.side == ship.side and ship.has_post(post) else None
        return None

    def hand_over(self) -> None:
        """From now on, the crews of the automatic ships run themselves."""
        self.automatic = frozenset(name for name, ship in self.ships.items() if ship.automatic)

    def runs_itself(self, person: Person) -> bool:
        """Boarders are left to whoever plays their side."""
        return person.ship in self.automatic and person.side == self.ships[person.ship].side

    def initiative(self, person: Person) -> int:
        return person.initiative + PILOT_INITIATIVE * person.pilots(self.ships[person.ship])

    def plan(self, person: Person) -> Plan:
        return self.plans.get(person.name) or Plan(who=person.name, moment=self.initiative(person))

    def skill(self, person: Person, *skills: str) -> tuple[str, int] | None:
        """The best of these skills that the character has."""
        known = [
            (skill, level)
            for skill in skills
            if (level := person.skills.get(skill, person.skills.get(_NAMESAKES.get(skill, ""), self.state.untrained)))
            is not None
        ]
        return max(known, key=lambda each: each[1], default=None)

    # Ships.

    def ships_named(self, names: Iterable[str]) -> list[str]:
        """Each name is a ship's, or a side's for all of its ships."""
        ships = self.ships.values()
        groups = {ship.side: [each.name for each in ships if each.side == ship.side] for ship in ships}
        groups |= {ship.name: [ship.name] for ship in ships}
        return list(dict.fromkeys(each for name in names for each in pick(name, groups, "ships", partial=True)))

    def pair(self, a: Ship, b: Ship) -> ShipPair:
        return pair_of(self.pairs, a.name, b.name)

    def in_contact(self, pair: ShipPair) -> bool:
        a, b = self.ships[pair.ships[0]], self.ships[pair.ships[1]]
        return pair.distance != "very_long" and not (a.out or b.out or a.wrecked or b.wrecked)

    def any_contact(self) -> bool:
        return any(map(self.in_contact, self.pairs.values()))

    def contacts(self, ship: Ship) -> list[Ship]:
        """The enemies that this ship is in contact with."""
        enemies = [each for each in self.ships.values() if each.side != ship.side]
        return [each for each in enemies if self.in_contact(self.pair(ship, each))]

    def enemy(self, ship: Ship, name: str | None, likely: Iterable[Ship] | None = None) -> Ship:
        """The enemy named, which must be in contact; or the only one that could be meant."""
        if name is None:
            candidates = list(likely or self.contacts(ship))
            if len(candidates) > 1:
                raise ArbitroError("target", Text("exo.bad.which", known=[each.name for each in candidates]))
            return candidates[0] if candidates else refuse("EX-4", Text("exo.no.enemy", ship=ship.name))
        target = pick(name, self.ships, "target", partial=True)
        if target.side == ship.side:
            refuse("EX-13", Text("exo.no.friend", ship=target.name))
        pair = self.pair(ship, target)
        flying.require_contact(pair.distance)
        if not self.in_contact(pair):
            gone = target if target.out or target.wrecked else ship
            refuse("EX-34" if gone.wrecked else "EX-4", Text("exo.no.ship_out", ship=gone.name))
        return target

    def enemy_alongside(self, ship: Ship, name: str | None, rule: str) -> Ship:
        near = [each for each in self.contacts(ship) if self.pair(ship, each).distance == "zero"]
        target = self.enemy(ship, name, near)
        if (distance := self.pair(ship, target).distance) != "zero":
            refuse(rule, Text("exo.no.not_alongside", ship=target.name, distance=named(distance)))
        return target

    def grounded(self, ship: Ship) -> Step | None:
        """Why the ship cannot roll Pilot, if it cannot."""
        if ship.stopped_until >= self.turn:
            return Step("EX-15", Text("exo.no.stopped", ship=ship.name, turn=ship.stopped_until))
        if not ship.left["cabin"] or not ship.left["engines"]:
            location = named("engines" if ship.left["cabin"] else "cabin")
            return Step("EX-32", Text("exo.no.crippled", ship=ship.name, location=location))
        if ship.power_of("engines") == "stopped":
            return Step("EX-27", Text("exo.no.engines_power", ship=ship.name))
        return None

    def manoeuvre(self, ship: Ship) -> int:
        power = ship.power_of("engines")
        if not ship.left["engines"] or power == "stopped":
            return 0
        return max(0, ship.manoeuvre + power_effect(self.table, self.tables, "engines", power))

    def stance(self, ship: Ship) -> flying.Stance:
        """A stance lasts while its pilot and its ship can keep it up."""
        pilot = self.at_post(ship, "pilot")
        plan = self.plans.get(pilot.name) if pilot else None
        if plan is None or not (plan.defensive or plan.offensive) or self.grounded(ship):
            return flying.NO_STANCE
        return flying.Stance(plan.defensive, plan.offensive)

    def hull(self, ship: Ship) -> Hull:
        return Hull(ship.armour_left, ship.power_of("armour"), ship.left, self.state.readings.spill)

    def shot_at(
        self, ship: Ship, target: Ship, kind: str, aimed: bool = False, at: str | None = None, help: int = 0
    ) -> ShipShot:
        """A shot as the two ships make it, with the gunner's aim and help."""
        pair, manoeuvre = self.pair(ship, target), self.manoeuvre(target) if kind == "torpedo" else 0
        situation, defensive = pair.situation_of(ship.name), self.stance(target).defensive
        return ShipShot(kind, ship.power_of("weapons"), situation, pair.distance, manoeuvre, defensive, aimed, at, help)

    def air(self, ship: Ship) -> int:
        """The points that its life support adds to every check aboard."""
        return power_effect(self.table, self.tables, "life_support", ship.power_of("life_support"))

    def conditions(self, ship: Ship) -> list[Condition]:
        return [each for each in self.state.conditions if each.name not in ship.clear_of]

    # Checks.

    def use_help(self, to: str, deed: str) -> int:
        """The GD of the help that was waiting for this check, which is now spent."""
        waiting = [aid.gd for aid in self.aids if aid.to == to and aid.deed == deed]
        if waiting:
            self.aids = tuple(aid for aid in self.aids if (aid.to, aid.deed) != (to, deed))
        return sum(waiting)

    def give_help(self, helper: Person, to: str, deed: str, gd: int, until: int) -> None:
        self.aids = (*self.aids, Aid(to=to, by=helper.name, deed=deed, gd=gd, until=until))

    def helpers(self, person: Person, deed: str) -> Modifier:
        return Modifier("EX-20", Text("exo.why.help"), self.use_help(person.name, deed))

    def prepare(self, person: Person, skills: Skills, *modifiers: Modifier, roll: str = "check") -> Check:
        """A character's check, with what the scene, life support and their other actions add to it."""
        skills = (skills,) if isinstance(skills, str) else skills
        skill, level = self.skill(person, *skills) or refuse(
            "EX-1", Text("exo.no.skill", who=person.name, skill=skill_name(skills[0]), word=skills[0])
        )
        ship, plan = self.ships[person.ship], self.plans.get(person.name)
        usual = [
            Modifier("EX-7", Text("exo.why.scene", condition=each.title), each.modifiers[skill])
            for each in self.conditions(ship)
            if skill in each.modifiers
        ]
        if person.inside and (air := self.air(ship)):
            usual.append(Modifier("EX-26", named("life_support"), points=air))
        if plan and plan.actions > 1:
            usual.append(flying.combined_actions(self.table, self.tables, person.coordination, plan.actions))
        who = Text("exo.check.who", who=person.name, skill=skill_name(skill))
        if self.unannounced and not self.runs_itself(person):
            rival, deed = self.unannounced
            who = Text("exo.check.who_against", **who.values, ship=rival, deed=deed_name(deed))
        low_grades = self.state.readings.low_grades
        check = checks.prepare(self.table, self.tables, roll, person.name, who, level, (*modifiers, *usual), low_grades)
        if self.cup and self.runs_itself(person):
            check = check._replace(rolled=checks.roll_faces(self.cup, check))
            self.table.tell(self.cup.steps)
            self.cup.steps.clear()
        return check

    def roll(self, person: Person, skills: Skills, *modifiers: Modifier, needs: Needs = SUCCESS) -> Judgement:
        return self.table.resolve(checks.checking(self.prepare(person, skills, *modifiers), needs))

    def fails(self, rule: str, person: Person, skills: Skills, *modifiers: Modifier) -> bool:
        """Rolls a check whose failure changes nothing."""
        if failed := not self.roll(person, skills, *modifiers).success:
            self.say(rule, Text("exo.nothing_changes"))
            self.table.headline(Text("exo.news.fails", who=person.name))
        return failed

    def draw(self, roll: str, rule: str, about: Text, count: int) -> int:
        """One of `count` things at random, numbered from 0."""

        def drawn(faces: tuple[int, ...]) -> int:
            if faces[0] > count:
                raise ArbitroError(f"dice.{roll}", Text("chance.no_such_face", value=faces[0], sides=count))
            return faces[0] - 1

        return self.gm_rolls(Faces(Roll(roll, "gm", rule, about, sides=count), 1, drawn)) if count > 1 else 0

    def gm_rolls(self, throw: Faces[T]) -> T:
        return (self.cup or self.table).roll(throw)
