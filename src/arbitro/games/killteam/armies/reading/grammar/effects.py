"""The phrases that say what an ability does, over a sentence in which IT is the model that the effect is on.

A phrase means one or more changes, each with its value after a colon, or else the first group's. "-" negates the value,
and "?" marks a condition. A change in capitals stands for one to each roll or characteristic that `which` lists.
"""

from arbitro.games.killteam.armies.reading.grammar.phrases import (
    AFTER_SHOTS,
    AMOUNT,
    DIE,
    KEPT,
    ON_A,
    ROUND,
    SLAIN,
    THEY,
    TITLE,
    Phrase,
)

_THEIR = r"(?:(?:all|any|the|its|their|IT|the firing model) )*"
_ROLL = r"(?:hit|wounds?|advance|charge|injury|nerve|psychic|deny the witch|saving|save)(?: rolls?| tests?| throws)?"
_ROLLS = rf"{_THEIR}(?P<which>{_ROLL}(?:(?: and)? {_ROLL})*(?:(?<=roll)|(?<=rolls)|(?<=test)|(?<=tests)|(?<=throws)))"
_STAT = r"(?:attacks|strength|toughness|move|movement|leadership|wounds|range|damage)"
_STATS = rf"(?:the |its |their |IT |WEAPON |that weapon )(?P<which>{_STAT}(?:(?: and)? {_STAT})*)(?: characteristic)?"
_HIT_ROLLS = rf"{_THEIR}hit rolls?"
_PENALTY = r"(?:(?:does|do) not suffer|ignores?) (?:the |any )?(?:-1 )?penalt(?:y|ies)"
_OBSCURED = r"(?:for|due to) (?:the|its|their) target(?: model| of their attacks)? being obscured"
_MORTALS = (
    rf"(?:(?:the )?target(?: model)? suffers|inflicts?|causes?) (a|{AMOUNT[1:-1]}) mortal wounds?(?: on the target)?"
)
_NORMAL = r"(?:any other|the normal|its? normal|is normal|normal) damage"
_AP = r"ap(?: characteristic)?"
_MOVED = (
    r"(?:moving and (?:firing|shooting) heavy weapons|shooting (?:with )?(?:a )?heavy weapons? (?:after "
    r"moving|during a battle round in which they moved)(?: in the \w+ movement phase)?)"
)
_ADVANCED = (
    r"(?:advancing and (?:firing|shooting) assault weapons|shooting (?:an )?assault weapons? (?:after "
    r"advancing|during a battle round in which they advanced))"
)
_EACH_TIME = r"(?:each time|whenever|when)"
_OBSCURES = r"(?:(?:is|are) considered to be|counts? as(?: being)?) obscured"
_FELL_BACK = (
    rf"(?:fell back|falls back|retreated)(?: or (?:fell back|retreated))?(?:(?: earlier)? in (?:the|this) (?:same"
    rf" )?(?:{ROUND}|movement phase))?"
)

