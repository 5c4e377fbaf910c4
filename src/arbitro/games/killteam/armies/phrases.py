"""The phrases that say whom an ability is about and when it holds, written over plain sentences.

In them BEARER is the model with the ability, WEAPON the weapon with it, and ITSELF the ability's or weapon's own name.
"""

from typing import NamedTuple


class Phrase(NamedTuple):
    """`pattern` is tried only on a sentence that has all its `cues`, so most are never compiled. Groups are values."""

    means: str
    cues: str
    pattern: str


_SIX = r"(?:each time you (?:make|roll) |if you (?:make|roll) |for each |each |any |all |on )?(?:an? )?"

# Who is meant. Each is replaced by its meaning, in this order.
SUBJECTS = (
    Phrase("WEAPON", "firing", r"^a model firing (?:this weapon|an? [\w -]{1,40}?)(?= does not)"),
    Phrase("", "ITSELF", r"^if this model is (?:armed|equipped) with an? ITSELF(?= (?:it|add) )"),
    Phrase(
        "BEARER",
        "with",
        r"(?:a model|models) (?:armed |equipped )?(?:with )+(?:an? )?(?:ITSELF|this ability|this weapon)",
    ),
    Phrase("BEARER", "kill team", r"(?:a model|(?:all )?models) (?:in|from) your kill team"),
    Phrase("BEARER", "model", r"this models?|these models"),
    Phrase("BEARER", "bearer", r"the bearer"),
    Phrase("WEAPON", "weapon", r"this weapon(?: profile)?"),
    Phrase("WEAPON", "the weapon", r"^the weapon|(?<=\d to )the weapon|(?<=all of )the weapon"),
)

# When it happens.
CONDITIONS = (
    Phrase("defence", "target", r"(?:that|which) targets? BEARER"),
    Phrase("enemy", "makes a hit", r"when (?:an opponent|an enemy play(?:er)?|a model) makes a hit roll"),
    Phrase("enemy", "opponent", r"your opponents? must"),
    Phrase(
        "obscured",
        "obscured",
        r"(?:and|if) (?:BEARER|that model) is obscured|(?:when targeting|against) (?:a model|targets|a target) "
        r"(?:that|which) (?:is|are) obscured",
    ),
    Phrase(
        "melee",
        "",
        r"(?:against attacks made )?(?:in|during) the fight phase|(?:1 of BEARER )?melee weapons?|close combat",
    ),
    Phrase("shooting", "", r"(?:in|during) the shooting phase"),
    Phrase("ranged", "", r"shooting(?= attack)|ranged(?: weapons?|(?= attack))"),
    Phrase("grenade", "grenade", r"grenade weapons BEARER uses"),
    Phrase("auto_hit", "automatically", r"a weapon that hits automatically"),
    Phrase(
        "half_range",
        "half range",
        r"(?:if (?:the )?target is|hits a target that is|against a (?:unit|model|target) that is) within half "
        r"range(?: of WEAPON)?",
    ),
    Phrase("half_range", "long range", r"targets an enemy model that is within range and not at long range"),
    Phrase(
        "stationary",
        "stationary",
        r"if (?:they|it|BEARER) remained stationary \w+ the (?:previous |preceding )?movement phase",
    ),
    Phrase("armour", "or better", r"if the target has a save (?:characteristic )?of (\d)\+ or better"),
    Phrase("hit_6", "hit roll", rf"{_SIX}(unmodified )?hit rolls? of (6|\d(?=\+))\+?"),
    Phrase("wound_6", "wound roll", rf"{_SIX}(unmodified )?wound rolls? of (6|\d(?=\+))\+?"),
    Phrase("wound_6", "6+", r"if the ()wound roll for the attack is (6)\+"),
    Phrase("pair", "if ,ITSELF", r"if (?:a model is armed with 2|BEARER has (?:2|more than 1 pair of)) ITSELF"),
    Phrase("without", "unless", r"unless it is also (?:armed|equipped) with an? ([a-z ]{1,40})$"),
    Phrase("", " by ", r"by \d$"),
    Phrase("", "fights", r"(?:each time|when) (?:it|BEARER) fights"),
    Phrase("", "resolved", r"(?:that hit is|its attacks are|that attack is) resolved"),
    Phrase("", "with WEAPON", r"when (?:a model attacks|resolving an attack made) with WEAPON"),
)

