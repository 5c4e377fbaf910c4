"""A small faction with all that a team is picked from: roles, specialisms, groups of options and sub-factions."""

import base64

from tests.armies.writing import ability, catalogue, entry, game_system, link, node, required, rule, stats, weapon


def cost(points):
    return node("cost", name="pts", typeId="points", value=f"{points}.0")


def category(name):
    return link(name, tag="categoryLink")


def group(name, *parts, least=1, most=1, default=""):
    limits = required(least), required(most, "max")
    return node("selectionEntryGroup", *limits, *parts, id=f"id-{name}", name=name, defaultSelectionEntryId=default)


def when(child, field, value, kind="set", type="atLeast", count=1):
    condition = node("condition", type=type, value=count, scope="parent", childId=f"id-{child}")
    return node("modifier", condition, type=kind, field=field, value=value)


def datasheet(name, most):
    profile = stats(name)
    profile.find("characteristics").append(cell := node("characteristic", name="Max"))
    cell.text = most
    return profile


def specialism(name, first, *parts):
    level_1 = entry(f"Level 1: {first.get('name')}", first, category("Level 1"), required(), required(1, "max"))
    return entry(name, level_1, *parts, shared=True)


KEEN = ability("Keen Eye", "Add 1 to hit rolls for this model.")
SECOND = group("Level 2", category("Level 2"), entry("Patient", cost(4)), entry("Quick", cost(4)), least=0)
CATEGORIES = ("Level 1", "Level 2", "Infantry", "Fly", "Leader", "Faction: Frost Guard")
SYSTEM = game_system(
    *(node("categoryEntry", id=f"id-{name}", name=name) for name in CATEGORIES),
    specialism("Sniper", KEEN, SECOND),
    specialism("Medic", ability("Calm", "-")),
    entry("Leader", id="id-Leading", shared=True),
)

ONE_A_TEAM = node("constraint", type="max", value="1.0", scope="force", field="selections", id="flags")
GUN = group(
    "Gun",
    entry("Rifle", weapon("Rifle"), entry("Bayonet", weapon("Bayonet", "Melee|Melee|User|-1|1"), cost(1))),
    entry("Cannon", weapon("Cannon", '36"|Heavy 2|7|-2|2'), cost(5), when("Level 2", "points", 2, "increment")),
    default="id-Rifle",
)
TROOPER = entry(
    "Trooper",
    datasheet("Trooper", "-"),
    cost(10),
    category("Infantry"),
    category("Faction: Frost Guard"),
    GUN,
    entry("Knife", weapon("Knife", "Melee|Melee|User|0|1"), cost(1), required(2, "max")),
    entry("Jet pack", cost(6), category("Fly"), required(1, "max"), when("Cannon", "hidden", "true")),
    entry("Flag", cost(3), required(1, "max"), ONE_A_TEAM),
    group("Clan", entry("*No Clan*"), entry("Ice Clan"), entry("Ash Clan"), default="id-*No Clan*"),
    type="model",
    shared=True,
)
HOUND = entry("Hound", datasheet("Hound", "2"), cost(6), group("Collar", entry("Iron"), entry("Gold")), type="model")
LEADING = node("entryLink", required(), id="link-Leading", name="Leader", targetId="id-Leading")
CATALOGUE = catalogue(
    "Frost Guard",
    TROOPER,
    HOUND,
    link("Trooper"),
    link("Trooper", group("Specialism", link("Sniper"), link("Medic"))),
    link("Trooper", category("Leader"), LEADING),
    rule("Rime (Ice)", "Models in your kill team have a 6+ invulnerable save."),
    rule("Cinders (Ash)", "Add 1 to hit rolls for models in your kill team."),
)
FILES = {"frost.cat": CATALOGUE, "system.gst": SYSTEM}


def sent(files=FILES):
    return [{"name": name, "content": base64.b64encode(content).decode()} for name, content in files.items()]
