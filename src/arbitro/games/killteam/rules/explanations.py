"""What each roll of an attack needs and why, in words."""

from collections.abc import Iterator, Sequence

from arbitro.core import Step, Text
from arbitro.games.killteam.rules.dice import FACES, Rerolls
from arbitro.games.killteam.rules.shots import Aimed, Modifiers, ToHit, Victim
from arbitro.games.killteam.state.characteristics import ap_data
from arbitro.games.killteam.state.effects import Trigger
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS


def _signed(modifiers: Modifiers) -> list[Text]:
    """Modifiers with their causes, such as `-1 (cover)`."""
    return [Text(f"killteam.modifier.{cause}", value=f"{value:+}") for value, cause in modifiers if value]


def modified(modifiers: Modifiers) -> Text:
    causes = _signed(modifiers)
    return Text("killteam.modified", modifiers=causes) if causes else Text("killteam.unmodified")


def _when(trigger: Trigger) -> Text:
    return Text("killteam.on_unmodified" if trigger.unmodified else "killteam.on_modified", on=trigger.on)


def explain_shot(aimed: Aimed, *, rolled: bool = True) -> Iterator[Step]:
    """`rolled` is false while a random Strength or AP is not known."""
    shot = aimed.shot
    yield from _hitting(aimed.to_hit)
    yield from _wounding(aimed, rolled)
    if shot.mortals:
        yield Step("KT-6", Text(f"killteam-rules.KT-6.order.{shot.order}"))
    if shot.shield:
        yield Step("KT-17", Text(f"killteam-rules.KT-17.shield.{shot.shield}"))
    yield from _saving(aimed, rolled)
    yield Step("KT-5", Text("killteam.does_damage", damage=str(shot.harm.damage)))
    if shot.harm.best_of_two:
        yield Step("KT-19", Text("killteam.has_best_of_two"))


def _hitting(to_hit: ToHit) -> Iterator[Step]:
    if not to_hit.test:
        yield Step("KT-19", Text("killteam.has_auto_hit"))
        return
    if to_hit.skill is None:
        yield Step("KT-2", Text("killteam.overwatch"))
    elif causes := _signed(to_hit.modifiers):
        yield Step("KT-2", Text("killteam.hit_modified", skill=to_hit.skill, modifiers=causes, need=to_hit.need))
    else:
        yield Step("KT-2", Text("killteam.hit_plain", need=to_hit.need))
    ability = to_hit.abilities.value
    if rerolls := ability("reroll"):
        yield Step("KT-19", Text(f"killteam.rerolls_hits.{rerolls}"))
    if extra := ability("extra_hits"):
        yield Step("KT-19", Text("killteam.has_extra_hits", when=_when(extra), count=extra.count))
    if auto_wound := ability("auto_wound"):
        yield Step("KT-19", Text("killteam.has_auto_wound", when=_when(auto_wound)))
    if overheats := ability("overheats"):
        yield Step("KT-19", Text(f"killteam.overheats.{overheats}"))


def _wounding(aimed: Aimed, rolled: bool) -> Iterator[Step]:
    to_wound, target, own = aimed.to_wound, aimed.matchup.target, aimed.matchup.weapon.strength.plus
    ability, need = to_wound.abilities.value, to_wound.unmodified
    if ability("wounds_on"):
        yield Step("KT-19", Text("killteam.wound_fixed", need=need))
    elif own.dice and not rolled:
        yield Step("KT-3", Text("killteam.wound_random", strength=str(own), toughness=target.toughness))
    else:
        strength, toughness = to_wound.strength, to_wound.toughness
        yield Step("KT-3", Text("killteam.wound_plain", strength=strength, toughness=toughness, need=need))
    if to_wound.modifier:
        yield Step("KT-3", Text("killteam.wound_modified", modifier=f"{to_wound.modifier:+}"))
    if rerolls := ability("reroll"):
        yield Step("KT-19", Text(f"killteam.rerolls_wounds.{rerolls}"))
    if mortals := ability("mortals"):
        said = "killteam.has_mortals_instead" if mortals.instead else "killteam.has_mortals"
        yield Step("KT-6", Text(said, when=_when(mortals), count=mortals.count.to_data()))
    if critical := ability("critical"):
        gains = [Text("killteam.ap", ap=ap_data(critical.ap))] if critical.ap else []
        gains += [Text("killteam.damage", damage=str(critical.damage))] if critical.damage else []
        yield Step("KT-19", Text("killteam.has_critical", when=_when(critical), gains=gains))
    if ability("against_weaker"):
        said = "killteam.against_weaker" if target.strength else "killteam.against_weaker_unknown"
        yield Step("KT-19", Text(said, strength=target.strength, toughness=target.toughness))


def _saving(aimed: Aimed, rolled: bool) -> Iterator[Step]:
    to_save, save, ap = aimed.to_save, aimed.matchup.target.save, aimed.matchup.weapon.ap
    if to_save.dust:
        yield Step("KT-19", Text("killteam.dust"))
    if modifier := to_save.abilities.total("modifier"):
        yield Step("KT-19", Text("killteam.armour_modified", modifier=f"{modifier:+}"))
    if to_save.shrugged_off:
        yield Step("KT-19", Text("killteam.light_ap_ignored"))
    if "invulnerable" in to_save.abilities and "ignores_invulnerable" in to_save.abilities:
        yield Step("KT-19", Text("killteam.no_invulnerable"))
    armour = Text("killteam.armour", save=save, ap=-to_save.ap) if save < 7 else Text("killteam.no_armour")
    if ap.dice and not rolled:
        yield Step("KT-4", Text("killteam.save_random", armour=Text("killteam.armour", save=save, ap=ap_data(ap))))
    elif test := to_save.harm.save:
        said = "killteam.save_invulnerable" if to_save.best < to_save.armour else "killteam.save_armour"
        yield Step("KT-4", Text(said, armour=armour, need=test.need))
    else:
        yield Step("KT-4", Text("killteam.save_none", armour=armour))


def explain_victim(model: Victim, flesh_wounds: int, dice: int | Text) -> Iterator[Step]:
    if model.ignoring:
        yield Step("KT-7", Text("killteam.ignores", model=model.name, need=model.ignoring[1]))
    yield from explain_injury(model, flesh_wounds, dice)


def explain_injury(model: Victim, flesh_wounds: int, dice: int | Text) -> Iterator[Step]:
    if model.is_doomed(flesh_wounds):
        yield Step("KT-10", Text("killteam.fourth_flesh_wound", model=model.name))
        return
    dice = Text("killteam.dice", count=dice) if isinstance(dice, int) else dice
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


def explain_unapplied(names: Sequence[str]) -> list[Step]:
    return [Step("KT-19", Text("killteam.unapplied", abilities=list(names)))] if names else []
