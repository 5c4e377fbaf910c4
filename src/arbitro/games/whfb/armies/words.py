"""What the names in army files mean, in English and Spanish. All are matched as `fold` gives them.

A name is known only whole: "Fear" is the rule, and "Fear Elves" is not.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from arbitro.inputs import fold

CHARACTER = re.compile(r"^(lords?|hero(es)?|(special )?characters?|heroe|comandante)$|personaje")
DETACHMENT = re.compile(r"detachment|destacamento|^bodyguards|^guardia personal|^free company$")
EXTRA = re.compile(r"adicional|additional|\bextra")
MOUNTS = re.compile(r"\bmounts?\b|montura")
CREW = re.compile(r"\bcrew|dotacion|tripula")
HANDLERS = re.compile(r"handler|packmaster|beastmaster|apprentice|cuidador|senor(es)? de las bestias")
CHARIOT = re.compile(r"chariot|wagon|coach|altar|\b[ck]arro|carruaje")
STEED = re.compile(
    r"^(?!.*(rider|boy|knight|jinete|caballero|kin\b|guard|crew|a caballo|\bon ))"
    r".*\b((war)?horse|steed|nightmare|boar|wolf|spider|cold one|horned one|pegasus|unicorn|rhinox|terradon|eagle"
    r"|warhawk|caballo|corcel|pesadilla|jabali|lobo|arana|gelido|pegaso)s?\b"
)
FOUR_LEGGED = re.compile(r"hound|wolves|centaur|centigor|horse\b|cold one$|caballeria")
GUN = re.compile(r"\b(cann?on|gun)\b")
SPIDER = re.compile(r"spider|arana")
SWARM = re.compile(r"swarm|snotling|spirit host|enjambre|hueste")
OGRE = re.compile(r"ogre|troll\b|kroxigor|minotaur|doombull|tyrant|bruiser|butcher|slaughtermaster|\bogro|monstruosa")
# Infantry on 25 mm bases.
BROAD = re.compile(
    r"\bor[ck]|saur|temple guard|chaos|caos|marauder|\bgors?\b|bestigor|beastm|daemon|\bdemonio|dryad|driad"
)

Meaning = Mapping[str, object]

# `plate` is one better than heavy armour.
_EQUIPMENT: dict[str, Meaning] = {
    r"hand ?weapons?|armas? de mano": {"weapon": "hand"},
    r"(additional|extra|two|2) hand ?weapons?|armas? de mano adicional(es)?|dos armas( de mano)?": {
        "weapon": "two_hands"
    },
    r"halberds?|alabardas?": {"weapon": "halberd"},
    r"great (weapon|axe|sword)s?|(two|double).handed (weapon|axe|sword)s?|armas? a dos manos": {"weapon": "great"},
    r"flails?|mayal(es)?": {"weapon": "flail"},
    r"morning ?stars?|mangual(es)?": {"weapon": "morning_star"},
    r"lances?|lanzas? de caballeria": {"weapon": "lance"},
    r"(cavalry )?spears?( infantry| mounted)?|lanzas?": {"weapon": "spear"},
    r"pistols?|pistolas?": {"weapon": "pistol", "missile": "pistol"},
    r"short ?bows?|arcos? cortos?": {"missile": "short_bow"},
    r"bows?|arcos?": {"missile": "bow"},
    r"long ?bows?|arcos? largos?": {"missile": "long_bow"},
    r"cross ?bows?|ballestas?": {"missile": "crossbow"},
    r"(empire )?handguns?|arcabu(z|ces)": {"missile": "handgun"},
    r"slings?|hondas?": {"missile": "sling"},
    r"javelins?|jabalinas?": {"missile": "javelin"},
    r"throwing axes?|hachas? arrojadizas?": {"missile": "throwing_axe"},
    r"shields?|escudos?": {"shield": True},
    r"(ithilmar )?barding|barda( de ithilmar)?": {"barding": True},
    r"light armou?r|armadura ligera": {"armour": "light"},
    r"heavy armou?r|armadura pesada": {"armour": "heavy"},
    r"(full plate|gromril|chaos) armou?r|full plate|armadura (de placas|de gromril|del caos)": {
        "armour": "heavy",
        "plate": True,
    },
}
# Ordinary equipment with something more, which is named as not applied.
_IN_PART: dict[str, Meaning] = {
    r"choppas?|rebanadoras?|ogre clubs?": {"weapon": "hand"},
    r"brace of pistols|par de pistolas|ristra de pistolas": {"weapon": "pistol", "missile": "pistol"},
    r"dwarf hand?guns?|arcabuz (imperial|enano)": {"missile": "handgun"},
    r"poisoned short ?bows?": {"missile": "short_bow"},
    r"dragon armou?r|armadura de dragon": {"armour": "heavy"},
    # Only knights who may form the lance ride it, and their files give that rule to no unit.
    r"pure(breed|bred) warhorses?": {"knightly": True},
    r"undead constructs?": {"undead": True},
    r"(undead|no muertos?) \(regiments of renown\)|no muertos": {"undead": True},
}
_RULES: dict[str, Meaning] = {
    r"(causes? )?fear|(causan? )?miedo": {"fear": True},
    r"(causes? |causan? )?terror": {"terror": True},
    r"hatred|odio( a todas las miniaturas)?": {"hatred": True},
    r"frenzy(: .*)?|frenzied|furia asesina": {"frenzy": True},
    r"stubborn|tozud(ez|os?)": {"stubborn": True},
    r"unbreakable( \(snotling\))?|inmunes? a (la )?desmoralizacion": {"unbreakable": True},
    r"immune to psych?ology|inmunes? a (la )?psicologia": {"immune_to_psychology": True},
    r"undead|no muerto": {"undead": True},
    r"cold.blooded|sangre fria": {"cold_blooded": True},
    r"stupid(ity)?|estupidez": {"stupidity": True},
    r"poison(ed)?( attacks)?|ataques envenenados": {"poison": True},
    r"ataques envenenados \(solo la arana\)": {"mount_poison": True},
    r"killing blow|golpe letal": {"killing_blow": True},
    r"regenerat(e|ion)|regeneracion": {"regeneration": True},
    r"(always )?strikes? first|siempre ataca primero|ataca en primer lugar": {"always_first": True},
    r"flaming attacks|ataques flamigeros": {"flaming": True},
    r"skirmish(ers?)?|hostigadores": {"skirmishers": True},
    r"fast cavalry|caballeria rapida": {"fast_cavalry": True},
    r"lance formation|formacion en lanza": {"lance": True},
    r"large target|objetivo grande": {"large_target": True},
    r"scythe[ds]( wh?eels)?|cuchillas( en las ruedas)?": {"scythes": True},
    r"impactos por carga (1d6\+1|1\+1d6)": {"scythes": True, "impact": True},
    r"impactos por carga 1d6": {"impact": True},
    r"relentless|avance imparable": {"marches_near_enemies": True},
    r"thick.skinned|pellejo duro": {"thick_skinned": True},
    r"war ?paint|pinturas? de guerra": {"ward": 6},
    r"general( no muerto)?": {"general": True},
    r"battle standard bearer|portaestandarte de batalla( no muerto)?": {"bears_battle_standard": True},
}
_WITH_A_NUMBER = {
    r"(?:scaly skin|piel escamosa) \(?([2-6])\+\)?": "skin",
    r"(?:armou?r save|armadura) ([1-6])\+": "save",
    r"(?:ward save|(?:tirada de )?salvacion especial) \(?([2-6])\+\)?": "ward",
    r"unit strength ([1-9]\d?)": "unit_strength",
}
# They restate a weapon's own rules, or say how an army is chosen.
_NOTHING_NEW = re.compile(
    r"requires two hands|strikes last|move.or.fire|thrown weapons?|mount|(bretonnian )?warhorse"
    r"|.*\(flavour\)|magic banner|estandarte (magico|de batalla)|first among equals|primeros entre iguales|the general"
    r"|inclusion|regimientos de renombre|ley del? .*|honores|monstruo arcano|unidad (especial|singular) y personaje"
    r"|destacamentos: (creando el ejercito|despliegue)|extra (special|rare|hero) choice|display .*"
    r"|big .uns|not replace lance|weapons and armour|on foot|additional \w+ choice|ocupa .*|cuenta como dos .*"
)
_ROLES = {
    "standard": r"(^|\()(blind )?(standard( bearer)?|banner bearer|sb|portaestandarte)($|\))|inclu.*portaestandarte",
    "musician": r"(^|\()(musician|musico)($|\))|inclu.*musico",
    "champion": r"(^|[( ])(champion|campeon)($|\))",
    "leader": r"\(lider\)",
    # The rank and file, whose name says that the command group is among them.
    "with": r"\(inclu",
}


@lru_cache(maxsize=4096)
def meaning(name: str) -> tuple[Meaning, ...] | None:
    """The fields that a name stands for; None if it is not known. Those known only `in_part` say so."""
    name = fold(name).strip(" .:*")
    if _NOTHING_NEW.fullmatch(name):
        return ()
    for pattern, field in _WITH_A_NUMBER.items():
        if found := re.fullmatch(pattern, name):
            return ({field: int(found[1])},)
    if known := _look_up(name, _RULES) or _equipment(name):
        return (known,)
    if aside := re.fullmatch(r"(.*?) ?\((?:cuenta como |counts as (?:an? )?)?(.*)\)", name):
        known = _equipment(aside[1]) or _equipment(aside[2])
        return (known,) if known else None
    pieces = [_equipment(each) for each in re.split(r", | and | & | y ", name)]
    return tuple(filter(None, pieces)) if all(pieces) else None


def _equipment(name: str) -> Meaning | None:
    in_part = _look_up(name, _IN_PART)
    return {**in_part, "in_part": True} if in_part else _look_up(name, _EQUIPMENT)


def _look_up(name: str, table: Mapping[str, Meaning]) -> Meaning | None:
    return next((fields for pattern, fields in table.items() if re.fullmatch(pattern, name)), None)


def number_in(name: str) -> int | None:
    """One entry or profile may stand for several models, as in "3 Crew" and "Wolf (x3)"."""
    said = re.search(r"^([2-9]) | \(?x([2-9])\)?$", fold(name))
    return int(said[1] or said[2]) if said else None


def roles(name: str) -> set[str]:
    """The places in a command group that an entry's name speaks of."""
    return {role for role, pattern in _ROLES.items() if re.search(pattern, fold(name))}
