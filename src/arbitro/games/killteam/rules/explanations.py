"""What each roll of an attack needs and why, in words."""

from collections.abc import Collection, Iterator, Sequence

from arbitro.core import Step, Text
from arbitro.games.killteam.rules.abilities import Effects, Matchup
from arbitro.games.killteam.rules.attacks.shots import Aimed, hit_modifiers
from arbitro.games.killteam.rules.dice import FACES, Rerolls
from arbitro.games.killteam.rules.tactics import MARKERLIGHTS, title
from arbitro.games.killteam.rules.victims import Modifiers, Victim
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.characteristics import ap_data
from arbitro.games.killteam.state.effects import Mortals, Trigger
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS


def _signed(modifiers: Modifiers) -> list[Text]:
    """Modifiers with their causes, such as `-1 (cover)`."""
    return [
        Text("killteam.modifier.ability", value=f"{value:+}", ability=title(cause))
        if isinstance(cause, Ability)
        else Text(f"killteam.modifier.{cause}", value=f"{value:+}")
        for value, cause in modifiers
        if value
    ]


def modified(modifiers: Modifiers) -> Text:
    causes = _signed(modifiers)
    return Text("killteam.modified", modifiers=causes) if causes else Text("killteam.unmodified")


def _when(trigger: Trigger) -> Text:
    return Text("killteam.on_unmodified" if trigger.unmodified else "killteam.on_modified", on=trigger.on)


def explain_shot(aimed: Aimed, *, rolled: bool = True) -> Iterator[Step]:
    """`rolled` is false while a random Strength or AP is not known."""
    shot, effects = aimed.shot, aimed.matchup.effects
    yield from _hitting(aimed)
    if shot.victim.diverted_on:
        yield Step("KT-31", Text("killteam.diverts", model=shot.victim.name, need=shot.victim.diverted_on))
    if shot.leaves:
        yield Step("KT-30" if shot.leaves == "markerlight" else "KT-31", Text(f"killteam.leaves.{shot.leaves}"))
        return
    yield from _wounding(aimed, rolled)
    if "mortals" in effects or "hit_mortals" in effects:
        yield Step("KT-6", Text(f"killteam-rules.KT-6.order.{shot.order}"))
    if shot.shield:
        yield Step("KT-17", Text(f"killteam-rules.KT-17.shield.{shot.shield}"))
    yield from _saving(aimed, rolled)
    harm = shot.harms[0]
    yield Step("KT-5", Text("killteam.does_damage", damage=str(harm.damage)))
    if harm.best_of_two:
        yield Step("KT-19", Text("killteam.has_best_of_two"))
    if harm.halved:
        yield Step("KT-31", Text("killteam.halves_damage"))
    if harm.less:
        yield Step("KT-31", Text("killteam.less_damage", less=harm.less))
    if harm.drills_on:
        yield Step("KT-31", Text("killteam.drills", need=harm.drills_on))
    if harm.slays:
        yield Step("KT-31", Text("killteam.slays"))


def _rerolls(effects: Effects, roll: str) -> Iterator[Step]:
    for which, cause in effects.get(f"reroll_{roll}", ()):
        if isinstance(cause, Ability) or which == "any":
            by = title(cause) if isinstance(cause, Ability) else Text("killteam.the_weapon")
            yield Step("KT-31", Text(f"killteam.rerolled.{which}", rolls=Text(f"killteam.rolls.{roll}"), ability=by))
        else:
            yield Step("KT-19", Text(f"killteam.rerolls_{roll}.{which}"))


def _mortals(rules: Sequence[Mortals], said: str) -> Iterator[Step]:
    for each in rules:
        yield Step(
            "KT-6", Text(f"{said}_instead" if each.instead else said, when=_when(each), count=each.count.to_data())
        )


def _penalties_ignored(matchup: Matchup) -> Iterator[Step]:
    """A modifier that players expect, and do not find, would look like a mistake."""
    for change in filter(lambda each: each.startswith("ignores_"), matchup.effects):
        without = matchup._replace(
            effects=Effects({name: each for name, each in matchup.effects.items() if name != change})
        )
        if missing := [each for each in hit_modifiers(without, 0) if each[0] and each not in hit_modifiers(matchup, 0)]:
            yield Step("KT-31", Text("killteam.ignores_penalty", penalty=_signed(tuple(missing))))


