"""The sides take whole turns, phase by phase, until the last (WH-12)."""

from collections.abc import Callable, Sequence
from typing import Any

from arbitro.chance import Table
from arbitro.core import Text, refuse
from arbitro.engine import Action, Phase, Turn
from arbitro.games.whfb.actions.alarms import at_the_start
from arbitro.games.whfb.actions.facts import facts_of
from arbitro.games.whfb.state.affairs import PHASES, PhaseField, phase_name
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.duties import Duty, duties, first_duty
from arbitro.games.whfb.state.regiments import OF_A_PHASE, OF_A_TURN
from arbitro.games.whfb.views.sheets import heading
from arbitro.inputs import Name, fold

Rule = Callable[[Table, Battle, Any], Battle]

_PHASE_OF = {"respond": "responses", "rally": "rally", "flee": "compulsory", "move_charger": "chargers"}
# What marks a duty as seen to.
_SKIPPED = {"engage": {"pursued": False}, "rally": {"rally_tested": True}, "flee": {"fled": True}}


class NextPhase(Action):
    """`to` skips ahead to a later phase of this turn."""

    to: PhaseField | None = None


class Skip(Action):
    """With `unit`, the first duty that concerns it."""

    unit: Name | None = None


def _next_side(table: Table, battle: Battle) -> Battle:
    _say_skipped(table, list(duties(battle.model_copy(update={"phase": PHASES[-1]}))))
    rounds, side = divmod([*map(fold, battle.sides)].index(fold(battle.playing)) + 1, len(battle.sides))
    battle = battle.cleared(["feigning"], battle.is_playing).cleared(OF_A_TURN).with_affairs(charges=(), due=())
    if battle.turn + rounds > battle.last_turn:
        table.say("WH-1", Text("whfb-battle.ends", turn=battle.turn))
        return battle.model_copy(update={"over": True})
    table.say("WH-1", Text("whfb-battle.begins", turn=battle.turn + rounds, side=battle.sides[side]))
    return battle.model_copy(update={"turn": battle.turn + rounds, "side": battle.sides[side]})


def begin_turn(table: Table, battle: Battle) -> Battle:
    battle = _begin_phase(table, battle)
    return battle if battle.over else at_the_start(table, battle.cleared(["stupid"], battle.is_playing))


def _begin_phase(table: Table, battle: Battle) -> Battle:
    return battle.cleared(OF_A_PHASE)


def _begin_responses(table: Table, battle: Battle) -> Battle:
    """WH-30: a frenzied unit must charge what it can reach."""
    for unit in (unit for unit in battle.standing if unit.is_frenzied and not battle.cannot_charge(unit)):
        if targets := facts_of(table, battle).within_reach(unit):
            table.say("WH-30", warning := Text("whfb-turn.must_charge", unit=unit.name, targets=targets))
            table.headline(warning)
    return battle


# The phases between `charges` and `magic` are parts of the Movement phase.
_BEGINNINGS = dict.fromkeys(("charges", "magic", "shooting", "combat"), _begin_phase)
_BEGINNINGS |= {"start": begin_turn, "responses": _begin_responses}

TURN = Turn[Battle](
    phases=tuple(Phase(name, _BEGINNINGS[name]) if name in _BEGINNINGS else Phase(name) for name in PHASES),
    field="phase",
    new_round=_next_side,
    who_acts=lambda battle: battle.playing,
    is_over=lambda battle: battle.over,
)


def _on_to(table: Table, battle: Battle, phase: str) -> Battle:
    while TURN.is_ahead(battle, phase):
        battle = TURN.go_on(table, battle)
    return battle


def in_phase(table: Table, battle: Battle, phase: str) -> Battle:
    """An action of a later phase takes the game there. One that comes too late goes ahead, with a warning."""
    if TURN.is_ahead(battle, phase):
        table.say("WH-12", Text("whfb-turn.phase_now", phase=phase_name(phase)))
        battle = _on_to(table, battle, PHASES[PHASES.index(phase) - 1])
        if duty := first_duty(battle):
            table.say("WH-12", Text("whfb-turn.still_due", duty=duty.name))
    elif battle.phase != phase and not any(_PHASE_OF.get(duty.do) == phase for duty in duties(battle)):
        table.say("WH-12", Text("whfb-turn.late", phase=phase_name(phase), now=phase_name(battle.phase)))
    return _on_to(table, battle, phase)


