"""The phrases that say whom an ability is about, what it does and when it holds, written over plain sentences.

In them BEARER is the model with the ability, WEAPON the weapon with it, and ITSELF the ability's or weapon's own name.
"""

from typing import NamedTuple


class Phrase(NamedTuple):
    """`pattern` is tried only on a sentence that has all its `cues`, so most are never compiled. Groups are values."""

    means: str
    cues: str
    pattern: str


_AMOUNT = r"(\d?d[36](?:\+\d)?|\d)"
_HIT_ROLLS = r"(?:(?:all|any|the|its|their|BEARER) )*hit rolls?"
_PENALTY = r"(?:(?:does|do) not suffer|ignores?) (?:the |any )?(?:-1 )?penalt(?:y|ies)"
_OBSCURED = r"(?:for|due to) (?:the|its|their) target(?: model| of their attacks)? being obscured"
_MORTALS = (
    rf"(?:(?:the )?target(?: model)? suffers|inflicts?|causes?) (a|{_AMOUNT[1:-1]}) mortal wounds?(?: on the target)?"
)
_NORMAL = r"(?:any other|the normal|its normal|normal) damage"
_AFTER_SHOTS = r"(?: (?:after|once) all (?:of )?WEAPON shots have been resolved)?"
_AP = r"(?:ap|armour penetration)(?: characteristics?)?"
_SLAIN = r"BEARER (?:of WEAPON )?is (?:slain|taken out of action)"
_MOVED = (
    r"(?:moving and (?:firing|shooting) heavy weapons|shooting (?:with )?(?:a )?heavy weapons? (?:after "
    r"moving|during a battle round in which they moved)(?: in the \w+ movement phase)?)"
)
_ADVANCED = (
    r"(?:advancing and (?:firing|shooting) assault weapons|shooting (?:an )?assault weapons? (?:after "
    r"advancing|during a battle round in which they advanced))"
)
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

