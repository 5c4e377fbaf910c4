"""Rules that take up a whole sentence, and no condition but their own. They mean changes as the effects do."""

from arbitro.games.killteam.armies.reading.grammar.phrases import (
    AFTER_SHOTS,
    DIE,
    KEPT,
    NAMES,
    ON_A,
    ROUND,
    SLAIN,
    TITLE,
    Phrase,
)

_STRIKES = r"(?:suffers|inflict) (?P<count>a|1|d3) mortal wounds?"
_AN_ENEMY = 'a an 1 single enemy model models target that the of and pick you can 1" within BEARER'

RULES = (
    Phrase("warp_charge", "warp charge", r"^[\w@ ]{1,40} has a warp charge value of (\d+)$"),
    Phrase(
        "supercharge",
        "supercharged",
        r"^WEAPON can be supercharged … increase the strength and damage of the weapon by (\d)"
        rf" … on any unmodified hit rolls? of 1 … {SLAIN} … {AFTER_SHOTS}",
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
        r'^when a friendly [\w@ ]{0,50}model within 3" of BEARER … BEARER can intercept'
        r" … BEARER suffers (?:1|a) mortal "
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
        rf"only (?:gets|receives the benefit of) its {TITLE} ability"
        rf" … against attacks (?:with a|of) damage (?:characteristic of )?1$",
        "BEARER it",
    ),
    Phrase("loses", "no effect", rf"^the {TITLE} ability has no effect on (?:BEARER|@\w+)$"),
    Phrase("loses", "purposes", rf"^BEARER is not treated as TEAM for the purposes of {TITLE}$"),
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
    Phrase(
        "stances ?fighting",
        "stance",
        r"^at the start of each fight phase you must pick a combat stance … either the [\w@ ]{1,60} stance$",
        "for BEARER to adopt the duration of that phase",
    ),
    Phrase(
        "more_options",
        "randomly determine",
        r"^each time you randomly determine which ([\w@ ]{1,40}) is being chanted … roll 2 d6 instead of 1",
    ),
    Phrase(
        "a_round_ahead",
        "1 higher",
        rf"^TEAM count the current battle round as being 1 higher … from their {TITLE} ability$",
        "than it actually is when determining what bonuses they get",
    ),
    Phrase(
        "a_bonus",
        "instead gain",
        rf"^TEAM that do not have the (?P<not_having>[\w@ ]{{1,40}}) ability instead gain the {TITLE} bonus$",
    ),
    Phrase(
        "never_leaves",
        "cannot retreat",
        r"TEAM cannot retreat or fall back unless there is a @commander",
        "however from your kill team on the battlefield",
    ),
    Phrase(
        "pick ?friends ?once:phase ?shooting_time",
        "supply",
        r'^WEAPON if they are not shaken can supply 1 friendly model within (?P<near>\d+)" with ammo'
        r" … once per shooting phase",
    ),
    Phrase("pick ?friends", "before deployment", r"^before deployment you can pick up to d3 TEAM$"),
    # Dice that the players roll themselves.
    Phrase(
        "command_points:1 ?other",
        "gain,command point",
        rf"{DIE} … each time (?:you use|an opponent uses|BEARER uses) (?:an?|the) [\w@ ]{{0,40}}?tactic … {ON_A}"
        rf" … you (?:re)?gain (?:a|1) command point$"
        r" … ~^as long as BEARER is on the battlefield and not shaken",
        "on BEARER",
    ),
    Phrase(
        "command_points:1 ?counted",
        "refunded",
        rf"^{DIE} each time you use a tactic … while BEARER is on the battlefield and not shaken … {ON_A}"
        rf" … command points spent on that tactic are immediately refunded$",
        "the",
    ),
    Phrase(
        "command_points:1 ?other ?once:round",
        "additional command",
        rf"^{DIE} at the start of each battle round if BEARER is not shaken … {ON_A}"
        rf" … you gain 1 additional command point$",
    ),
    Phrase(
        "lapses", "is lost at", r"^this additional command point is lost at the end of the battle round", "if not used"
    ),
    # Mortal wounds from no attack.
    Phrase(
        "strike:out_of_action ?fighting",
        "out of action,mortal",
        rf"^if BEARER is taken out of action in the fight phase … {DIE} … {ON_A} … the enemy model that made the attack"
        rf" … {_STRIKES}",
        "that took BEARER out of action after it has made all its attacks",
    ),
    Phrase(
        "strike:charge",
        "charge,mortal",
        rf"^(?:when|after) BEARER (?:finishes a charge move|has charged) … {DIE} … {ON_A} … {_STRIKES}",
        _AN_ENEMY,
    ),
    Phrase(
        "strike:fight",
        "start of,fight phase,mortal",
        rf'at the start of (?:the|each) fight phase … {DIE} … {ON_A} … {_STRIKES} … within 1"'
        r" … ~(?P<each>for each) enemy model … ~once per (?P<once>battle)",
        f"{_AN_ENEMY} TEAM",
    ),
    Phrase(
        "strike:psychic",
        "start of your turn,mortal",
        rf"^at the start of your turn in the psychic phase … {DIE} for each BEARER … {ON_A} … {_STRIKES}"
        r' … the closest enemy model within (?P<reach>\d+)" of the model being rolled for',
        "on of",
    ),
    Phrase(
        "strike:out_of_action",
        "out of action,mortal",
        rf'^if BEARER is taken out of action … {DIE} … {ON_A} … (?P<each>each) model within (?P<reach>\d)"'
        rf" … {_STRIKES}",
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
        rf"^if BEARER suffers perils of the warp … {DIE} for each mortal wound they suffer … {ON_A} … {KEPT}",
    ),
    # Moving, and the order of play.
    Phrase(
        "move_is",
        "increased to",
        r'(?:BEARER|its) move characteristic is increased to (\d+)" … ~^if it does'
        r" … ~and it gains the (?P<gains>@\w+(?: and @\w+)?) keywords?",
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
        "no_overwatch no_retreat",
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
        r"you start the battle with 1 additional command point … ~^if your kill team is battle-forged"
        r" … ~this can only be spent to use an? @\w+ tactic$",
    ),
    Phrase(
        "last_stand",
        "immediately fight",
        r"^if BEARER is taken out of action in the fight phase … before it has made its attacks"
        r" … it may immediately fight",
        "in that phase before being removed from the battlefield",
    ),
    Phrase(
        "own_grenade",
        "grenade",
        r"^in each shooting phase instead of only a single TEAM"
        r" … BEARER and 1 other TEAM may each fire a grenade weapon",
        "being able to fire a grenade weapon they are armed with instead of firing any other weapons",
    ),
    Phrase(
        "-hit_modifier ?other ?shooting",
        "immediately shoot",
        r'^if any enemy models are set ?up within \d+" of BEARER … BEARER may immediately shoot at 1 of those models'
        r" … subtract (\d) from these hit rolls"
        r" … ~BEARER is not shaken",
        "during a phase and then at the end of as if it were your shooting but you must when resolving these shots",
    ),
    Phrase(
        "-to_be_hit ?friends ?other ?shooting",
        "targeted by",
        r"^enemy models that are targeted by BEARER in the shooting phase"
        r" … suffer a -(\d) penalty to (?:the|their) hit rolls until the end of the phase",
    ),
    Phrase(
        "advances_by",
        "instead of rolling",
        r'^add (\d)" to BEARER move characteristic … in which it advances instead of rolling a d6',
        "in the movement phase",
    ),
    # Weapons that do no damage.
    Phrase(
        "afflicts stunned ?lasts:next_round",
        "stunned",
        r"^if an enemy (?P<enemy>@\w+) model is hit by any ITSELF it is stunned"
        r" … until the end of the next battle round"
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