def _is_idle(battle: Battle) -> bool:
    """Whether the phase has nothing left to do. Only the players know that of magic, and only they end a turn."""
    if battle.over or battle.phase in ("magic", "combat") or first_duty(battle):
        return False
    hindrances = {"charges": battle.cannot_charge, "moves": battle.cannot_move, "shooting": battle.cannot_aim}
    return battle.phase not in hindrances or all(map(hindrances[battle.phase], battle.table.units))


def lead_on(table: Table, battle: Battle) -> Battle:
    """On to the next thing that there is to do."""
    battle = battle.tidied()
    while _is_idle(battle):
        battle = TURN.go_on(table, battle)
    return battle


def leading_on(rule: Rule) -> Rule:
    return lambda table, battle, action: lead_on(table, _with_marches_kept(battle, rule(table, battle, action)))


def _with_marches_kept(before: Battle, after: Battle) -> Battle:
    """WH-8 looks at where the enemy was when the turn began, and flights and casualties change that."""
    if not before.has_map or (before.turn, before.side, before.over) != (after.turn, after.side, after.over):
        return after
    were = {unit.name: unit for unit in before.table.units}
    for now in after.table.units:
        was = were.get(now.name, now)
        if (was.at, was.models) == (now.at, now.models) or now.moved > was.moved:
            continue
        near, nearer = before.too_near_to_march(was), after.too_near_to_march(now)
        for unit in [unit for unit in after.table.units if unit.name in near ^ nearer and not unit.free_to_march]:
            if unit.name in near:
                after = after.with_unit(unit, held_back=True)
            elif not (unit.held_back or before.too_near_to_march(were.get(unit.name, unit))):
                after = after.with_unit(unit, free_to_march=True)
    return after


def require_play(battle: Battle) -> None:
    if battle.over:
        refuse("WH-1", Text("whfb-battle.no.over"))


def _position(battle: Battle) -> dict[str, object]:
    return {"game_turn": battle.turn, "side": battle.playing, "over": battle.over}


def next_phase(table: Table, battle: Battle, action: NextPhase) -> Battle:
    require_play(battle)
    if battle.phase == PHASES[-1] and not action.to:
        return end_turn(table, battle, action)
    phase = action.to or PHASES[PHASES.index(battle.phase) + 1]
    if not TURN.is_ahead(battle, phase):
        refuse("WH-12", Text("whfb-turn.phase_gone", phase=phase_name(phase), now=phase_name(battle.phase)))
    if duty := first_duty(battle):
        table.say("WH-12", Text("whfb-turn.still_due", duty=duty.name))
    after = lead_on(table, _on_to(table, battle, phase))
    table.say("WH-12", Text("whfb-turn.phase_now", phase=phase_name(after.phase)))
    table.summarise(Text("whfb-turn.did.next_phase", side=after.playing, phase=phase_name(after.phase)))
    table.report(_position(after))
    return after


def end_turn(table: Table, battle: Battle, action: Action) -> Battle:
    require_play(battle)
    table.summarise(Text("whfb-battle.did.end_turn", side=battle.playing, turn=battle.turn))
    after = TURN.go_to(table, battle, PHASES[0])
    table.headline(heading(after))
    table.report(_position(after))
    return after


def _say_skipped(table: Table, skipped: Sequence[Duty]) -> None:
    if skipped:
        table.say("WH-12", warning := Text("whfb-turn.skipped", duties=[duty.name for duty in skipped]))
        table.headline(warning)


def skip(table: Table, battle: Battle, action: Skip) -> Battle:
    """Passes over the duty in hand. Where it was a question, the answer is "nobody"."""
    unit = action.unit and battle.unit(action.unit)
    duty = next((duty for duty in duties(battle) if not unit or unit in duty.units), None)
    if not duty:
        refuse("WH-12", Text("whfb-turn.nothing_to_skip"))
    if duty.do == "engage" or (duty.test and duty.test.unsure):
        told = Text("whfb-turn.met_nobody" if duty.do == "engage" else "whfb-turn.nobody_near", duty=duty.name)
    else:
        told = Text("whfb-turn.skipped", duties=[duty.name])
    table.say(duty.rule, told)
    table.summarise(told)
    if test := duty.test:
        passed_over = {test.model_copy(update={"unit": unit.name}) for unit in duty.units}
        return battle.with_affairs(due=(each for each in battle.due if each not in passed_over))
    if duty.do == "respond":
        return battle.with_charges(battle.charges_at(duty.units[0]), response="hold")
    if duty.do == "move_charger":
        return battle.without_charge(duty.units[0])
    for each in duty.units:
        battle = battle.with_unit(each, **_SKIPPED.get(duty.do, {"fought": True}))
    return battle