# What happens. A clause has one of these, or several that each set a characteristic.
EFFECTS = (
    # Wounds that are not lost.
    Phrase(
        "intercepted_on ?others",
        "INTERCEPTED",
        rf"{DIE} … each time IT loses a wound … {ON_A} … (?:IT|the @\w+) does not lose a wound … INTERCEPTED"
        r" … ~pick 1 of IT to intercept that hit",
    ),
    Phrase(
        "diverted_on ?others",
        "hit instead",
        rf"{DIE} … each time IT is hit by a ranged or melee weapon … {ON_A} … pick 1 of IT to be hit instead"
        r" … ~resolve the remainder of the attack sequence against IT",
    ),
    Phrase(
        "lowest_injury_die",
        "injury roll,lowest",
        r"^when an injury roll is made (?:of|for) IT … roll an additional d6 … use the lowest result",
    ),
    Phrase(
        "ignore_mortals",
        "mortal wound,on a",
        rf"{DIE} … {_EACH_TIME} {THEY} (?:suffers|would lose a wound as a result of) a mortal wound … {ON_A} … {KEPT}"
        r" … ~adding (?P<perils_bonus>\d) to the roll if the mortal wound was inflicted as the result of IT suffering "
        r"perils of the warp",
    ),
    Phrase(
        "ignore_wounds",
        "a wound,on a",
        rf"~{DIE} … {_EACH_TIME} IT (?:would lose|loses|suffers) a wound … {ON_A} … {KEPT}",
    ),
    Phrase(
        "revives_on",
        "reduced to 0",
        rf"{DIE} each time IT is reduced to 0 wounds … {ON_A} … {THEY} (?:is|are) restored to 1 wound(?: remaining)?",
    ),
    Phrase(
        "recovers ?each_round",
        "wound",
        rf"(?:regains|recovers) {AMOUNT} (?:lost wounds?|wounds? lost earlier in the battle)",
    ),
    # The hit roll.
    Phrase(
        "overheats:out_of_action",
        "unmodified,of 1",
        rf"(?:on an|on any|if you make 1 or more) unmodified (?:hit )?rolls? of 1 {SLAIN} … {AFTER_SHOTS}",
    ),
    Phrase(
        "overheats:mortal_wound",
        "1 or more",
        rf"if you (?:make|roll) 1 or more unmodified hit rolls of 1 … IT suffers (?:a|1) mortal wound … {AFTER_SHOTS}",
    ),
    Phrase(
        "overheats_each",
        "unmodified,of 1",
        rf"on an unmodified hit roll of 1 IT suffers (?:a|1) mortal wound … {AFTER_SHOTS}",
    ),
    Phrase("auto_hit", "automatically", r"automatically hits(?: (?:its|the) targets?)?|(?<=WEAPON )hits automatically"),
    Phrase(
        "hits_on ?overwatch", "hit", r"successfully hits? on (?:a (?:roll of )?(5) or 6|results of (\d)\+ instead of 6)"
    ),
    Phrase("hits_on ?overwatch", "hit on rolls", r"hit on rolls of (\d)\+ instead of 6\+"),
    Phrase(
        "hits_on:6 ?ranged",
        "required",
        r"a 6 is (?:always )?required for a successful hit roll … ~irrespective of the firing model ballistic skill or "
        r"any modifiers",
    ),
    Phrase("hits_rerolled:sixes", "must reroll", r"(?<=must )reroll (?:unmodified )?hit rolls of 6"),
    Phrase("injury_rerolled", "opponent reroll", r"make your opponent reroll (?:the injury d6|an injury roll) for IT"),
    Phrase(
        "reroll_one:hit reroll_one:wound",
        "single",
        r"reroll a single (?:failed )?hit roll and a single (?:failed )?wound roll",
    ),
    Phrase("reroll_one:hit,wound", "reroll 1", r"reroll 1 hit roll or wound roll"),
    Phrase("reroll_one", "reroll", r"reroll (?:1|a single) (hit|wound) roll"),
    Phrase(
        "reroll_advance reroll_charge",
        "how far",
        r"reroll the d6 when determining how far IT moves when it advances or charges",
    ),
    Phrase("reroll_advance", "reroll the d6", r"if IT advances … reroll the d6 to determine the increase to IT move"),
    Phrase("reroll_psychic", "first failed", r"reroll the first failed psychic test"),
    Phrase("reroll_psychic_ones", "psychic test", r"reroll any d6 rolls of 1 when taking a psychic test"),
    Phrase(
        "perils_on_doubles",
        "a double",
        r"suffers? perils of the warp on any psychic (?:test )?roll of a double"
        r" … ~that is made for them … ~(?:not|instead of) just double 1 or (?:double )?6",
    ),
    Phrase("REROLL:ones", "reroll", rf"reroll (?:unmodified )?{_ROLLS} (?:of|for) 1", "instead"),
    Phrase("REROLL:failed", "reroll,failed", rf"reroll (?:all |any )?failed {_ROLLS}", "instead taken"),
    Phrase("REROLL:any", "reroll", rf"reroll {_ROLLS}(?! of)"),
    Phrase(
        "extra_hits ?in_all",
        "hits",
        r"(?:scores|causes|inflicts) (\d) hits(?: on the target)?(?: (?:rather than|instead of) 1)?",
    ),
    Phrase("extra_hits", "additional hit", r"(?:scores|causes|inflicts) (\d) additional hits?(?! roll)"),
    Phrase(
        "another_attack",
        "same",
        r"make (?:an additional|an extra|another) (?:(?P<fighting>close combat )?attack|shot|hit roll)"
        r" … (?:with|using) the same weapon … (?:against|at) the same target",
        "immediately",
    ),
    Phrase(
        "auto_wound",
        "automatically",
        r"automatically (?:results in a wound|wounds(?: the target)?) … ~do not make a wound roll",
    ),
    Phrase(
        "hit_rolls",
        "make ,hit rolls,each",
        r"make (d[36]|\d) hit rolls (?:for each attack|each time you attack)(?: made)? with WEAPON(?: instead of 1)?",
    ),
    # Penalties that do not apply.
    Phrase(
        "ignores_long_range",
        "penalt,long range",
        rf"{_PENALTY}(?: to hit| to {_HIT_ROLLS})? for (?:the target being|firing|their attacks that target enemy "
        r"models) (?:at )?long range",
    ),
    Phrase(
        "ignores_obscured ignores_intervening_terrain",
        "penalt,terrain",
        rf"{_PENALTY} to {_HIT_ROLLS} {_OBSCURED} or (?:because of|for) intervening terrain",
    ),
    Phrase(
        "ignores_obscured ignores_cover",
        "penalt,injury",
        rf"{_PENALTY} to (?:their |its )?hit (?:rolls )?(?:and|or) injury rolls {_OBSCURED}",
    ),
    Phrase(
        "ignores_cover",
        "penalt,injury",
        rf'{_PENALTY} to injury rolls {_OBSCURED} … ~and within 1" of a model or piece of terrain'
        rf" … ~that is between the 2 models",
    ),
    Phrase("ignores_obscured", "penalt,obscured", rf"{_PENALTY} to (?:hit|{_HIT_ROLLS}) {_OBSCURED}"),
    Phrase("ignores_obscured", "penalt,obscured", rf"^hit rolls(?= for IT) … {_PENALTY} {_OBSCURED}"),
    Phrase("unobscured", "not obscured", r"treat i[st] as if it were not obscured"),
    Phrase(
        "ignores_moved ignores_advanced",
        "penalt,assault,heavy",
        rf"{_PENALTY}(?: to {_HIT_ROLLS})? for {_MOVED} or (?:for )?{_ADVANCED}",
    ),
    Phrase("ignores_moved", "heavy weapon", rf"{_PENALTY}(?: to {_HIT_ROLLS})? for {_MOVED}"),
    Phrase(
        "ignores_moved", "heavy weapon", rf"the -1 (?:modifier|penalty) to hit rolls for {_MOVED} … does not apply to"
    ),
    Phrase("ignores_advanced", "penalt,assault", rf"{_PENALTY}(?: to {_HIT_ROLLS})? for {_ADVANCED}"),
    Phrase(
        "ignores_a_flesh_wound",
        "1 flesh wound",
        rf"{_PENALTY} to {_HIT_ROLLS} (?:from|for) 1 flesh wound(?: {THEY} ha(?:s|ve)(?: suffered)?)?",
    ),
    Phrase(
        "ignores_flesh_wounds",
        "penalt,flesh wound",
        rf"{_PENALTY} to {_HIT_ROLLS} (?:from|for) (?:any )?flesh wounds?(?: {THEY} ha(?:s|ve)(?: suffered)?)?",
    ),
    # Whether it can shoot, and how often.
    Phrase(
        "as_assault",
        "as if they were assault",
        r"shoot (?:(?P<weapon>rapid fire)|ranged) weapons as if they were assault weapons … in the shooting phase",
    ),
    Phrase(
        "as_assault one_shot",
        "as assault 1",
        r"treat all (?P<weapon>pistol) weapons they are equipped with as assault 1 weapons",
    ),
    Phrase(
        "fires_after_advancing ignores_advanced ?not_heavy",
        "remained stationary",
        r"moves or advances in its movement phase … weapons excluding heavy weapons are used as if the model had "
        r"remained stationary",
    ),
    Phrase(
        "fires_after_advancing ?advanced",
        "also advance",
        r"the model can also advance and fire (?P<weapon>rapid fire) weapons",
    ),
    Phrase(
        "fires_after_advancing ?advanced",
        "even if,advanced",
        r"shoot(?: an (?P<weapon>assault rapid fire heavy or pistol) weapon)? … ~in the shooting phase"
        rf" … ~or react to fire overwatch … even if {THEY} advanced (?:earlier|in) (?:that|the same|the previous) "
        rf"(?:{ROUND}|movement phase) … ~(?P<not_heavy>with the exception of heavy weapons)",
    ),
    Phrase(
        "shoots_after_falling_back reacts_after_falling_back",
        "shoot or react",
        rf"shoot or react even if {THEY} {_FELL_BACK}",
    ),
    Phrase(
        "shoots_after_falling_back ?fell_back",
        "shoot,back",
        rf"(?:still )?shoot (?:even if|in a {ROUND} in which) {THEY} {_FELL_BACK}",
    ),
    Phrase("counts_as_readied", "readied", r"shoot each turn as if it was readied|always counts as readied"),
    Phrase(
        "rapid_fire_within",
        "double",
        r'firing rapid fire weapons double the number of attacks … if all of their targets are within (\d+)"'
        r" … ~(?:instead of|rather than) half the weapon range",
    ),
    Phrase(
        "shoots_twice",
        "twice",
        r"shoot twice with 1 (?P<weapon>pistol) weapon … ~after they have shot their pistol a first time"
        r" … ~immediately shoot with it again",
    ),
    Phrase(
        "best_of_two_shots ?ranged",
        "number of attacks",
        r"roll 2 d6 to determine the number of attacks … discard the lowest result",
    ),
    Phrase(
        "most_attacks", "only,make", r"(?:can only be used to make|can only make|can make only) (?:(1)|a single) attack"
    ),
    Phrase(
        "extra_attacks",
        "additional attack",
        rf"~after IT fights … ma[kd]es? {AMOUNT} additional attacks? (?:with|using) (?:WEAPON|them)",
    ),
    Phrase("attacks", "additional attack", r"make (\d) additional attacks?(?= in the fight phase with IT)"),
    Phrase("attacks", "increases", r"increases its attacks characteristic by (\d)"),
    Phrase(
        "fights_first",
        "hammer of wrath",
        r"(?:always )?be chosen to fight in the hammer of wrath section of the fight phase"
        rf" … ~even if they (?:have not charged|did not charge|did not make a charge move) (?:in )?that {ROUND}",
    ),
    # The wound roll and damage.
    Phrase("wounds_on", "wounds on", r"(?:always )?wounds on a (?:roll of )?([2-6])\+"),
    Phrase("mortals", "mortal,in addition", rf"{_MORTALS} in addition to {_NORMAL}"),
    Phrase("mortals ?instead", "mortal,instead", rf"{_MORTALS} instead of {_NORMAL}"),
    Phrase(
        "best_of_two",
        "discard",
        r"roll 2 d6 (?:when inflicting|for) damage(?: with it)? … discard (?:the lowest(?: result)?|1 of the results)",
    ),
    Phrase(
        "ignores_invulnerable", "cannot be", r"(?:an )?invulnerable saves? cannot be (?:used|made|taken)(?: against)?"
    ),
    Phrase("no_invulnerable", "cannot take", r"cannot take invulnerable saves"),
    Phrase("yields_ap", "any weapon that", rf"improve the {_AP} of any weapon that targets IT by (\d)"),
    Phrase(
        "extra_ap",
        "improve the ap",
        rf"improve the {_AP} of(?: all)?(?: the weapon)? … by (\d) … ~to a maximum ap of -(?P<best_ap>\d)",
    ),
    Phrase("extra_damage", "additional damage", r"causes? (\d) additional damage"),
    Phrase("less_damage", "reduce the damage", r"reduce the damage of the attack by (\d) to a minimum of 1"),
    Phrase("halves_damage", "halve the damage", r"halve the damage characteristic of each weapon … rounding up"),
    Phrase("damage", "increase", rf"increase that attack damage characteristic to {AMOUNT}"),
    Phrase("damage", "characteristic is", rf"damage characteristic is {AMOUNT}"),
    # Its defence.
    Phrase(
        "invulnerable",
        "grants a",
        rf"^the {TITLE} ability grants a (?P<value>\d)\+ invulnerable save instead of a \d\+",
    ),
    Phrase(
        "or_better_invulnerable",
        "already",
        r"(?:if (?:it|the model)|that) already ha(?:s|ve) an invulnerable save … (?:add 1 to invulnerable saving throws"
        r"|improve (?:that|their invulnerable) save by 1) … ~to a maximum of 3\+",
        "instead",
    ),
    Phrase(
        "invulnerable",
        "invulnerable",
        r"(?P<instead>instead )?(?:has|have|gains) (?:a (\d)\+ invulnerable save|an invulnerable save of (\d)\+)"
        r" … ~instead of (?:a )?\d\+(?: invulnerable save)? … ~unless they already have an invulnerable save",
    ),
    Phrase("invulnerable", "improved to", r"invulnerable save is improved to (\d)\+"),
    Phrase(
        "invulnerable_modifier", "improved by", r"the invulnerable save of IT is improved by (1) to a maximum of 3\+"
    ),
    Phrase("armour_modifier", "excluding", r"add (\d) to saving throws … excluding invulnerable saves"),
    Phrase("armour_modifier", "against attacks", r"add (\d) to saving throws made against attacks that target IT"),
    Phrase("armour_modifier", "saves", r"add (\d) to saves"),
    Phrase(
        "save", "save characteristic", r"(?:IT has a save characteristic of|improve its save characteristic to) (\d)\+"
    ),
    Phrase("loses", "loses the", rf"loses the {TITLE} ability"),
    Phrase("ignores_light_ap", "of -1", rf"ignore {_AP} of -1 for attacks that target IT"),
    Phrase(
        "ignores_light_ap",
        "of -1",
        rf"^when making saving throws for IT … treat enemy attacks with an {_AP} of -1 … as having an {_AP} of 0",
    ),
    Phrase(
        "counts_as_obscured",
        "obscured",
        rf"{_OBSCURES}(?: instead)? … ~to enemy models that target (?:it|them)"
        r" … ~(?:even if they|that) are completely visible to the (?:firing|shooting) model",
    ),
    Phrase("never_obscured", "not considered", r"is not considered to be obscured for the purposes of hit rolls"),
    Phrase(
        "no_flesh_wounds",
        "never suffer",
        r"never suffer flesh wounds … ~any flesh wound result IT suffers has no effect",
    ),
    # Nerve.
    Phrase("fearless", "", r"automatically pass(?:es)? nerve tests|never be shaken"),
    Phrase("nerve_on_d3", "roll a d3", r"when you take a nerve test for IT … roll a d3 instead of a d6"),
    Phrase(
        "nerve_passes_on_6",
        "pass nerve",
        r"pass nerve tests on an unmodified roll of 6 … ~as well as an unmodified roll of 1",
    ),
    Phrase(
        "nerve_passes_on_6", "is passed", r"unmodified roll of 6 for a nerve test taken … that nerve test is passed"
    ),
    Phrase(
        "-nerve_modifier", "the result", r"when you (?:take|make) a nerve test for IT … subtract (\d) from the result"
    ),
    Phrase("worse_of_two_nerve", "they must roll", r"they must roll 2 d6 and discard the lowest result"),
    Phrase("nerve_modifier", "they must add", r"they must add (\d) to the (?:roll|test)"),
    Phrase(
        "-psychic_modifier -deny_modifier",
        "the total",
        r"when a psychic test or a deny the witch test is taken for IT … subtract (\d) from the total"
        r" … ~to a maximum of -4",
    ),
    Phrase(
        "unmodified_nerve", "ignores penalties", r"ignores penalties to its leadership characteristic and nerve tests"
    ),
    Phrase("reassuring", "treated as", r"is never treated as being shaken … when taking nerve tests for other IT"),
    Phrase("-leadership", "suffer -", r"suffer -(\d) leadership"),
    Phrase("borrowed_leadership ?others", "their own", r"use LENDER leadership characteristic instead of their own"),
    # Moving.
    Phrase("never_falls", "falling", r"never suffers falling damage … ~and never falls on another model"),
    Phrase("keeps_its_footing", "falling tests", r"automatically passes falling tests"),
    Phrase("sure_footed", "dangerous", r"automatically passes dangerous terrain tests"),
    Phrase(
        "sure_footed",
        "dangerous",
        r"is never affected by difficult terrain dangerous terrain … ~or terrain pieces that were booby-trapped"
        r" … ~in the @scouting phase",
    ),
    Phrase(
        "advance_modifier charge_modifier",
        "distance it",
        r'add (\d)" to the distance it can move when it advances or charges',
    ),
    Phrase(
        "advance_modifier", "distance it", r'when IT advances … add an additional (\d)" to the distance it can move'
    ),
    Phrase(
        "advance_dice",
        "pick the highest",
        r"when IT advances … roll (\d) d6 instead of 1 and pick the highest roll … ~to add to the move characteristic"
        r" … ~for that movement phase",
    ),
    Phrase(
        "halves_advance",
        "halve",
        r"halve the (?:result of the )?d6 (?:rolled )?(?:when determining how far|when) it advances",
    ),
    Phrase("falls_back_further", " back", rf'move an additional {AMOUNT}" when {THEY} falls? back'),
    Phrase("charge_shortened", "charge distance", rf'start a charge move … reduce their charge distance by {AMOUNT}"'),
    Phrase("extra_charge_dice:1", "3d6", r"roll 3d6 instead of 2d6 … when making a charge roll"),
    Phrase(
        "charge_range",
        "target of a charge",
        r'pick an enemy model with(?:in)? (\d+)" of IT as the target of a charge … ~rather than 12"',
    ),
    Phrase("no_overwatch", "cannot fire", r"^enemy models cannot fire overwatch at IT"),
    Phrase(
        "command_points ?each_round",
        "command point",
        r"(?:gain|generates) (?:an additional|1 additional|1) command point",
    ),
    # Any roll or characteristic.
    Phrase("to_injure", "injury", r"add (\d) to injury rolls (?:caused by|made as a result of) IT attacks"),
    Phrase("ROLL", "add ", rf"add (?:an additional )?(\d) to {_ROLLS}", "taken take"),
    Phrase("-ROLL", "subtract", rf"subtract (\d) (?:from|for) {_ROLLS}(?: and (?P<also>leadership))?", "taken take"),
    Phrase("-ROLL", "modifier", r"that (?P<which>hit roll(?: or injury roll)?) suffers and? additional -(\d) modifier"),
    Phrase(
        "extra_range ?by_kind",
        "otherwise",
        r'(add|subtract) (?P<pistols>\d)" (?:to|from) the range of WEAPON'
        r' … if it is a pistol or (?P<others_by>\d)" otherwise',
    ),
    Phrase(
        "launches_to",
        "range of any",
        r'increase the range of any (?P<weapon>grenade) weapons they have to (?P<value>\d+)"',
    ),
    Phrase("STAT", "add ", rf'add (\d)"? to {_STATS}'),
    Phrase("better_skill ?fighting", "weapon skill", r"^\+(\d) to weapon skill"),
    Phrase("STAT", "+", rf"^\+(\d) to (?P<which>{_STAT})"),
    Phrase("-STAT", "subtract", rf'subtract (\d)"? from {_STATS} … ~to a minimum of 1'),
    Phrase("STAT", " by ", rf'(?:increase|improve) {_STATS} … by (\d)"? … ~of that weapon'),
    Phrase("-STAT", "reduce", rf'reduce {_STATS} … by (\d)"?'),
    Phrase("ap", "ap", rf"(?:at )?{_AP} (?:of )?-(\d)(?: instead(?: of -?\d)?)?"),
    Phrase("damage", "damage", rf"damage (?:characteristic )?(?:of )?{AMOUNT}(?: instead(?: of \d)?)?"),
    Phrase("strength_is", "strength", r"strength (?:characteristic )?of (\d+)"),
    Phrase("one_shot", "type of", r"type of pistol 1"),
)

# The change that each word of a list stands for.
LISTS = {
    "REROLL": {
        "hit": "reroll_hits",
        "wound": "reroll_wounds",
        "sav": "reroll_saves",
        "advance": "reroll_advance",
        "charge": "reroll_charge",
        "nerve": "reroll_nerve",
        "psychic": "reroll_psychic",
    },
    "ROLL": {
        "hit": "hit_modifier",
        "wound": "wound_modifier",
        "sav": "armour_modifier",
        "injury": "to_be_injured",
        "advance": "advance_modifier",
        "charge": "charge_modifier",
        "nerve": "nerve_modifier",
        "psychic": "psychic_modifier",
        "deny": "deny_modifier",
        "leadership": "leadership",
    },
    "STAT": {
        "attacks": "attacks",
        "strength": "strength",
        "toughness": "toughness",
        "move": "move",
        "leadership": "leadership",
        "wounds": "wounds",
        "range": "extra_range",
        "damage": "extra_damage",
    },
}
