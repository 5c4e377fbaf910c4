"""Mortal wounds that come from no attack: falls, dangerous ground, Perils of the Warp and abilities."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from arbitro.chance import Roll, Table
from arbitro.chance.throws import die
from arbitro.core import ArbitroError, Step, Text
from arbitro.games.killteam.actions.acting import (
    Names,
    PhaseAction,
    Rolling,
    SomeNames,
    end_turn,
    hurt,
    pay_for_rerolls,
    play,
    seats_of,
    spend_spares,
)
from arbitro.games.killteam.rules.attacks.attack import MORTALS
from arbitro.games.killteam.rules.attacks.procedures import mortals_procedure
from arbitro.games.killteam.rules.dice import ATTACK_DECISIONS, ATTACK_ROLLS, ATTACKER, DEFENDER, FACES, measure
from arbitro.games.killteam.rules.phases import standing, terrain
from arbitro.games.killteam.rules.phases.harm import exposed, harm_procedure
from arbitro.games.killteam.rules.phases.psychic import D3, PERILS
from arbitro.games.killteam.rules.phases.rolls import HARM_ROLLS, lists, with_unapplied
from arbitro.games.killteam.rules.tactics import title
from arbitro.games.killteam.rules.victims import Victim
from arbitro.games.killteam.state.abilities import Ability, Occasion
from arbitro.games.killteam.state.characteristics import Damage, Inches
from arbitro.games.killteam.state.effects import Strike
from arbitro.games.killteam.state.match import Match, Seat
from arbitro.games.killteam.state.profiles import PLAIN, Situation, Source
from arbitro.inputs import Flag, Name


class MortalsAction(PhaseAction, Rolling):
    rolls: ClassVar = ATTACK_ROLLS
    decisions: ClassVar = ATTACK_DECISIONS

    target: Name
    count: Damage
    source: Source
    attacker: Name | None = None
    situation: Situation = PLAIN

    @property
    def keeps_to_its_phase(self) -> bool:
        return self.source == "psychic" and not self.out_of_phase


class Fall(Rolling):
    """It may `jump` down. One that is hit at an `edge` first rolls to see if it falls. It may land `onto` a model."""

    rolls: ClassVar = lists("edge", "fall") | HARM_ROLLS

    model: Name
    height: Inches
    jump: Flag = False
    edge: Flag = False
    onto: Name | None = None


class Dangerous(Rolling):
    rolls: ClassVar = lists("dangerous") | HARM_ROLLS

    models: SomeNames


class Blast(Rolling):
    """The `models` within 3" of a psyker that Perils took out of action."""

    rolls: ClassVar = lists("perils") | HARM_ROLLS

    models: Names = ()


def mortals(table: Table, match: Match, action: MortalsAction) -> Match:
    """So many, from whatever the players have settled themselves."""
    seat, source = match.seat(action.target, "target"), action.source
    name, by, attacker = match.model(seat).name, seat, None
    match.model(seat).require_standing()
    if source in ("fall", "terrain"):
        if action.attacker:
            raise ArbitroError("attacker", Text("killteam-match.no_attacker"))
        table.say("KT-14", Text(f"killteam-match.{source}", model=name))
        table.summarise(Text(f"killteam-match.summary.{source}", model=name))
    else:
        if not action.attacker:
            raise ArbitroError("attacker", Text("killteam-match.psyker_missing"))
        by, how = match.seat(action.attacker, "attacker"), "psychic" if source == "psychic" else "mortals"
        match.model(by).require_able()
        table.say("KT-14", Text(f"killteam-match.{how}", model=match.model(by).name, target=name))
        table.summarise(Text(f"killteam-match.summary.{how}", model=match.model(by).name, target=name))
        attacker = standing.attacker(match, by, melee=source == "fighting", rerolls=action.rerolls)
    target = standing.target(match, seat, None, rerolls=action.rerolls)
    [health] = play(table, mortals_procedure(action.count, source, target, attacker, action.situation)).targets
    after = pay_for_rerolls(table, hurt(table, match, seat, health), {ATTACKER: by.team, DEFENDER: seat.team})
    return end_turn(match, after, by, action) if source == "psychic" and not match.model(by).tries else after


def _expose(
    table: Table,
    match: Match,
    seat: Seat,
    how_many: Callable[[Table, Victim], int | None],
    cause: Occasion,
    rerolls: bool,
    attacker: Seat | None = None,
) -> tuple[Match, int | None]:
    """The match after one model's mortal wounds, and how many they were. KT-14: without an `attacker`, it rolls."""
    match.model(seat).require_standing()
    by, number = (ATTACKER, attacker.team) if attacker and attacker.team != seat.team else (DEFENDER, seat.team)
    may_reroll = frozenset([by] if rerolls and match.teams[number].may_reroll else [])
    body = standing.body(match, seat, "suffering")
    model = exposed(body, PLAIN, cause, may_reroll, by=by, owner=DEFENDER)
    cites = "KT-31" if attacker else "KT-25" if cause == "perils" else "KT-24"
    health, count = play(table, with_unapplied(harm_procedure(model, how_many, cites), body))
    match = spend_spares(table, match, [seat], [each.token for each in model.victim.spares])
    return pay_for_rerolls(table, hurt(table, match, seat, health), {by: number}), count