# Words that change no meaning. Any other word left in a sentence means that it is not understood.
_FILLER = """
    BEARER WEAPON a all an and any attack attacking attacks by can characteristic each for furthermore has have if
    in it its made make makes making may must of that the they time to used when with you
"""
FILLER = frozenset(_FILLER.split())

# Sentences that speak of attacks but change nothing in the odds of one against its target.
ASIDES = (
    r"^when attacking with WEAPON choose 1 (?:or (?:both|more) )?of (?:the|its) profiles(?: \w+)?$",
    r"^WEAPON can be used as a ranged weapon and a melee weapon$",
    r"^when making (?:shooting|close combat) attacks [a-zA-Z ]{0,130}use the (?:ranged|melee) profile$",
    r"^(?:WEAPON|each ITSELF|you) can only (?:be used|be fired|use WEAPON) once per battle$",
    r'^WEAPON can be fired within 1" of an enemy model(?: and can target enemy models within 1" of friendly models)?$',
    r"^if BEARER is taken out of action in the fight phase [a-z ]{0,60}immediately fight [a-z ]{0,130}$",
    r"^WEAPON can (?:be fired at|target) models that are not visible to BEARER$",
    r"^(?:BEARER|it) never suffers falling damage(?: and never falls on another model)?$",
    # What happens to other models, or later on.
    r"^(?:each time|if) an? (?:\w+ )?model is (?:slain|taken out of action) by an attack made (?:with|by) WEAPON "
    r'roll a d6 for each (?:enemy )?model within \d" of that model on a (?:roll of )?\d\+ [a-z ]{0,30}suffers a '
    r"mortal wound$",
    r'^if WEAPON inflicts any damage [a-z ]{0,80}within \d" of that model cannot make shooting attacks$',
    r"^if a model is hit by [\w ]{1,40} subtract 1 from its leadership [a-z ]{0,50}$",
)

# A sentence with any of these could change the odds.
BEARING = (
    r"\b(?:hits?|wounds?|wounded|saves?|saving|damage|ap|armou?r|penetration|strength|toughness|attacks?|shots?|injury"
    r"|obscured|cover|skill|invulnerable|mortal|twice|again|second time|canticles?|orders?|ammunition|bonus(?:es)?"
    r"|heavy weapons?|assault weapons?|weapons?.*stationary|fired|long range|type|page|benefit(?! from "
    r"a)|slain|destroyed|ws|bs|sv)\b|\b(?:shoot|fire|treat|used)\b.*\badvanced\b"
    r"|^(?!.*\b(?:nerve|leadership|move|movement|range|charge)\b).*\b(?:penalt|characteristic|modifier)"
)
# An ability is classed as having no bearing only if it lacks those, and is plainly about one of these.
ELSEWHERE = (
    r"\b(?:nerve|leadership|charges?|charged|advances?|move|movement|piles|psychic|psybolt|deny|command "
    r"points?|tactics?"
    r"|specialists?|specialism|experience|set up|deployment|casualty|mission|climbs?|fall(?:ing)? |fell|drawn "
    r"from|react"
    r"|overwatch|range|readied|objective|terrain|scouting|broken|be shaken|longer shaken|hammer of wrath|after "
    r"each battle"
    r"|cult ambush|grenade weapon)"
)
# A sentence that limits or replaces what another says.
QUALIFIER = (
    r"(?<!with )\b(?:this|that) (?:ability|bonus|benefit|effect|(?:invulnerable )?save|rule)\b"
    r"|^(?:however|otherwise|but|this (?:only|does|is|applies)|only)\b|^choose 1|\b(?:following|table|only$)"
)
# An ability that reaches other models: its bearer's friends, or enemies near it, and so the attacks on those friends.
AURA = (
    r"\bfriendly\b|\b(?:another|other) (?:\w+ ){0,3}model (?:within|that is within|from)"
    r"|(?:models?|members) (?:in|from|form|of) your kill team"
    r'|(?:enemy models|their kill team) (?!are set)[\w ]{0,50}within \d+" of|psyker enemy models'
)
# An ability that speaks of other models only as a condition for its own bearer, or to count them.
NO_AURA = (
    r'(?:this model|it) is within \d+" of (?:an?|any) |if a friendly [\w ]{0,50} is within \d+" of it\b'
    r"|is not treated as|friendly \w+ is taken out|d6 for each model"
)
