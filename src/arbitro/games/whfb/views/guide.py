"""The next thing to do, with the actions that do it. The page, the terminal and random play all follow it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from arbitro.core import Text
from arbitro.games.whfb.state.affairs import COMMAND_RANGE, phase_name
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.duties import Duty, duties, first_duty, responses
from arbitro.games.whfb.state.regiments import Regiment


class Offer(NamedTuple):
    """An action, and the words of its button. It `lacks` a field that only the players can fill in.

    Those with a `label` are one of several things that the same unit can do.
    """

    text: Text | str
    action: dict[str, Any]
    lacks: str | None = None
    label: str | None = None

    @property
    def title(self) -> Text | str:
        return Text("whfb-battle.did.move", unit=self.label, orders=self.text) if self.label else self.text

    def to_data(self) -> dict[str, Any]:
        return self._asdict() | {"title": self.title}


class Guidance(NamedTuple):
    """`onward` is what leaves it behind, and `binding` says that the rules do not allow that."""

    rule: str
    text: Text
    offers: list[Offer]
    onward: Offer | None = None
    binding: bool = False

    def to_data(self) -> dict[str, Any]:
        offers = [offer.to_data() for offer in self.offers]
        return self._asdict() | {"offers": offers, "onward": self.onward and self.onward.to_data()}


def _words(id: str, **values: Any) -> Text:
    return Text(f"whfb-turn.guide.{id}", **values)


def _for(unit: Regiment, do: str, **fields: Any) -> dict[str, Any]:
    return {"do": do, "unit": unit.name, **fields}


def guidance(battle: Battle) -> Guidance:
    if battle.over:
        return Guidance("WH-12", Text("whfb-battle.no.over"), [])
    if not (due := list(duties(battle))):
        return _of_the_phase(battle)
    if due[0].do == "engage" or (due[0].test and due[0].test.unsure):
        return _question(battle, due[0])
    text, offers = _of_a_duty(battle, due[0], [duty for duty in due if duty.do == due[0].do])
    # Passing over a response would only be another way to hold.
    onward = None if due[0].do == "respond" else Offer(_words("skip"), {"do": "skip"})
    return Guidance(due[0].rule, text, offers, onward, binding=True)


def _question(battle: Battle, duty: Duty) -> Guidance:
    """With no map: which units something is near enough to, or has run into."""
    if test := duty.test:
        text = _words("unsure", test=Text(f"whfb-dice.test.{test.kind}"), reason=test.reason(battle.units))
        offers = [Offer(unit.name, _for(unit, "test", test=test.kind)) for unit in duty.units]
    else:
        [unit] = duty.units
        fresh = [enemy.name for enemy in battle.enemies_of(unit) if not enemy.fleeing]
        text, offers = (
            _words("engage", unit=unit.name),
            [Offer(name, _for(unit, "engage", target=name)) for name in fresh],
        )
    return Guidance(duty.rule, text, offers, Offer(_words("nobody"), {"do": "skip"}))


def _of_a_duty(battle: Battle, duty: Duty, alike: list[Duty]) -> tuple[Text, list[Offer]]:
    unit = duty.units[0]
    if duty.test:
        name = Text(f"whfb-dice.test.{duty.test.kind}")
        text = _words("test", unit=unit.name, test=name, reason=duty.test.reason(battle.units))
        return text, [Offer(_words("take_test"), _for(unit, "test"))]
    if duty.do == "respond":
        text = _words("respond", unit=unit.name, chargers=[charge.unit for charge in battle.charges_at(unit)])
        return text, [Offer(_words(each), _for(unit, "respond", response=each)) for each in responses(battle, unit)]
    if duty.do == "move_charger":
        text = _words("move_charger", unit=unit.name, target=battle.charges[0].target)
        return text, [Offer(_words("measure"), _for(unit, duty.do))]
    if duty.do == "fight":
        return _words("fight"), [Offer(_versus(each.units), _for(each.units[0], "fight")) for each in alike]
    return _words(f"{duty.do}_phase"), [Offer(each.units[0].name, _for(each.units[0], duty.do)) for each in alike]


def _versus(units: list[Regiment]) -> Text:
    ours, theirs = ([each.name for each in units if each.is_enemy_of(units[0]) == enemy] for enemy in (False, True))
    return _words("versus", ours=ours, theirs=theirs)


def _of_the_phase(battle: Battle) -> Guidance:
    phase, onward = battle.phase, {"do": "next_phase"}
    if phase == "charges":
        able = [unit for unit in battle.standing if not battle.cannot_charge(unit)]
        frenzied = [unit.name for unit in able if unit.is_frenzied]
        text = _words("charges_frenzied", units=frenzied) if frenzied else _words("charges")
        done = Offer(_words("charges_done" if battle.charges else "no_charges"), onward)
        return Guidance("WH-13", text, [Offer(unit.name, _for(unit, "charge")) for unit in able], done)
    if phase == "moves":
        text = _words("moves" if battle.has_map else "moves_unmapped")
        return Guidance("WH-1", text, list(_moves(battle)), Offer(_words("moves_done"), onward))
    if phase == "magic":
        offers = [Offer(_words("magic_wounds"), {"do": "magic"}, "wounds")]
        return Guidance("WH-12", _words("magic"), offers, Offer(_words("magic_done"), onward))
    if phase == "shooting":
        return Guidance("WH-19", _words("shooting"), list(_shots(battle)), Offer(_words("shooting_done"), onward))
    if phase == "combat":
        return Guidance("WH-12", _words("all_done"), [], Offer(_words("end_turn"), {"do": "end_turn"}))
    return Guidance("WH-12", _words("idle", phase=phase_name(phase)), [], Offer(_words("go_on"), onward))


def _may_be_armed(unit: Regiment) -> bool:
    """For all that the game knows, a unit with no profile is."""
    return unit.is_armed or unit.toughness is None or unit.size == "war_machine" or bool(unit.machines)


def _moves(battle: Battle) -> Iterator[Offer]:
    """With no map, a move matters only to a unit that shoots."""
    for unit in (unit for unit in battle.standing if not battle.cannot_move(unit)):
        if battle.has_map or unit.only_reforms:
            yield Offer(unit.name, _for(unit, "move"), "orders")
        elif _may_be_armed(unit):
            yield Offer(_words("move"), _for(unit, "move"), label=unit.name)
            if not unit.chariot and not battle.cannot_march(unit):
                yield Offer(_words("march"), _for(unit, "move", march=True), label=unit.name)


def _shots(battle: Battle) -> Iterator[Offer]:
    """One whose weapon is not modelled is only marked."""
    for unit in (unit for unit in battle.standing if not battle.cannot_aim(unit)):
        if unit.is_armed:
            yield Offer(unit.name, _for(unit, "shoot", aim=True))
        elif _may_be_armed(unit):
            yield Offer(unit.name, _for(unit, "shoot"))


def matchup(battle: Battle) -> dict[str, Any] | None:
    """While a charge waits for its response: the two units, as `whfb.response` takes them."""
    duty = first_duty(battle)
    if not duty or duty.do != "respond":
        return None
    target, charge = duty.units[0], battle.charges_at(duty.units[0])[0]
    a, b = (unit.troop().model_dump(mode="json", exclude_defaults=True) for unit in (battle.unit(charge.unit), target))
    return {"units": battle.units, "a": a, "b": b, "side": charge.zone or "front"}


def combatants(battle: Battle, units: list[Regiment]) -> Iterator[dict[str, Any]]:
    """What each unit's player may want to say before a round. With a map, nobody need say who is near."""
    within = battle.length(COMMAND_RANGE[battle.units])
    for unit in units:
        tests = not (battle.has_map or unit.undead or unit.unbreakable)
        general, bearer = battle.better_general(unit), battle.standard_bearer(unit)
        yield {
            "unit": unit.name,
            "weapons": unit.weapon_options,
            "general": _words("general", within=within) if tests and general else None,
            "battle_standard": _words("battle_standard", within=within) if tests and bearer else None,
            "duellists": [{"value": who, "text": name} for who, name in unit.duellists],
        }