def fall(table: Table, match: Match, action: Fall) -> Match:
    seat, onto = match.seat(action.model, "model"), match.seat(action.onto, "onto") if action.onto else None
    name, dice = match.model(seat).name, terrain.fall_dice(action.height, jump=action.jump)
    if onto == seat:
        raise ArbitroError("onto", Text("killteam-round.onto_itself"))
    for each in filter(None, (seat, onto)):
        match.model(each).require_standing()
    how = "at_the_edge" if action.edge else "jumps" if action.jump else "falls"
    table.summarise(Text(f"killteam-round.summary.{how}", model=name, height=action.height))
    own = standing.effects(match, seat, "fall")
    if safe := own.by_ability("never_falls") or (action.edge and own.by_ability("keeps_its_footing")):
        table.say("KT-31", Text("killteam-round.never_falls", model=name, ability=title(safe[0][1])))
        return match
    table.say("KT-24", Text(f"killteam-round.{'jump' if action.jump else 'fall'}", height=action.height, count=dice))

    def from_the_top(table: Table, model: Victim) -> int | None:
        return (
            None if action.edge and not terrain.falls_off_the_edge(table, model) else terrain.fall(table, model, dice)
        )

    match, count = _expose(table, match, seat, from_the_top, "fall", action.rerolls)
    if onto and count is not None:
        table.say("KT-24", Text("killteam-round.lands_on", model=name, other=match.model(onto).name))
        match, _ = _expose(table, match, onto, partial(terrain.fall, dice=dice), "fall", action.rerolls)
    return match


def dangerous(table: Table, match: Match, action: Dangerous) -> Match:
    seats = seats_of(match, action.models, "models")
    table.summarise(Text("killteam-round.summary.dangerous", models=standing.names(match, seats)))
    table.say("KT-24", Text("killteam-round.dangerous.rule"))
    for seat in seats:
        if safe := standing.effects(match, seat, "terrain").by_ability("sure_footed"):
            table.say(
                "KT-31", Text("killteam-round.sure_footed", model=match.model(seat).name, ability=title(safe[0][1]))
            )
        else:
            match, _ = _expose(table, match, seat, terrain.dangerous_ground, "terrain", action.rerolls)
    return match


def blast(table: Table, match: Match, action: Blast) -> Match:
    seats = seats_of(match, action.models, "models")
    caught = standing.names(match, seats)
    said = Text("killteam-round.blast.catches", models=caught) if caught else Text("killteam-round.blast.nobody")
    table.summarise(said)
    table.say("KT-25", Text("killteam-round.sentence", words=said))

    def how_many(table: Table, model: Victim) -> int:
        return measure(table, PERILS._replace(by=DEFENDER), D3)

    for seat in seats:
        match, _ = _expose(table, match, seat, how_many, "perils", action.rerolls)
    return match.with_fields(blast=None)


def strike(
    table: Table, match: Match, seat: Seat, ability: Ability, targets: Sequence[Seat], *, rerolls: bool
) -> Match:
    """KT-31: an ability's die for mortal wounds, on each of these models."""
    for blow in (effect.strike for effect in ability.effects if effect.strike):
        if len(targets) > 1 and not blow.each:
            raise ArbitroError("targets", Text("killteam-round.one_target", ability=title(ability)))
        cause: Occasion = "psychic" if blow.at == "psychic" else "shooting" if blow.at == "kill" else "fighting"
        for target in (each for each in targets if each == targets[0] or match.model(each).wounds_left):
            match, _ = _expose(table, match, target, partial(_strikes, ability, blow), cause, rerolls, seat)
    return match


def _strikes(ability: Ability, blow: Strike, table: Table, model: Victim) -> int:
    about = Text("killteam-round.roll.strike", ability=title(ability), model=model.name)

    def words(lands: bool) -> Text:
        return Text("killteam-round.mortals", count=blow.count.to_data() if lands else 0)

    def telling(faces: tuple[int, ...], lands: bool) -> Iterator[Step]:
        yield Step("KT-31", Text("killteam-round.rolled_for", about=about, faces=faces, means=words(lands)))

    throw = die(Roll("strike", ATTACKER, "KT-31", about), [face >= blow.on for face in FACES], blow.on).worded(words)
    return measure(table, MORTALS, blow.count) if blow.on == 1 or table.roll(throw, telling) else 0
