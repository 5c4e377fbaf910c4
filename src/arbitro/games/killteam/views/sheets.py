"""A match as people read it, and as a screen needs it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.killteam.actions.moves import reach
from arbitro.games.killteam.actions.psychic import may_deny, powers
from arbitro.games.killteam.armies.wording import profile, weapon_profile
from arbitro.games.killteam.rules.phases import standing
from arbitro.games.killteam.rules.phases.choices import Pick
from arbitro.games.killteam.rules.tactics import TACTICS, title
from arbitro.games.killteam.state.match import PHASES, Chosen, Fighter, Match, Seat, phase_name
from arbitro.games.killteam.state.profiles import Weapon, weapon_name
from arbitro.games.killteam.views import guide, offers


def heading(match: Match) -> Text:
    return Text("killteam-match.heading", round=match.round, phase=phase_name(match.phase))


def marks(match: Match, seat: Seat) -> list[str | Text]:
    model, team = match.model(seat), match.teams[seat.team]
    if model.out_of_action:
        return [Text("killteam-match.mark.out_of_action")]
    held = {
        "shaken": model.shaken,
        "readied": model.readied,
        "charged": model.charged,
        "tried_charge": model.tried_charge
        and not model.charged
        and not (match.charge and match.charge.model == model.name),
        "fell_back": model.fell_back,
        "retreated": model.retreated,
        "advanced": model.advanced,
        "moved": model.moved and not (model.advanced or model.charged or model.fell_back or model.retreated),
    }
    # A small card has room only for the first.
    words: list[str | Text] = []
    if model.markerlights:
        words.append(Text("killteam-match.mark.markerlights", count=model.markerlights))
    words += [Text(f"killteam-match.mark.{name}") for name in held if held[name]]
    if near := standing.in_combat(match, seat):
        words.append(Text("killteam-match.mark.engaged", enemies=standing.names(match, near)))
    words += [*(_title(each) for each in team.using if each.model == model.name), *(each.name for each in model.under)]
    return [*words, *[Text("killteam-match.mark.acted")] * model.acted]


def _title(chosen: Chosen) -> str | Text:
    name = title(TACTICS[chosen.name]) if chosen.name in TACTICS else chosen.name
    return Text("killteam-round.against", ability=name, enemy=chosen.against) if chosen.against else name


def _carried(model: Fighter, weapon: Weapon) -> str | Text:
    copies = model.datasheet.carrying(weapon).copies
    return Text("killteam-analysis.copies", count=copies, weapon=weapon.name) if copies > 1 else weapon_name(weapon)


def sheets(match: Match) -> Iterator[Sheet]:
    teams = [
        (
            team.name,
            f"{len(team.standing)}/{len(team.models)}",
            team.command_points,
            team.may_reroll,
            team.broken,
            team.victory_points,
            [_title(each) for each in team.using if not each.model],
        )
        for team in match.teams
    ]
    headings = columns(
        "killteam-match.column", "team", "standing", "command_points", "reroll", "broken", "victory_points", "using"
    )
    yield Sheet(heading(match), headings, teams)
    for number, team in enumerate(match.teams):
        rows = [
            (
                model.name,
                f"{model.wounds_left}/{model.datasheet.wounds}",
                model.flesh_wounds,
                marks(match, Seat(number, at)),
                [_carried(model, weapon) for weapon in model.datasheet.weapons],
            )
            for at, model in enumerate(team.models)
        ]
        headings = columns("killteam-match.column", "model", "wounds", "flesh_wounds", "marks", "weapons")
        yield Sheet(Text("killteam-match.team", team=team.name), headings, rows)
    step = guide.next_step(match)
    deeds = [(name, [Text(f"killteam-match.action.{deed}") for deed in may]) for name, may in step["models"].items()]
    otherwise = [(Text("killteam-match.otherwise"), step["usual"]["text"])] if step["usual"] else []
    yield Sheet(step["text"], columns("killteam-match.column", "model", "may"), [*deeds, *otherwise])


def view(match: Match) -> dict[str, Any]:
    due = match.morale_due
    return {
        "heading": heading(match),
        "phases": [{"phase": phase, "text": phase_name(phase)} for phase in PHASES],
        "over": match.over,
        "next": guide.next_step(match),
        "teams": [
            _team_view(match, number) | {"morale_due": team.name in due} for number, team in enumerate(match.teams)
        ],
    }


def _team_view(match: Match, number: int) -> dict[str, Any]:
    team, picks = match.teams[number], offers.open_to(match, number)
    by_model = {at: list(own) for at, own in groupby(picks, lambda pick: pick.on.at)}
    return {
        "name": team.name,
        "may_reroll": team.may_reroll,
        "on": [{"name": each.name, "model": each.model, "text": _title(each)} for each in team.using],
        "offers": offers.offered(match, picks),
        "may_be_denied_by": standing.names(match, may_deny(match, number)) if match.phase == "psychic" else [],
        "models": [_model_view(match, Seat(number, at), by_model.get(at, ())) for at in range(len(team.models))],
    }


def _model_view(match: Match, seat: Seat, picks: Sequence[Pick]) -> dict[str, Any]:
    model = match.model(seat)
    return {
        "name": model.name,
        "out_of_action": model.out_of_action,
        "marks": marks(match, seat),
        "profile": profile(model.datasheet),
        "weapons": [{"text": weapon_profile(each), "melee": each.melee} for each in model.datasheet.weapons],
        "last_attack": model.name == match.martyr or standing.makes_a_last_stand(match, seat),
        "reach": reach(match, seat),
        "powers": [each.name for each in powers(match, seat)],
        "switches": offers.switches_of(match, seat),
        "tactics": [each.ability.name for each in picks if each.is_ours],
        "in_attack": _in_attack(match, seat, picks),
    }


def _in_attack(match: Match, seat: Seat, picks: Sequence[Pick]) -> dict[str, Any]:
    """What a question about an attack needs besides the datasheet: for the model, and for the situation."""
    model, team = match.model(seat), match.teams[seat.team]
    # What it could neither choose now nor has on is left out, so that no advice offers it.
    live = {each.ability.name for each in picks} | {
        each.name for each in team.using if each.model in (None, model.name)
    }
    abilities = tuple(
        each for each in standing.datasheet(match, seat).abilities if not each.chosen or each.name in live
    )
    fields = {name: value for name, value in standing.condition(match, seat).items() if name in ("using", "spent")}
    if abilities != model.datasheet.abilities:
        fields["abilities"] = [each.model_dump(mode="json", exclude_defaults=True) for each in abilities]
    against = [each for each in team.using if each.against and each.model in (None, model.name)]
    enemies = [other for other, _ in match.everyone() if other.team != seat.team] if against else []
    return {
        "model": fields,
        "attacking": standing.attacker_marks(match, seat),
        "attacked": standing.target_marks(match, seat),
        "using_against": {match.model(enemy).name: standing.in_force(match, seat, enemy) for enemy in enemies},
    }