def _hitting(aimed: Aimed) -> Iterator[Step]:
    to_hit, effects = aimed.to_hit, aimed.matchup.effects
    if not to_hit.test:
        yield Step("KT-19", Text("killteam.has_auto_hit"))
        return
    if "hits_on" in effects:
        yield Step("KT-31", Text("killteam.hits_on", need=to_hit.need))
    elif to_hit.skill is None:
        yield Step("KT-2", Text("killteam.overwatch"))
    elif causes := _signed(to_hit.modifiers):
        yield Step("KT-2", Text("killteam.hit_modified", skill=to_hit.skill, modifiers=causes, need=to_hit.need))
    else:
        yield Step("KT-2", Text("killteam.hit_plain", need=to_hit.need))
    if to_hit.skill and "hits_on" not in effects:
        yield from _penalties_ignored(aimed.matchup)
    yield from _rerolls(effects, "hits")
    for which in dict.fromkeys(effects.each("hits_rerolled")):
        yield Step("KT-31", Text(f"killteam.hits_rerolled.{which}"))
    for face in effects.each("missed_on"):
        yield Step("KT-31", Text("killteam.missed_on", face=face))
    for extra in effects.each("extra_hits"):
        yield Step("KT-19", Text("killteam.has_extra_hits", when=_when(extra), count=extra.count))
    for trigger in effects.each("another_attack"):
        yield Step("KT-31", Text("killteam.has_another_attack", when=_when(trigger)))
    for trigger in effects.each("auto_wound"):
        yield Step("KT-19", Text("killteam.has_auto_wound", when=_when(trigger)))
    yield from _mortals(effects.each("hit_mortals"), "killteam.has_hit_mortals")
    if overheats := effects.value("overheats"):
        yield Step("KT-19", Text(f"killteam.overheats.{overheats}"))


def _wounding(aimed: Aimed, rolled: bool) -> Iterator[Step]:
    to_wound, target, own = aimed.to_wound, aimed.matchup.target, aimed.matchup.weapon.strength.plus
    effects, need = aimed.matchup.effects, to_wound.unmodified
    if "wounds_on" in effects:
        yield Step("KT-19", Text("killteam.wound_fixed", need=need))
    elif own.dice and not rolled:
        yield Step("KT-3", Text("killteam.wound_random", strength=str(own), toughness=to_wound.toughness))
    else:
        strength, toughness = to_wound.strength, to_wound.toughness
        yield Step("KT-3", Text("killteam.wound_plain", strength=strength, toughness=toughness, need=need))
    if to_wound.modifier:
        yield Step("KT-3", Text("killteam.wound_modified", modifier=f"{to_wound.modifier:+}"))
    yield from _rerolls(effects, "wounds")
    yield from _mortals(effects.each("mortals"), "killteam.has_mortals")
    for critical in to_wound.criticals:
        gains = [Text("killteam.ap", ap=ap_data(critical.ap))] if critical.ap else []
        gains += [Text("killteam.damage", damage=str(critical.damage))] if critical.damage else []
        gains += [Text("killteam.extra_ap", extra=critical.extra_ap)] if critical.extra_ap else []
        gains += [Text("killteam.extra_damage", extra=critical.extra_damage)] if critical.extra_damage else []
        yield Step("KT-19", Text("killteam.has_critical", when=_when(critical), gains=gains))
    if "against_weaker" in effects:
        said = "killteam.against_weaker" if target.strength else "killteam.against_weaker_unknown"
        yield Step("KT-19", Text(said, strength=target.strength, toughness=target.toughness))


