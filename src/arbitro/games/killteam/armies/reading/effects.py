"""The phrases that say what an ability does, over a sentence in which IT is the model that the effect is on.

A phrase means one or more changes, each with its value after a colon, or else the first group's. "-" negates the value,
and "?" marks a condition. A change in capitals stands for one to each roll or characteristic that `which` lists.
"""

from arbitro.games.killteam.armies.reading.phrases import AMOUNT, NAMES, ROUND, TITLE, Phrase

_THEY = r"(?:IT|it|they|the model)"
_THEIR = r"(?:(?:all|any|the|its|their|IT|the firing model) )*"
_ROLL = r"(?:hit|wounds?|advance|charge|injury|nerve|psychic|deny the witch|saving|save)(?: rolls?| tests?| throws)?"
_ROLLS = rf"{_THEIR}(?P<which>{_ROLL}(?:(?: and)? {_ROLL})*(?:(?<=roll)|(?<=rolls)|(?<=test)|(?<=tests)|(?<=throws)))"
_STAT = r"(?:attacks|strength|toughness|move|movement|leadership|wounds|range|damage|weapon skill)"
_STATS = rf"(?:the |its |their |IT |WEAPON |that weapon )(?P<which>{_STAT}(?:(?: and)? {_STAT})*)(?: characteristic)?"
_HIT_ROLLS = rf"{_THEIR}hit rolls?"
_PENALTY = r"(?:(?:does|do) not suffer|ignores?) (?:the |any )?(?:-1 )?penalt(?:y|ies)"
_OBSCURED = r"(?:for|due to) (?:the|its|their) target(?: model| of their attacks)? being obscured"
_MORTALS = (
    rf"(?:(?:the )?target(?: model)? suffers|inflicts?|causes?) (a|{AMOUNT[1:-1]}) mortal wounds?(?: on the target)?"
)
_NORMAL = r"(?:any other|the normal|its? normal|is normal|normal) damage"
_AFTER_SHOTS = r"~(?:after|once) all (?:of )?WEAPON shots have been resolved"
_AP = r"ap(?: characteristic)?"
_SLAIN = r"(?:BEARER|IT) (?:of WEAPON )?is (?:slain|taken out of action)"
_MOVED = (
    r"(?:moving and (?:firing|shooting) heavy weapons|shooting (?:with )?(?:a )?heavy weapons? (?:after "
    r"moving|during a battle round in which they moved)(?: in the \w+ movement phase)?)"
)
_ADVANCED = (
    r"(?:advancing and (?:firing|shooting) assault weapons|shooting (?:an )?assault weapons? (?:after "
    r"advancing|during a battle round in which they advanced))"
)
_DIE = r"roll (?:a|1) d6"
_ON_A = r"on a (?:roll of )?(6|\d(?=\+))\+?"
_EACH_TIME = r"(?:each time|whenever|when)"
_KEPT = (
    r"(?:the damage is ignored and )?(?:(?:that|the) (?:mortal )?(?:wound|would) is (?:not lost|ignored)"
    rf"|{_THEY} does not lose (?:that|a|the) wound)"
)
_STRIKES = r"(?:suffers|inflict) (?P<count>a|1|d3) mortal wounds?"
_OBSCURES = r"(?:(?:is|are) considered to be|counts? as(?: being)?) obscured"
_FELL_BACK = rf"(?:fell back|falls back|retreated)(?: or (?:fell back|retreated))?(?:(?: earlier)? in (?:the|this) (?:same )?(?:{ROUND}|movement phase))?"
_AN_ENEMY = 'a an 1 single enemy model models target that the of and pick you can 1" within BEARER'

