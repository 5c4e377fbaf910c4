"""What the actions share: notices, taking a turn, paying, switching an ability on, and keeping wounds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, TypeVar

from pydantic import BeforeValidator, Field

from arbitro.chance import Procedure, Table, played
from arbitro.core import ArbitroError, Illegal, Text, refuse
from arbitro.engine import Action
from arbitro.games.killteam.rules.phases import choices, order
from arbitro.games.killteam.rules.phases.bars import Bar
from arbitro.games.killteam.rules.phases.choices import Pick
from arbitro.games.killteam.rules.phases.rolls import DECISIONS, ROUND_SPANISH
from arbitro.games.killteam.rules.phases.standing import abilities_of, kind_of, makes_a_last_stand
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.rules.tactics import title, unknown_ability
from arbitro.games.killteam.state.match import MOST_COUNTERS, MOST_IN_MATCH, Chosen, Match, Seat
from arbitro.inputs import Flag, Name

T = TypeVar("T")

# A lone item will do for a list of one.
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_IN_MATCH), OneOrMore]
SomeNames = Annotated[Names, Field(min_length=1)]


class PhaseAction(Action):
    """It belongs to one phase, unless a Tactic or an ability allows it `out_of_phase`."""

    out_of_phase: Flag = False

    @property
    def keeps_to_its_phase(self) -> bool:
        return not self.out_of_phase


class Rolling(Action):
    """With `rerolls` false, no Tactical Re-roll is offered."""

    decisions: ClassVar = DECISIONS
    spanish: ClassVar = ROUND_SPANISH

    rerolls: Flag = True


def seats_of(match: Match, names: Sequence[str], field: str, team: int | None = None) -> list[Seat]:
    return list(dict.fromkeys(match.seat(name, f"{field}.{at}", team) for at, name in enumerate(names)))


def heed(table: Table, bars: Iterable[Bar], *, allowed: bool = False) -> None:
    """Refuses an act for its firm bars, unless the players say that it is `allowed`, and gives notice of the rest."""
    bars = list(bars)
    if not allowed and (firm := [bar.step for bar in bars if bar.firm]):
        raise Illegal(*firm)
    for rule, text in (bar.step for bar in bars):
        notice = Text("killteam-round.notice", what=text)
        table.say(rule, notice)
        table.headline(notice)
        table.show(notices=[notice])


def play(table: Table, procedure: Procedure[T]) -> T:
    """A procedure whose odds, and whose calls for dice, carry the notices that came before it."""
    notices = [text for _, text in table.steps if text.id == "killteam-round.notice"]
    return played(table, replace(procedure, extra={**procedure.extra, "notices": notices}) if notices else procedure)


def begin_turn(table: Table, match: Match, seat: Seat, action: PhaseAction, bars: Iterable[Bar]) -> None:
    match.model(seat).require_able()
    turn = () if action.out_of_phase else order.out_of_turn(match, seat)
    heed(table, [*bars, *turn], allowed=action.out_of_phase)


def end_turn(before: Match, after: Match, seat: Seat, action: PhaseAction, tries: int = 1) -> Match:
    """A model has had its turn after so many `tries`, one upon another. What it does out of phase takes no turn."""
    if action.out_of_phase:
        return after
    made = min(after.model(seat).tries + 1, MOST_COUNTERS)
    after = order.turn_taken(before, after.with_model(seat, tries=made, acted=made >= tries), seat)
    return after if made >= tries else after.with_fields(next_up=(after.model(seat).name, *after.next_up))


def pay(table: Table, match: Match, number: int, points: int = 1, tactic: str | Text | None = None) -> Match:
    """A team pays for a Tactic: with none named, for its Tactical Re-roll of this phase."""
    team = match.teams[number]
    if points > team.command_points:
        refuse("KT-15", Text("killteam-match.illegal.points", team=team.name, count=team.command_points))
    left, bought = team.command_points - points, tactic or Text("killteam-match.the_reroll")
    said = Text("killteam-match.spends", team=team.name, count=points, tactic=bought, left=left)
    table.say("KT-29" if tactic else "KT-15", said)
    match = match.with_team(number, lapsing_points=max(0, team.lapsing_points - points))
    return match.with_team(number, command_points=left, reroll_used=team.reroll_used or tactic is None)


def pay_for_rerolls(table: Table, match: Match, teams: Mapping[str, int]) -> Match:
    """`teams` says which team each player of the last procedure was."""
    for player, number in teams.items():
        if table.has_used(player):
            match = pay(table, match, number)
    table.renew()
    return match


def spend_spares(table: Table, match: Match, seats: Sequence[Seat], tokens: Iterable[str]) -> Match:
    """KT-31: a single re-roll that was taken is gone, for the first of these models that has it, until it renews."""
    for token in sorted(filter(table.has_used, tokens)):
        name = token.rpartition(": ")[0]
        held = ((seat, each) for seat in seats for each in abilities_of(match, seat) if each.name == name)
        seat, ability = next(held, (seats[0], None))
        if ability and ability.once_a not in (None, "attack"):
            gone = Chosen(
                name=token, model=None if ability.whole_team else match.model(seat).name, until=ability.once_a
            )
            match = match.with_spent(seat.team, gone)
    return match


def pick_named(match: Match, seat: Seat, name: str, field: str) -> Pick:
    if ability := choices.find_ability(match, seat, name):
        return Pick(ability, seat)
    raise ArbitroError(field, unknown_ability(name, choices.usable(match, seat)))


def take_up(table: Table, match: Match, pick: Pick, enemy: Seat | None = None, *, allowed: bool = False) -> Match:
    """Pays for a Tactic or an ability, counts it against its limit, and keeps it on for as long as it lasts."""
    ability, number = pick.ability, pick.on.team
    heed(table, choices.to_choosing(match, pick), allowed=allowed)
    if ability.cost:
        match = pay(table, match, number, ability.cost, title(ability))
    team, model = match.teams[number], None if ability.whole_team else match.model(pick.on).name
    spent, using = team.spent, team.using
    if (limit := choices.limit(match, pick)) and limit not in spent:
        spent += (limit,)
    if ability.lasts != "attack" and ability.effects and not choices.happens_now(match, pick):
        foe = match.model(enemy) if enemy and choices.aims_at_enemies(match, pick) else None
        against = foe and (kind_of(foe) if ability.against_datasheet else foe.name)
        chosen = Chosen(name=ability.name, model=model, against=against, until=ability.lasts)
        replaced = [*choices.rivals(match, pick), *[ability.name] * ability.against_datasheet]
        using = (
            *(each for each in using if each != chosen and not (each.name in replaced and each.model == model)),
            chosen,
        )
        table.say(
            "KT-31", Text(f"killteam-round.on_until.{ability.lasts}", ability=title(ability), model=model or team.name)
        )
    return match.with_team(number, spent=spent, using=using)


def for_a_roll(pick: Pick, field: str) -> Pick:
    """A Tactic that changes no roll would be paid for in vain."""
    if pick.is_ours and not pick.ability.effects:
        raise ArbitroError(field, Text("killteam-round.by_itself", ability=title(pick.ability)))
    return pick


def switch_on(table: Table, match: Match, seat: Seat, names: Sequence[str], *, allowed: bool = False) -> Match:
    """What a model is `using` for one roll. Whatever is on already costs nothing more."""
    for at, name in enumerate(names):
        pick = for_a_roll(pick_named(match, seat, name, f"using.{at}"), f"using.{at}")
        if pick.ability.chosen and not choices.is_on(match, pick):
            match = take_up(table, match, pick, allowed=allowed)
    return match


def hurt(table: Table, match: Match, seat: Seat, health: Health) -> Match:
    model, out = match.model(seat), health.out_of_action
    match = match.with_model(
        seat,
        wounds_left=health.wounds_left,
        flesh_wounds=health.flesh_wounds,
        shaken=model.shaken and not out,
        injured=model.injured or bool(health.injuries),
    )
    for ability in model.datasheet.abilities if out and not model.out_of_action else ():
        if choices.strikes_at(ability, "out_of_action"):
            table.headline(Text("killteam-round.headline.roll_for", ability=ability.name, model=model.name))
    if not model.out_of_action and makes_a_last_stand(match, seat):
        table.headline(Text("killteam-round.headline.last_stand", model=model.name))
    if out and match.charge and match.charge.model == model.name:
        table.say("KT-22", Text("killteam-round.charge.stopped", model=model.name))
        return match.with_fields(charge=None)
    return match
