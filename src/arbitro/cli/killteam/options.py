"""The options that several Kill Team commands share, in groups, and the fields that they stand for."""

from typing import Annotated

from arbitro.cli.common.options import Commands, Data, Given

app = Commands("cli-killteam")

Target = Annotated[str, app.option("target", "TARGET")]
WEAPONS = app.lists(weapon="WEAPON") | app.switches("melee")
PROFILE = app.values(skill="4+") | app.values("strength", "attacks")
ATTACKER = app.values("flesh_wounds") | app.switches("broken", "reroll")
VICTIM = app.values("wounds_left", "target_flesh_wounds") | app.switches("target_reroll")
TARGET = VICTIM | app.values("drones")
SITUATION = app.switches("long_range", "obscured", "near_cover", "cover", "moved", "advanced", "overwatch")
SITUATION |= app.switches("intervening_terrain") | app.values("hit_modifier", "distance", "markerlights")
SITUATION |= app.switches("charged", "was_charged", "readied", "fell_back") | app.lists(using="NAME")
OWN_ABILITIES = Commands("cli-teams").lists(ability="FILE", target_ability="FILE")


def attacker_of(given: Given) -> Data:
    return given.among(PROFILE | ATTACKER)


def target_of(given: Given) -> Data:
    return given.among(TARGET, "target_")


def situation_of(given: Given) -> Data:
    return with_cover(given.among(SITUATION))


def with_cover(situation: Data) -> Data:
    """`cover` stands for both of its halves."""
    cover = situation.pop("cover", None)
    return situation if cover is None else situation | {"obscured": cover, "near_cover": cover}