# Rules that are a whole sentence, which is still about BEARER. They take no condition but their own.
RULES = (
    Phrase("warp_charge", "warp charge", r"^[\w@ ]{1,40} has a warp charge value of (\d+)$"),
    Phrase(
        "supercharge",
        "supercharged",
        r"^WEAPON can be supercharged … increase the strength and damage of the weapon by (\d)"
        rf" … on any unmodified hit rolls? of 1 … {_SLAIN} … {_AFTER_SHOTS}",
        "by BEARER before firing if they do so when supercharge supercharged",
    ),
    Phrase(
        "reanimation",
        "restored",
        r"^when an injury roll is made for BEARER … on an unmodified (?:roll of )?6"
        r" … restored to 1 wound(?: remaining)? (?:with|and) no flesh wounds$ … ~is not taken out of action"
        r" … ~does not suffer a flesh [rw]ound",
        "the model and instead it is",
    ),
    Phrase(
        "drone",
        "intercept",
        r'^when a friendly [\w@ ]{0,50}model within 3" of BEARER … BEARER can intercept … BEARER suffers (?:1|a) mortal '
        r"wound$ … ~if it does that model does not lose those wounds",
        "would lose any wounds as a result of an attack made with ranged or melee weapon that and is wounded by the it",
    ),
    Phrase(
        "drone",
        "@drone",
        r'^if a @drone is within 3" of a friendly [\w@ ]{0,50}?model … inflict a mortal wound on the @drone'
        r" … does not suffer any damage",
        "when an enemy attack successfully wounds it you can and the target model from this",
    ),
    Phrase(
        "attacks_are",
        "result is",
        r"^roll a (d[36]) … when BEARER is (?:selected|chosen) to (?:attack|fight) … the result is the attacks "
        r"characteristic of BEARER … ~in the fight phase … ~until the end of the phase",
        "when attacking",
    ),
    Phrase(
        "shots_are_attacks",
        "number of shots",
        r"(?:when a model fires WEAPON it makes|WEAPON fires) a number of shots … equal to (?:its|BEARER) attacks",
        "characteristic",
    ),
    Phrase(
        "both", "both,subtract", r"^if you (?:pick|use) both … subtract (\d) from all hit rolls", "made for with WEAPON"
    ),
    Phrase("harmless", "damage", r"^WEAPON (?:does not inflict any|inflicts no) damage$"),
    Phrase("markerlight", "see", r"^see (?:the )?(?:ITSELF|@?markerlights?) rules?$"),
    Phrase(
        "written",
        "WEAPON,roll ",
        r"roll (?:once |a d[36] )?(?:to determine|for) (?:the strength|its ap)",
        "of WEAPON after selecting its target targets before firing all shots each time is fired for those attacks",
    ),
    Phrase("written", "may take", r"^BEARER may take an? ITSELF$"),
    Phrase("once_a_battle", "only be used", r"^this ability can only be used once per battle$"),
    Phrase(
        "loses:voice_of_command",
        "an order",
        r"^BEARER may not be picked to be affected by an order",
        "as part of the @voice command ability",
    ),
    Phrase("written", "included", r"^add \d to BEARER \w+ characteristic already included in (?:the |its )?profile$"),
    Phrase("counted_already", "this increase", r"^this increase (?:has been added to|is included in) its profile$"),
    Phrase(
        "stationary_only",
        "cannot be fired",
        r"^WEAPON cannot be fired if (?:the firing model|BEARER) moved … ~(?:during|in) the movement phase",
    ),
    Phrase(
        "against_weaker",
        "toughness,whichever",
        r"strength or toughness (?:characteristic )?of the target … wound roll whichever is lowe(?:st|r)$",
        "when making a shooting attack with web weapon WEAPON you can either use the to determine for",
    ),
    Phrase(
        "mount",
        "mount",
        r"^after (?:a model|BEARER) on this mount … attack with its mount$",
        "makes its close combat attacks you can",
    ),
    Phrase("mount", "pick to use", r"^when BEARER fights you can pick to use WEAPON$"),
    Phrase(
        "fires_in_combat",
        "can be fired",
        r'^WEAPON can be fired within 1" of an enemy model … and can target enemy models within 1" of friendly models',
    ),
    Phrase(
        "reroll_ignored_ones",
        "similar",
        r"^if (?:a|the|that) model already has … a similar (?:ability|effect) … reroll 1s?",
        "an ability with you can pick which effect applies and when making these rolls",
    ),
    Phrase(
        "ammunition",
        "ammunition",
        r"^when BEARER fires ([\w -]{1,450}?) you can pick 1 kind of ammunition",
        "from the table above below opposite and apply corresponding modifier",
    ),
    Phrase(
        "limits ?damage_1",
        "only",
        rf"only (?:gets|receives the benefit of) its {TITLE} ability … against attacks (?:with a|of) damage (?:characteristic of )?1$",
        "BEARER it",
    ),
    Phrase("loses", "no effect", rf"^the {TITLE} ability has no effect on (?:BEARER|@\w+)$"),
    Phrase("loses", "purposes", rf"^BEARER is not treated as TEAM for the purposes of {TITLE}$"),
    Phrase(
        "sooner",
        "takes effect",
        rf'^the {TITLE} ability of models within (?P<near>\d+)" of BEARER (?P<friends>ALLIED)'
        r" … takes effect on hit rolls of (?P<on>\d)\+ rather than 6\+",
    ),
    Phrase("also", "is also a", r"^the ranged profile of an? ([a-z ]{1,30}) is also a \w+ weapon$"),
    Phrase(
        "unless_it_ran",
        "loses this benefit",
        rf"^if the model advances or charges … it loses this benefit until the end of the {ROUND}",
        "however",
    ),
    Phrase("pick_a_weapon", "pick 1 of", r"^pick 1 of BEARER(?P<ranged> assault rapid fire heavy or pistol)? weapons$"),
    Phrase(
        "orders",
        "issue an order",
        r"^once per battle round … on the battlefield and not shaken … to issue an order",
        "if your @leader or an @officer from kill team is you can pick 1 of these models to other members at the "
        "start shooting phase",
    ),
    Phrase(
        "no_injury_roll",
        "injury",
        r"^do not make any injury rolls for (?:BEARER|a @[\w@ ]{1,200} model)$",
    ),
    # Mortal wounds from no attack.
    Phrase(
        "strike:charge",
        "charge,mortal",
        rf"^(?:when|after) BEARER (?:finishes a charge move|has charged) … {_DIE} … {_ON_A} … {_STRIKES}",
        _AN_ENEMY,
    ),
    Phrase(
        "strike:fight",
        "start of,fight phase,mortal",
        rf'at the start of (?:the|each) fight phase … {_DIE} … {_ON_A} … {_STRIKES} … within 1"'
        r" … ~(?P<each>for each) enemy model … ~once per (?P<once>battle)",
        f"{_AN_ENEMY} TEAM",
    ),
    Phrase(
        "strike:psychic",
        "start of your turn,mortal",
        rf"^at the start of your turn in the psychic phase … {_DIE} for each BEARER … {_ON_A} … {_STRIKES}"
        r' … the closest enemy model within (?P<reach>\d+)" of the model being rolled for',
        "on of",
    ),
    Phrase(
        "strike:out_of_action",
        "out of action,mortal",
        rf'^if BEARER is taken out of action … {_DIE} … {_ON_A} … (?P<each>each) model within (?P<reach>\d)" … {_STRIKES}',
        "before removing it from the battlefield warp energies contained within burst out and",
    ),
    Phrase(
        "strike:saved_on_6 ?fighting ?unshaken",
        "saving throw of 6",
        r"^each time you roll an unmodified saving throw of 6 for BEARER … in the fight phase and BEARER is not shaken"
        rf" … the enemy model that made the attack … {_STRIKES}",
        "after it has made all of its attacks",
    ),
    # Psychic powers.
    Phrase(
        "psybolt_range",
        "closest,mortal",
        r'^if manifested the closest enemy model within (\d+)" … suffers 1 mortal wound$',
        "of and visible to BEARER",
    ),
    Phrase(
        "bolt",
        "closest,mortal",
        rf'^if manifested the closest enemy model within (?P<reach>\d+)" … {_STRIKES}$',
        "of and visible to BEARER him",
    ),
    Phrase(
        "psybolt", "11+", r"^if the result of the psychic test was 11\+ … the target suffers d3 mortal wounds instead"
    ),
    Phrase(
        "psybolt_damage",
        "11+,@",
        rf"the target model is an? (?P<enemy>{NAMES}) … the target suffers (d3) mortal wounds"
        r" … even if the result of the psychic test was not 11\+",
        "if the psybolt ITSELF psychic power is successfully manifested and",
    ),
    Phrase(
        "psybolt_range",
        "psybolt",
        r'manifests? the psybolt psychic power … (?:it has a range of|the range of the power is) (\d+)"',
        'when if you the model with BEARER instead of 18"',
    ),
    Phrase(
        "psykers:1",
        "up to 2",
        r"^when it is your turn to pick a @psyker … you can pick up to 2 TEAM to do so",
        "from your kill team to attempt manifest psychic powers in this phase",
    ),
    Phrase("psychic_range", "ranges", r'^the ranges of all psychic powers manifested by TEAM … are increased by (\d)"'),
    Phrase(
        "denials:1",
        "deny",
        r"(?:attempt to deny 1 psychic power|make 1 additional deny the witch attempt)"
        rf" … in each (?:psychic phase|{ROUND}) … ~in the same manner as a @psyker",
        "BEARER can",
    ),
    Phrase(
        "",
        "already do so",
        r"^if it can already do so … 1 additional attempt to deny a power",
        "it can make in each psychic phase",
    ),
    Phrase(
        "deny_dice:1",
        "this attempt",
        r"^when making this attempt roll 1 d6 instead of 2d6 … is resisted if the roll is greater than",
        "the psychic power result of test that manifested",
    ),
    Phrase("psychic_ward", "targeted or affected", r"^BEARER cannot be targeted or affected by psychic powers$"),
    Phrase("spares", "not affected", rf"^({NAMES}) are not affected$"),
    Phrase(
        "ignore_mortals ?perils",
        "perils",
        rf"^if BEARER suffers perils of the warp … {_DIE} for each mortal wound they suffer … {_ON_A} … {_KEPT}",
    ),
    # Moving, and the order of play.
    Phrase(
        "move_is",
        "increased to",
        r'(?:BEARER|its) move characteristic is increased to (\d+)" … ~^if it does … ~and it gains the (?P<gains>@\w+(?: and @\w+)?) keywords?',
    ),
    Phrase(
        # The game keeps who is within 1" now, and no more, so it never stands in the way of this.
        "",
        "started the movement",
        r'^if TEAM started the movement phase within 1" of an enemy … no enemy models within 1"'
        r" … can make a charge attempt instead of falling back",
        "model but when you pick it to move there are that or remaining stationary",
    ),
    Phrase(
        "fights_twice",
        "second time",
        r'^in the fight phase after BEARER has fought … to fight for a second time if it is within 3" of any enemy',
        "in that phase for the first time when it is your turn to pick a model fight with later same BEARER can be "
        "selected models",
    ),
    Phrase(
        "holds_enemies",
        "roll off",
        r'(?:if|^if) an @infantry model within 1" of BEARER OPPOSED would fall back … roll off',
        "the controlling players",
    ),
    Phrase(
        "supports_within",
        "declares a charge",
        r'^when an enemy model declares a charge against TEAM … BEARER within (\d+)" of 1 of the charging model targets'
        r" … may fire overwatch",
        "as if they were also targeted",
    ),
    Phrase(
        "no_overwatch",
        "cannot react",
        r"^enemy models cannot react when they are a target of BEARER charge$",
    ),
    Phrase(
        "fights_first counts_as_charged",
        "considered to have charged",
        r'^if (?:BEARER|TEAM) is within 1" of an enemy model at the start of the fight phase'
        r" … (?:it|TEAM) is considered to have charged",
    ),
    Phrase(
        "unmourned",
        "penalty to their nerve",
        r"^models do not suffer any penalty to their nerve tests … for a friendly @\w+ being out of action",
    ),
    Phrase(
        "reroll_break",
        "is broken",
        r"^you can reroll the d6 … whether or not your kill team is broken",
        "to determine in the morale phase",
    ),
    Phrase(
        "command_points:1 ?once:battle",
        "start the battle",
        r"you start the battle with 1 additional command point … ~^if your kill team is battle-forged … ~this can only be spent to use an? @\w+ tactic$",
    ),
    # Weapons that do no damage.
    Phrase(
        "afflicts stunned ?lasts:two_rounds",
        "stunned",
        r"^if an enemy (?P<enemy>@\w+) model is hit by any ITSELF it is stunned … until the end of the next battle round"
        r" … cannot fire overwatch or be readied … subtract (\d) from hit rolls",
        "that model and your opponent must made for the",
    ),
    Phrase(
        "afflicts ?lasts:round",
        "any hits",
        r"subtract (\d) from hit rolls made for (?P<enemy>@\w+) models … that have suffered any hits from ITSELF"
        r" … until the end of the battle round",
        "your opponent must",
    ),
)