# What happens. A sentence has one of these, or several that each set a characteristic.
EFFECTS = (
    # Whole rules with several parts.
    Phrase(
        "supercharge",
        "supercharged",
        rf"^WEAPON can be supercharged .{{0,60}}increase the strength and damage of the weapon by (\d) on any "
        rf"unmodified hit rolls? of 1 (?:when firing supercharged? )?{_SLAIN}{_AFTER_SHOTS}$",
    ),
    Phrase(
        "reanimation",
        "restored",
        r"^when an injury roll is made for BEARER on an unmodified (?:roll of )?6 "
        r"(?:(?!unless|if|only)[a-z ]){0,90}restored to 1 wound(?: remaining)? (?:with|and) no flesh wounds$",
    ),
    Phrase(
        "drone",
        "intercept",
        r'^when a friendly [a-z ]{0,50}model within 3" of BEARER [a-z ]{0,90}attack[a-z ]{0,40} BEARER can '
        r"intercept [a-z ]{0,80}BEARER suffers (?:1|a) mortal wound$",
    ),
    Phrase(
        "all_is_dust",
        "add 1,sav,damage",
        r"add 1 to sav(?:es|ing throws) (?:made )?for BEARER (?:if|when|against) (?:the |an )?attacks? "
        r"(?:has|with) (?:a )?damage (?:characteristic )?(?:of )?1",
    ),
    Phrase(
        "ignore_wounds",
        "a wound,on a",
        r"(?:roll (?:a|1) d6 )?(?:each time|whenever) BEARER (?:would lose|loses|suffers) a wound(?: roll "
        r"(?:a|1) d6)? on a (?:roll of )?(6|\d(?=\+))\+? (?:the damage is ignored and )?(?:(?:that|the) "
        r"(?:wound|would) is (?:not lost|ignored)|(?:the model|it|BEARER) does not lose (?:that|a|the) wound)",
    ),
    Phrase(
        "stacks",
        "similar",
        r"^if a model already has (?:an ability with )?a similar (?:ability|effect) [a-z ]{0,50}reroll 1s "
        r"[a-z ]{0,30}$",
    ),
    Phrase(
        "attacks",
        "result is",
        r"^roll a (d[36]) (?:when attacking )?when BEARER is (?:selected|chosen) to (?:attack|fight)(?: in the "
        r"fight phase)? the result is the attacks characteristic of BEARER(?: until the end of the phase)?$",
    ),
    Phrase(
        "shots_are_attacks",
        "number of shots",
        r"(?:when a model fires WEAPON it makes|WEAPON fires) a number of shots equal to (?:its|BEARER) attacks",
    ),
    Phrase(
        "both",
        "both,subtract",
        r"^if you (?:choose|use) both subtract (\d) from all hit rolls (?:made )?(?:for|with) WEAPON$",
    ),
    Phrase("harmless", "any damage", r"^WEAPON (?:does not inflict any|inflicts no) damage$"),
    Phrase(
        "written",
        "WEAPON,roll ",
        r"^roll to determine the strength of WEAPON(?: after selecting its targets?)?$|^before firing WEAPON "
        r"roll once (?:to determine|for) the strength of all its shots$|^each time WEAPON is fired roll a d[36] "
        r"(?:to determine|for) its ap(?: for those attacks)?$",
    ),
    Phrase(
        "stationary_only",
        "cannot be fired",
        r"^WEAPON cannot be fired if (?:the firing model|BEARER) moved(?: (?:during|in) the movement phase)?$",
    ),
    Phrase(
        "web",
        "toughness,whichever",
        r"^when making a shooting attack with (?:a web weapon|WEAPON) [a-z ]{0,30}strength or toughness "
        r"(?:characteristic )?of the target [a-z ]{0,20}wound roll whichever is lowe(?:st|r)$",
    ),
    Phrase("mount", "mount", r"^after (?:a model|BEARER) on this mount [a-z ]{0,40}you can attack with its mount$"),
    Phrase("mount", "choose to use", r"^when BEARER fights you can choose to use WEAPON$"),
    Phrase("written", "included", r"^add \d to BEARER \w+ characteristic already included in (?:the |its )?profile$"),
    Phrase(
        "ignores_light_ap",
        "of -1",
        rf"^ignore {_AP} of -1 for attacks that target BEARER$|^when making saving throws for BEARER treat enemy "
        rf"attacks with an {_AP} of -1 as having an {_AP} of 0$",
    ),
    # The hit roll.
    Phrase(
        "overheats:out_of_action",
        "unmodified,of 1",
        rf"(?:on an|on any|if you make 1 or more) unmodified (?:hit )?rolls? of 1 {_SLAIN}{_AFTER_SHOTS}",
    ),
    Phrase(
        "overheats:mortal_wound",
        "1 or more",
        rf"if you (?:make|roll) 1 or more unmodified hit rolls of 1 BEARER suffers (?:a|1) mortal wound{_AFTER_SHOTS}",
    ),
    Phrase(
        "overheats_each",
        "unmodified,of 1",
        rf"on an unmodified hit roll of 1 BEARER suffers (?:a|1) mortal wound{_AFTER_SHOTS}",
    ),
    Phrase("auto_hit", "automatically", r"automatically hits(?: (?:its|the) targets?)?|(?<=WEAPON )hits automatically"),
    Phrase("rerolls_of_1", "hit and wound", r"reroll (?:unmodified )?hit and wound rolls of 1"),
    Phrase("reroll_hits:ones", "reroll,hit rolls", r"reroll (?:all |any |unmodified )?hit rolls (?:of|for) 1"),
    Phrase("reroll_hits:failed", "reroll,failed hit", r"reroll (?:all |any )?failed hit rolls"),
    Phrase("reroll_wounds:ones", "reroll,wound", r"reroll (?:all |any |unmodified )?wounds? rolls (?:of|for) 1"),
    Phrase("reroll_wounds:failed", "reroll,wound", r"reroll (?:(?:all |any )?failed wound rolls|the wound roll)"),
    Phrase("hit_modifier", "add ,hit roll", rf"add (?:an additional )?(\d) to {_HIT_ROLLS}"),
    Phrase("-hit_modifier", "subtract,hit roll", rf"subtract (\d) from {_HIT_ROLLS}"),
    Phrase("-hit_modifier", "modifier", r"that hit roll suffers and? additional -(\d) modifier"),
    Phrase(
        "hits", "hits", r"(?:scores|causes|inflicts) (\d) hits(?: on the target)?(?: (?:rather than|instead of) 1)?"
    ),
    Phrase("extra_hits", "additional hit", r"(?:scores|causes|inflicts) (\d) additional hits?(?! roll)"),
    Phrase(
        "auto_wound",
        "automatically",
        r"automatically (?:results in a wound|wounds(?: the target)?)(?: do not make a wound roll(?: for that "
        r"attack)?)?",
    ),
    Phrase(
        "hit_rolls",
        "make ,hit rolls,each",
        r"make (d[36]|\d) hit rolls (?:for each attack|each time you attack)(?: made)? with WEAPON(?: instead of 1)?",
    ),
    Phrase(
        "ignores_long_range",
        "penalt,long range",
        rf"{_PENALTY}(?: to hit| to {_HIT_ROLLS})? for (?:the target being|firing|their attacks that target enemy "
        r"models) (?:at )?long range",
    ),
    Phrase(
        "ignores_terrain",
        "penalt,terrain",
        rf"{_PENALTY} to {_HIT_ROLLS} {_OBSCURED} or (?:because of|for) intervening terrain",
    ),
    Phrase(
        "ignores_both",
        "penalt,injury",
        rf"{_PENALTY} to (?:their |its )?hit (?:rolls )?(?:and|or) injury rolls {_OBSCURED}",
    ),
    Phrase(
        "ignores_cover",
        "penalt,injury",
        rf'{_PENALTY} to injury rolls {_OBSCURED}(?: and within 1" of [a-z ]{{0,60}}between the 2 models)?',
    ),
    Phrase("ignores_obscured", "penalt,obscured", rf"{_PENALTY} to (?:hit|{_HIT_ROLLS}) {_OBSCURED}"),
    Phrase("ignores_obscured", "penalt,obscured", rf"^hit rolls for BEARER ranged attacks {_PENALTY} {_OBSCURED}"),
    Phrase(
        "ignores_movement", "penalt,assault,heavy", rf"{_PENALTY}(?: to {_HIT_ROLLS})? for {_MOVED} or for {_ADVANCED}"
    ),
    Phrase("ignores_moved", "heavy weapon", rf"{_PENALTY}(?: to {_HIT_ROLLS})? for {_MOVED}"),
    Phrase(
        "ignores_moved", "heavy weapon", rf"the -1 (?:modifier|penalty) to hit rolls for {_MOVED} does not apply to"
    ),
    Phrase("ignores_advanced", "penalt,assault", rf"{_PENALTY}(?: to {_HIT_ROLLS})? for {_ADVANCED}"),
    Phrase(
        "transhuman",
        "1 flesh wound",
        rf"{_PENALTY} to {_HIT_ROLLS} (?:from|for) 1 flesh wound(?: (?:it|BEARER) has(?: suffered)?)?",
    ),
    Phrase(
        "ignores_flesh_wounds",
        "penalt,flesh wound",
        rf"{_PENALTY} to {_HIT_ROLLS} (?:from|for) (?:any )?flesh wounds?(?: (?:it|BEARER) has(?: suffered)?)?",
    ),
    # How many attacks.
    Phrase(
        "most_attacks", "only,make", r"(?:can only be used to make|can only make|can make only) (?:(1)|a single) attack"
    ),
    Phrase(
        "extra_attacks",
        "additional attack",
        rf"(?:after BEARER fights )?(?:you can |it can )?ma[kd]es? {_AMOUNT} additional attacks?(?: "
        r"(?:with|using) (?:WEAPON|them))",
    ),
    Phrase(
        "more_attacks",
        "attacks",
        r"add (\d) to (?:BEARER|its) attacks(?: characteristic|$)|increases its attacks characteristic by (\d)",
    ),
    # The wound roll and damage.
    Phrase("wounds_on", "wounds on", r"(?:always )?wounds on a (?:roll of )?([2-6])\+"),
    Phrase("wound_modifier", "add ,wound roll", r"add (\d) to (?:the |all |BEARER )?wound rolls?"),
    Phrase("-wound_modifier", "subtract,wound roll", r"subtract (\d) from (?:the |all )?wound rolls?"),
    Phrase("mortals", "mortal,in addition", rf"{_MORTALS} in addition to {_NORMAL}"),
    Phrase("mortals_instead", "mortal,instead", rf"{_MORTALS} instead of {_NORMAL}"),
    Phrase(
        "best_of_two",
        "discard",
        r"roll 2 d6 (?:when inflicting|for) damage(?: with it)? and discard (?:the lowest(?: result)?|1 of the "
        r"results)",
    ),
    Phrase("ignores_invulnerable", "cannot", r"(?:an )?invulnerable saves? cannot be (?:used|made|taken)(?: against)?"),
    Phrase(
        "more_strength",
        "strength",
        r"add (\d) to (?:(?=WEAPON|BEARER)|the )(?:(?:WEAPON|BEARER) )?strength|increase the strength "
        r"characteristic of BEARER by (\d)",
    ),
    Phrase("more_ap", "improve the", rf"improve the {_AP} of(?: all)?(?: the weapon)?(?=.* by (\d)$)"),
    Phrase("more_damage", "damage", r"(?:improve|increase) the damage characteristic of(?=.* by (\d)$)"),
    Phrase("more_damage", "damage", r"add (\d) to the damage|causes? (\d) additional damage"),
    Phrase("damage", "increase", rf"increase that attack damage characteristic to {_AMOUNT}"),
    Phrase("ap", "ap", rf"(?:at )?{_AP} (?:of )?-(\d)(?: instead(?: of -?\d)?)?"),
    Phrase("damage", "damage", rf"damage (?:characteristic )?(?:of )?{_AMOUNT}(?: instead(?: of \d)?)?"),
    Phrase("strength", "strength", r"strength (?:characteristic )?of (\d+)"),
    # The model's own defence.
    Phrase(
        "invulnerable",
        "invulnerable",
        r"(?:instead )?ha(?:s|ve) (?:a (\d)\+ invulnerable save|an invulnerable save of (\d)\+)(?: instead of a "
        r"\d\+(?: invulnerable save)?| but you must halve [a-z0-9 ]{0,70}advances$| and can move across "
        r"[a-z ]{0,60}$)?",
    ),
    Phrase(
        "better_invulnerable", "improved", r"^the invulnerable save of BEARER is improved by 1 to a maximum of (\d)\+$"
    ),
    Phrase(
        "or_better_invulnerable",
        "already",
        r"^if it already has an invulnerable save add 1 to invulnerable saving throws [a-z ]{0,30}in the fight "
        r"phase instead$",
    ),
    Phrase(
        "armour_modifier",
        "excluding",
        r"add (\d) to saving throws (?:made )?for (?:it|BEARER) excluding invulnerable saves",
    ),
    Phrase(
        "save",
        "save characteristic",
        r"^BEARER has a save characteristic of (\d)\+(?: but loses the [a-z ]{1,40} ability)?$",
    ),
    Phrase("more_toughness", "toughness", r"add (\d) to BEARER toughness"),
    Phrase("more_wounds", "wounds characteristic", r"add (\d) to BEARER wounds characteristic"),
    Phrase("injury_modifier", "injury", r"add (\d) to injury rolls (?:made )?for BEARER"),
    Phrase(
        "-injury_modifier", "injury", r"(?:opponent must )?subtract (\d) (?:from|for) injury rolls (?:made )?for BEARER"
    ),
    Phrase("counted", "been added", r"^this increase (?:has been added to|is included in) its profile$"),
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
