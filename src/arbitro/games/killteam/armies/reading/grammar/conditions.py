"""The phrases that say when an effect holds, over a sentence in which IT is the model that the effect is on.

A condition is a fact or an occasion of `When`, or "not_" and a fact. Of two with "|" between them, either will do.
"""

from arbitro.games.killteam.armies.reading.grammar.phrases import ROUND, Phrase

_THEY = r"(?:IT|it|they|that model)"
_IN_A_ROUND = rf"(?:in|during|of) (?:a|an[yd]) {ROUND} in which {_THEY}"
_THAT_ROUND = (
    rf"(?:(?: earlier)?(?: in)? (?:that|this|the|the same) {ROUND}| in the (?:previous |preceding )?movement phase)?"
)
# What brings a model into a fight without a charge is taken to be one.
_JOINED = r"(?: or (?:made|performed) a (?:pile-in move granted by the @\w+ tactic|@sudden_strike))?"
_SIX = r"(?:each time you (?:make|roll) |if you (?:make|roll) |for each |each |any |all |on )?(?:an? )?"

CONDITIONS = (
    Phrase("defence", "target", r"(?:that|which) targets? IT|when it is (?:the target of|targeted)"),
    Phrase("defence", "IT", r"(?:when inflicting damage on|used to attack) IT"),
    Phrase(
        "by_enemy",
        "makes a",
        r"when (?:an opponent|an enemy play(?:er)?|a model) makes a (?:hit )?roll(?: or injury roll)?",
    ),
    Phrase("by_enemy", "must", r"(?:your )?opponents? must|(?:IT controlling player|your model) must"),
    Phrase(
        "obscured|intervening_terrain",
        "or when",
        r"that target a model which is obscured or when there is intervening terrain",
    ),
    Phrase(
        "obscured",
        "obscured",
        r"(?:and|if) (?:IT|the target model) is obscured|when it (?:is )?obscured from the attacking model"
        r"|(?:when targeting|against|targets|if those injury rolls are made for) (?:an? (?:enemy"
        r" )?model|models|targets|a target) "
        r"(?:that|which) (?:is|are) obscured",
    ),
    Phrase("not_obscured", "or obscured", r"or obscured$"),
    Phrase("fighting|poisoned", "poisoned", r"melee weapons and poisoned weapons"),
    Phrase("fighting", "fight", r"(?:against attacks made )?(?:in|during|for the duration of) (?:the )?fight phase"),
    Phrase("fighting", "", r"(?:1 of IT )?melee weapons?|close combat"),
    Phrase("ranged", "including", r"including when firing overwatch"),
    Phrase("overwatch", "overwatch", rf"(?:when (?:{_THEY} )?)?fires? overwatch|when (?:firing|making) overwatch"),
    Phrase("shooting", "shooting phase", r"(?:to shoot )?(?:in|during) the shooting phase"),
    Phrase("ranged", "", r"shooting(?= attack)|ranged(?: weapons?|(?= attack))|when shooting"),
    Phrase("psychic", "psychic phase", r"in the psychic phase"),
    Phrase("grenade", "grenade", r"grenade weapons? IT uses"),
    Phrase("weapon", "weapons", r"(shuriken) weapons|all (rapid fire and heavy) weapons"),
    Phrase("weapon", "pulse", r"IT (pulse \w+(?:(?: or)? pulse \w+)*)"),
    Phrase("weapon", "with IT", r"with IT (\w+ (?:rifle|pistol))"),
    Phrase("unless_assault", "unless", r"when firing that weapon unless it is an assault weapon"),
    Phrase("hits_automatically", "automatically", r"(?:when it is attacking with )?a weapon that hits automatically"),
    Phrase(
        "half_range",
        "half range",
        r"(?:if (?:the )?target is|hits a target that is|against a (?:unit|model|target) that is) within half "
        r"range(?: of WEAPON)?",
    ),
    Phrase("half_range", "long range", r"targets an enemy model that is within range and not at long range"),
    Phrase(
        "not_moved", "stationary", rf"if {_THEY} remained stationary \w+ the (?:previous |preceding )?movement phase"
    ),
    Phrase("not_moved", "not move", rf"(?:(?:if {_THEY}|that) )?(?:ha(?:s|ve) not moved|does not move){_THAT_ROUND}"),
    Phrase(
        "charged_or_was_charged",
        "charged",
        rf"(?:{_IN_A_ROUND}|if {_THEY}) charge[ds] (?:or )?(?:was|is) charged(?: by an enemy"
        rf" model)?{_JOINED}{_THAT_ROUND}",
    ),
    Phrase(
        "charged",
        "charge",
        rf'(?:{_IN_A_ROUND}|if {_THEY}) (?:charge[ds]|made a successful charge|ended a charge move within 1" of an '
        rf"enemy model){_THAT_ROUND}",
    ),
    Phrase("advanced", "advanced", rf"{_IN_A_ROUND} advanced"),
    Phrase("readied", "readied", r"if IT is readied"),
    Phrase("badly_wounded", "less than half", r"if it has less than half its wounds remaining"),
    Phrase("enemy_flesh_wounded", "flesh", r"that target a model that has any flesh wounds"),
    Phrase("several_targets", "more than 1", r"if it targets more than 1 model(?: when it uses)?"),
    Phrase(
        "damage_1",
        "damage",
        r"(?:if|when|against) (?:the |an )?attacks? (?:has|with) (?:a )?damage (?:characteristic )?(?:of )?1",
    ),
    Phrase("armour", "or better", r"if the target has a save (?:characteristic )?of (\d)\+ or better"),
    Phrase("timid", "or less", r"against a model (?:which|that) has a leadership (?:characteristic )?of (\d+) or less"),
    Phrase("hit_6", "hit roll", rf"{_SIX}(unmodified )?hit rolls? of (6|\d(?=\+))\+?"),
    Phrase("wound_6", "wound roll", rf"{_SIX}(unmodified )?wound rolls? of (6|\d(?=\+))\+?"),
    Phrase("wound_6", "6+", r"if the ()wound roll for the attack is (6)\+"),
    Phrase("pair", "if ,ITSELF", r"if (?:a model is armed with 2|IT has (?:2|more than 1 pair of)) ITSELF"),
    Phrase("without", "unless", r"unless it is also (?:armed|equipped) with an? ([a-z ]{1,40})$"),
    Phrase("", "fight", rf"(?:each time|when) {_THEY} fights?"),
    Phrase("", "resolved", r"(?:that hit is|its attacks are|that attack is|are) resolved"),
    Phrase(
        "", "when", r"when (?:a model attacks(?= with WEAPON)|resolving(?= an attack)|the d6 are rolled|IT to shoot)"
    ),
    Phrase("", "that weapon", r"with that weapon"),
    Phrase("", "phase", r"in the fight phase(?= instead$)"),
    Phrase("", "armed with", rf"{_THEY} (?:is|are) armed with"),
    Phrase("", "to any other mod", r"in addition to any other modifiers"),
    Phrase("", "from WEAPON", r"^attacks from(?= WEAPON)"),
)

# Words that change no meaning. Any other word left in a sentence means that it is not understood.
_FILLER = """
    IT WEAPON a all an and any attack attacking attacks by can characteristic each for furthermore has have if
    in it its made make makes making may must of that the them they those time to used when with you
"""
FILLER = frozenset(_FILLER.split())