# What happens. A clause has one of these, or several that each set a characteristic.
EFFECTS = (
    # Wounds that are not lost.
    Phrase(
        "intercepted_on ?others",
        "INTERCEPTED",
        rf"{_DIE} … each time IT loses a wound … {_ON_A} … (?:IT|the @\w+) does not lose a wound … INTERCEPTED"
        r" … ~pick 1 of IT to intercept that hit",
    ),
    Phrase(
        "ignore_mortals",
        "mortal wound,on a",
        rf"{_DIE} … {_EACH_TIME} {_THEY} (?:suffers|would lose a wound as a result of) a mortal wound … {_ON_A} … {_KEPT}"
        r" … ~adding (?P<perils_bonus>\d) to the roll if the mortal wound was inflicted as the result of IT suffering "
        r"perils of the warp",
    ),
    Phrase(
        "ignore_wounds",
        "a wound,on a",
        rf"~{_DIE} … {_EACH_TIME} IT (?:would lose|loses|suffers) a wound … {_ON_A} … {_KEPT}",
    ),
    Phrase(
        "revives_on",
        "reduced to 0",
        rf"{_DIE} each time IT is reduced to 0 wounds … {_ON_A} … {_THEY} (?:is|are) restored to 1 wound(?: remaining)?",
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
        rf"(?:on an|on any|if you make 1 or more) unmodified (?:hit )?rolls? of 1 {_SLAIN} … {_AFTER_SHOTS}",
    ),
    Phrase(
        "overheats:mortal_wound",
        "1 or more",
        rf"if you (?:make|roll) 1 or more unmodified hit rolls of 1 … IT suffers (?:a|1) mortal wound … {_AFTER_SHOTS}",
    ),
    Phrase(
        "overheats_each",
        "unmodified,of 1",
        rf"on an unmodified hit roll of 1 IT suffers (?:a|1) mortal wound … {_AFTER_SHOTS}",
    ),
    Phrase("auto_hit", "automatically", r"automatically hits(?: (?:its|the) targets?)?|(?<=WEAPON )hits automatically"),
    Phrase(
        "hits_on ?overwatch", "hit", r"successfully hits? on (?:a (?:roll of )?(5) or 6|results of (\d)\+ instead of 6)"
    ),
    Phrase("hits_on ?overwatch", "hit on rolls", r"hit on rolls of (\d)\+ instead of 6\+"),
    Phrase(
        "hits_on:6",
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
        rf'{_PENALTY} to injury rolls {_OBSCURED} … ~and within 1" of a model or piece of terrain … ~that is between the 2 models',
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
        rf"{_PENALTY} to {_HIT_ROLLS} (?:from|for) 1 flesh wound(?: {_THEY} ha(?:s|ve)(?: suffered)?)?",
    ),
    Phrase(
        "ignores_flesh_wounds",
        "penalt,flesh wound",
        rf"{_PENALTY} to {_HIT_ROLLS} (?:from|for) (?:any )?flesh wounds?(?: {_THEY} ha(?:s|ve)(?: suffered)?)?",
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
        rf" … ~or react to fire overwatch … even if {_THEY} advanced (?:earlier|in) (?:that|the same|the previous) "
        rf"(?:{ROUND}|movement phase) … ~(?P<not_heavy>with the exception of heavy weapons)",
    ),
    Phrase(
        "shoots_after_falling_back reacts_after_falling_back",
        "shoot or react",
        rf"shoot or react even if {_THEY} {_FELL_BACK}",
    ),
    Phrase(
        "shoots_after_falling_back ?fell_back",
        "shoot,back",
        rf"(?:still )?shoot (?:even if|in a {ROUND} in which) {_THEY} {_FELL_BACK}",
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
    Phrase(
        "kinder_injury",
        "lowest",
        r"^when an injury roll is made (?:of|for) IT … roll an additional d6 (?:and )?use the lowest result",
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
    Phrase("nerve_modifier", "they must add", r"they must add (\d) to the (?:roll|test)"),
    Phrase(
        "-psychic_modifier -deny_modifier",
        "the total",
        r"when a psychic test or a deny the witch test is taken for IT … subtract (\d) from the total … ~to a maximum of -4",
    ),
    Phrase(
        "unmodified_nerve", "ignores penalties", r"ignores penalties to its leadership characteristic and nerve tests"
    ),
    Phrase("reassuring", "treated as", r"is never treated as being shaken … when taking nerve tests for other IT"),
    Phrase("-leadership", "suffer -", r"suffer -(\d) leadership"),
    # Moving.
    Phrase("never_falls", "falling", r"never suffers falling damage … ~and never falls on another model"),
    Phrase("keeps_its_footing", "falling tests", r"automatically passes falling tests"),
    Phrase("sure_footed", "dangerous", r"automatically passes dangerous terrain tests"),
    Phrase(
        "sure_footed",
        "dangerous",
        r"is never affected by difficult terrain dangerous terrain … ~or terrain pieces that were booby-trapped … ~in the @scouting phase",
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
        r'(add|subtract) (?P<pistols>\d)" (?:to|from) the range of WEAPON … if it is a pistol or (?P<others_by>\d)" otherwise',
    ),
    Phrase(
        "range_is",
        "range of any",
        r'increase the range of any (?P<weapon>grenade) weapons they have to (?P<value>\d+)"',
    ),
    Phrase("STAT", "add ", rf'add (\d)"? to {_STATS}'),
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
        "skill": "better_skill",
    },
}