def _saving(aimed: Aimed, rolled: bool) -> Iterator[Step]:
    to_save, effects, save, ap = aimed.to_save, aimed.matchup.effects, aimed.to_save.save, aimed.matchup.weapon.ap
    if to_save.dust:
        yield Step("KT-19", Text("killteam.dust"))
    if modifier := effects.total("armour_modifier"):
        yield Step("KT-19", Text("killteam.armour_modified", modifier=f"{modifier:+}"))
    if to_save.shrugged_off:
        yield Step("KT-19", Text("killteam.light_ap_ignored"))
    if "invulnerable" in effects and "ignores_invulnerable" in effects:
        yield Step("KT-19", Text("killteam.no_invulnerable"))
    armour = Text("killteam.armour", save=save, ap=-to_save.ap) if save < 7 else Text("killteam.no_armour")
    if ap.dice and not rolled:
        yield Step("KT-4", Text("killteam.save_random", armour=Text("killteam.armour", save=save, ap=ap_data(ap))))
    elif test := to_save.harm.save:
        said = "killteam.save_invulnerable" if to_save.best < to_save.armour else "killteam.save_armour"
        yield Step("KT-4", Text(said, armour=armour, need=test.need))
        yield from _rerolls(effects, "saves")
    else:
        yield Step("KT-4", Text("killteam.save_none", armour=armour))


def explain_victim(model: Victim, flesh_wounds: int, dice: int | Text) -> Iterator[Step]:
    if model.ignoring:
        yield Step("KT-7", Text("killteam.ignores", model=model.name, need=model.ignoring.need))
    if model.ignoring_mortals and model.ignoring_mortals != model.ignoring:
        yield Step("KT-7", Text("killteam.ignores_mortals", model=model.name, need=model.ignoring_mortals.need))
    if model.intercepted_on:
        yield Step("KT-31", Text("killteam.intercepts", model=model.name, need=model.intercepted_on))
    if model.revives_on:
        yield Step("KT-31", Text("killteam.revives", model=model.name, need=model.revives_on))
    yield from explain_injury(model, flesh_wounds, 1 if model.one_die else dice)


def explain_injury(model: Victim, flesh_wounds: int, dice: int | Text) -> Iterator[Step]:
    if model.no_roll:
        yield Step("KT-31", Text("killteam.no_injury_roll", model=model.name))
        return
    if model.is_doomed(flesh_wounds):
        yield Step("KT-10", Text("killteam.fourth_flesh_wound", model=model.name))
        return
    dice = Text("killteam.dice", count=dice) if isinstance(dice, int) else dice
    if model.lowest_die:
        yield Step("KT-31", Text("killteam.injury_dice_lowest", model=model.name, dice=dice))
    else:
        yield Step("KT-8", Text("killteam.injury_dice", model=model.name, dice=dice))
    yield Step("KT-14", Text(f"killteam.who_rolls.{'owner' if model.own else 'attacker'}"))
    if flesh_wounds == MOST_FLESH_WOUNDS:
        yield Step("KT-16", Text("killteam.last_chance"))
        return
    need, modifiers = model.out_on(flesh_wounds), model.injury_modifiers(flesh_wounds)
    verdict = Text("killteam.out_on", need=need) if need in FACES else Text("killteam.never_out")
    yield Step("KT-9", Text("killteam.injury_need", modified=modified(modifiers), verdict=verdict))
    if model.reanimation:
        yield Step("KT-16", Text("killteam.reanimates"))


def explain_rerolls(rerolls: Rerolls) -> list[Step]:
    players = [Text(f"killteam.player.{player}") for player in sorted(rerolls)]
    return [Step("KT-15", Text("killteam.has_reroll", player=player)) for player in players]


def explain_abilities(applied: Collection[Ability], unsure: Collection[Ability]) -> Iterator[Step]:
    if tactics := [title(each) for each in applied if each.cost is not None]:
        yield Step("KT-29", Text("killteam.tactics_on", tactics=tactics))
    if MARKERLIGHTS in applied:
        yield Step("KT-30", Text("killteam.markerlights_on"))
    if names := [each.name for each in applied if each.cost is None and each is not MARKERLIGHTS]:
        yield Step("KT-31", Text("killteam.abilities_on", abilities=names))
    if unsure:
        yield Step("KT-31", Text("killteam.abilities_unsure", abilities=[each.name for each in unsure]))


def explain_unapplied(names: Sequence[str]) -> list[Step]:
    return [Step("KT-19", Text("killteam.unapplied", abilities=list(names)))] if names else []
