"""The next thing to do in a match: who acts, with which models, and what each may do."""

from typing import Any

from arbitro.chance import quiet_table
from arbitro.core import Text
from arbitro.games.killteam.actions.charges import may_fire_overwatch, may_react, may_retreat
from arbitro.games.killteam.actions.turn import TURN, outcome
from arbitro.games.killteam.rules.phases import bars, order
from arbitro.games.killteam.rules.phases.standing import effects, in_combat, names
from arbitro.games.killteam.state.match import PHASES, Match, Seat, phase_name

_DEEDS = {
    "movement": ("move", "advance", "ready", "charge", "fall_back"),
    "psychic": ("psychic",),
    "shooting": ("shoot",),
    "fight": ("fight",),
}
_PASSING = {"movement": "stay", "shooting": "rest_pass", "fight": "rest_pass"}


def who_may(match: Match, deed: str) -> list[Seat]:
    """The models that may still take an action in this phase, whether or not it is their turn."""
    if deed == "overwatch":
        free = [seat for seat, model in match.everyone() if model.able and not any(bars.to_reacting(match, seat))]
        return may_fire_overwatch(match) if match.charge else free
    if deed == "retreat":
        return may_retreat(match)
    if deed == "roll_charge":
        return match.standing_among([match.charge.model] if match.charge else [])
    return [seat for seat in order.yet_to_act(match) if deed == "pass" or deed in _open_to(match, seat)]


def _open_to(match: Match, seat: Seat) -> list[str]:
    near = match.phase == "movement" and bool(in_combat(match, seat))
    return [deed for deed in _DEEDS[match.phase] if (deed == "fall_back") == near]


def next_step(match: Match) -> dict[str, Any]:
    """`models` maps those that act now to what they may do. `usual` is the action that goes on without them."""
    if match.martyr:
        said = Text("killteam-round.next.martyr", model=match.martyr)
        return _step("martyr", said, models={match.martyr: ["shoot", "fight"]}, usual=_usual("pass"))
    if match.over:
        return _step("over", outcome(match))
    if match.blast:
        return _step("blast", Text("killteam-round.next.blast", model=match.blast), usual=_usual("blast"))
    if match.charge:
        return _reactions(match)
    if match.phase == "initiative" and not any(team.initiative for team in match.teams):
        return _step("initiative", Text("killteam-round.next.initiative"), usual=_usual("initiative"))
    if match.phase == "morale" and (due := match.morale_due):
        said = Text("killteam-round.next.morale", team=due[0])
        return _step("morale", said, team=due[0], usual=_usual("morale", team=due[0]))
    team, seats = order.who_is_next(match)
    if not seats:
        return _step("done", Text("killteam-round.next.done"), usual=_onwards(match))
    models = {match.model(seat).name: _open_to(match, seat) for seat in seats}
    if team is None:
        said = Text(f"killteam-round.next.anyone.{match.phase}")
        return _step(match.phase, said, models=models, usual=_onwards(match))
    name, early = match.teams[team].name, match.phase in ("shooting", "fight") and not order.part_of(match, seats[0])
    said = Text(f"killteam-round.next.{match.phase}{'.first' if early else ''}", team=name)
    if match.model(seats[0]).name in match.next_up:
        said = Text("killteam-round.next.put_first", model=match.model(seats[0]).name)
    return _step(match.phase, said, team=name, models=models, usual=_usual("pass", _PASSING.get(match.phase)))


def _step(kind: str, text: Text, **more: Any) -> dict[str, Any]:
    return {"kind": kind, "text": text, "team": None, "models": {}, "usual": None} | more


def _usual(do: str, said: str | None = None, **fields: Any) -> dict[str, Any]:
    return {"text": Text(f"killteam-round.usual.{said or do}"), "action": {"do": do, **fields}}


def _reactions(match: Match) -> dict[str, Any]:
    assert match.charge
    able, targets = {"overwatch": may_fire_overwatch(match), "retreat": may_retreat(match)}, match.charge.targets
    seats = sorted(may_react(match), key=lambda seat: match.model(seat).name not in targets)
    # The friends that may fire for a target are often the whole team, and the players must measure to each.
    others = [seat for seat in seats if match.model(seat).name not in targets]
    supports = {match.model(seat).name: effects(match, seat).value("supports_within") for seat in others}
    models = {match.model(seat).name: [deed for deed in able if seat in able[deed]] for seat in seats}
    team = match.teams[seats[0].team].name if seats else None
    who = [team] if others else names(match, seats)
    said = Text(
        f"killteam-round.next.{'react' if seats else 'roll_charge'}",
        model=match.charge.model,
        models=who,
        count=len(who),
    )
    return _step("react", said, team=team, models=models, supports=supports, usual=_usual("roll_charge"))


def _has_a_blow(match: Match) -> bool:
    """Whether an ability strikes in this phase by itself."""
    sheets = (model.datasheet for _, model in match.everyone() if model.able)
    effects = (effect for sheet in sheets for each in sheet.abilities if not each.chosen for effect in each.effects)
    return any(effect.strike and effect.strike.at == match.phase for effect in effects)


def _onwards(match: Match) -> dict[str, Any]:
    """On to the next phase in which anyone has something to do."""
    for phase in PHASES[PHASES.index(match.phase) + 1 :]:
        match = TURN.go_to(quiet_table(), match, phase)
        if match.morale_due if phase == "morale" else order.yet_to_act(match) or _has_a_blow(match):
            said = Text("killteam-round.usual.next_phase", phase=phase_name(phase))
            return {"text": said, "action": {"do": "next_phase", "to": phase}}
    return _usual("next_round")
