"""Rules that take up a whole sentence, and no condition but their own. They mean changes as the effects do.

Each has the parts that make it what it is. Only its spare words and the `LINKS` may come between them.
One that means no known change is unapplied, and leaves the rest of its text standing.
"""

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

_LINKS = """
    BEARER WEAPON a an and are as at be by can for from if in is it its may model models must of on that the their
    they this to when with you
"""
LINKS = frozenset(_LINKS.split())

_STRIKES = rf"{ON_A} … (?:suffers|inflict) (?P<count>a|1|d3) mortal wounds?"
_AN_ENEMY = '1 1" enemy pick single target within'
_FALLS = "BEARER is taken out of action"
_KIND = r"@\w+(?: of @\w+)?"
_ABLE = "(?:is on the battlefield and|is) not shaken"

_OF_WEAPONS = (
    Phrase(
        "supercharge",
        "supercharged",
        r"can be supercharged … increase the strength and damage of the weapon by (\d) … unmodified hit rolls? of 1"
        rf" … {SLAIN} … {AFTER_SHOTS}",
        "any before do firing so supercharge supercharged",
    ),
    Phrase(
        "shots_are_attacks",
        "number of shots",
        "shots equal to (?:its|BEARER) attacks",
        "characteristic fires makes number",
    ),
    Phrase("both", "both,subtract", r"^if you (?:pick|use) both … subtract (\d) from all hit rolls", "made"),
    Phrase(
        "reroll_damage ?ranged",
        "random",
        "reroll the damage … BEARER ranged weapons … random damage",
        "characteristic have",
    ),
    Phrase(
        "reroll_shots ?friends ?pick ?once:phase ?shooting_time",
        "number of attacks",
        f"once per shooting phase … pick TEAM to shoot a (?P<weapon>heavy) weapon … reroll the d6 … number of attacks"
        f" … ~{_ABLE}",
        "determining make",
    ),
    Phrase("harmless", "damage", r"^WEAPON (?:does not inflict any|inflicts no) damage$"),
    Phrase("markerlight", "see", r"^see … (?:ITSELF|@?markerlights?) rules?"),
    Phrase(
        "written",
        "WEAPON,roll ",
        r"roll (?:once |a d[36] )?(?:to determine|for) (?:the strength|its ap)",
        "after all attacks before each fired firing selecting shots target targets those time",
    ),
    Phrase(
        "one_use", "once per battle", r"^(?:WEAPON|you) can only (?:be used|be fired|use WEAPON) … once per battle$"
    ),
    Phrase(
        "slays",
        "instantly",
        rf"{DIE} each time a model suffers damage from WEAPON"
        " … you roll higher than the model remaining number of wounds … instantly taken out of action$",
    ),
    Phrase(
        "drills_on",
        "keep rolling",
        rf"{DIE} each time a model suffers damage from WEAPON … on a (\d)\+ the model suffers a mortal wound"
        r" … roll another d6 … ~this time the model suffers a mortal wound on a \d\+"
        " … keep rolling a d6 increasing the score required to cause a mortal wound by 1 each time"
        " … until the model wounds are reduced to 0 or the roll is failed$",
    ),
    Phrase(
        "strike:kill",
        "by an attack made,mortal",
        rf"an? (?:(?P<enemy>@\w+) )?model is (?:slain|taken out of action) by an attack made (?:by|with) WEAPON"
        rf' … {DIE} for (?P<each>each) (?:enemy )?model within (?P<reach>\d)" of that model … {_STRIKES}',
        "being each rolled time",
    ),
    Phrase("stationary_only", "cannot be fired", "cannot be fired if … moved", "during firing movement phase"),
    Phrase(
        "against_weaker",
        "toughness,whichever",
        r"strength or toughness … wound roll … whichever is lowe(?:st|r)$",
        "attack characteristic determine either making shooting target use weapon web",
    ),
    Phrase("mount", "mount", r"^after … on this mount … attack with its mount", "attacks close combat makes"),
    Phrase("mount", "pick to use", "pick to use WEAPON", "fights"),
    Phrase(
        "fires_in_combat", "can be fired", 'can be fired within 1" … target enemy models within 1"', "enemy friendly"
    ),
    Phrase(
        "ammunition",
        "ammunition",
        r"(?<=BEARER )fires ([\w -]{1,450}?) you can pick 1 kind of ammunition",
        "above apply below corresponding modifier opposite table",
    ),
    Phrase(
        "pick_a_weapon", "pick 1 of", r"^pick 1 of BEARER … ~(?P<ranged>assault rapid fire heavy or pistol) … weapons$"
    ),
    Phrase("also", "is also a", r"ranged profile of an? ([a-z ]{1,30}) is also a \w+ weapon$"),
    Phrase(
        "afflicts stunned ?lasts:next_round",
        "stunned",
        r"(?P<enemy>@\w+) model is hit … is stunned … end of the next battle round … cannot fire overwatch"
        r" … or be readied … subtract (\d) from hit rolls",
        "ITSELF any enemy made opponent until your",
    ),
    Phrase(
        "afflicts ?lasts:round",
        "any hits",
        r"subtract (\d) from hit rolls … (?P<enemy>@\w+) models … suffered any hits … end of the battle round",
        "ITSELF have made opponent until your",
    ),
)

_OF_WOUNDS = (
    Phrase(
        "reanimation",
        "restored",
        r"injury roll … unmodified (?:roll of )?6 … restored to 1 wound … no flesh wounds$"
        r" … ~not taken out of action … ~does not suffer a flesh [rw]ound",
        "instead made remaining",
    ),
    Phrase(
        "drone",
        "intercept",
        rf'friendly (?:{NAMES} )?model within 3" … BEARER can intercept … BEARER suffers (?:1|a) mortal wound$'
        " … ~does not lose those wounds",
        "any attack does lose made melee or ranged result weapon would wounded wounds",
    ),
    Phrase(
        "drone",
        "@drone",
        rf'@drone is within 3" … friendly {NAMES} … mortal wound on the @drone … does not suffer any damage',
        "attack enemy inflict successfully target wounds",
    ),
    Phrase(
        "reroll_ignored_ones",
        "similar",
        r"already has … similar (?:ability|effect) … reroll 1s?",
        "ability applies effect making pick rolls these which",
    ),
    Phrase("no_injury_roll", "injury", r"^do not make … injury rolls for (?:BEARER|a @[\w@ ]{1,200} model)$", "any"),
    Phrase(
        "ignore_mortals ?perils",
        "perils",
        rf"suffers perils of the warp … {DIE} … each mortal wound … {ON_A} … {KEPT}",
        "suffer",
    ),
    # Mortal wounds from no attack.
    Phrase(
        "strike:charge",
        "charge,mortal",
        rf"(?:finishes a charge move|has charged) … {DIE} … {_STRIKES}",
        f"{_AN_ENEMY} after",
    ),
    Phrase(
        "strike:fight",
        "start of,fight phase,mortal",
        rf'start of (?:the|each) fight phase … {DIE} … {_STRIKES} … within 1" … ~(?P<each>for each) enemy'
        " … ~once per (?P<once>battle)",
        f"{_AN_ENEMY} TEAM",
    ),
    Phrase(
        "strike:psychic",
        "start of your turn,mortal",
        rf'start of your turn … psychic phase … {DIE} … {_STRIKES} … closest enemy model within (?P<reach>\d+)"',
        "being each rolled",
    ),
    Phrase(
        "strike:out_of_action",
        "out of action,mortal",
        rf'{_FALLS} … {DIE} … {_STRIKES} … (?P<each>each) model within (?P<reach>\d)"',
        "battlefield before burst contained energies out removing warp within",
    ),
    Phrase(
        "strike:out_of_action ?fighting",
        "out of action,mortal",
        rf"{_FALLS} … fight phase … {DIE} … {_STRIKES} … enemy model that made the attack",
        "action after all attacks has made out took",
    ),
    Phrase(
        "strike:saved_on_6 ?fighting ?unshaken",
        "saving throw of 6",
        rf"unmodified saving throw of 6 … fight phase … {_ABLE} … enemy model that made the attack"
        " … suffers (?P<count>a|1|d3) mortal wounds?",
        "after all attacks each has made roll time",
    ),
    Phrase(
        "strike:missed_on_1 ?fighting ?unshaken",
        "1 or less",
        rf"^if any hit rolls of 1 or less … target BEARER in the fight phase … unless BEARER is shaken … {DIE}"
        rf" … {_STRIKES} … model that made the attack",
        "after all attacks been have made resolved",
    ),
    Phrase(
        "last_attack_on ?once:phase",
        "before removing",
        rf"^when TEAM is taken out of action … {DIE} before removing that model … {ON_A}"
        " … make a shooting attack with 1 weapon … or make a single attack",
        "fight phase shooting were",
    ),
    Phrase(
        "mends_on ?friends ?pick ?once:round",
        "flesh wound is removed",
        rf"^at the end of the movement phase … pick a friendly (?P<named>{NAMES}) model that has any flesh wounds"
        rf' … within (?P<near>\d)" of BEARER … {DIE} {ON_A} 1 flesh wound is removed'
        " … ~as long as BEARER is not shaken or readied and did not fall back or make a charge attempt this phase",
    ),
    Phrase(
        "splits",
        "taken out of action",
        rf"^when an? (?P<from>{NAMES}) is taken out of action you can (?:set up|replace that model with) (\d)"
        rf' (?P<into>{_KIND}) … ~within 1 2" of the slain model before it i[st] removed',
    ),
)

_OF_POWERS = (
    Phrase("warp_charge", "warp charge", r"^[\w@ ]{1,40} has a warp charge value of (\d+)$"),
    Phrase(
        "psybolt_range",
        "closest,mortal",
        r'closest enemy model within (\d+)" … suffers 1 mortal wound$',
        "manifested visible",
    ),
    Phrase(
        "bolt",
        "closest,mortal",
        r'closest enemy model within (?P<reach>\d+)" … suffers (?P<count>a|d3) mortal wounds?$',
        "him manifested visible",
    ),
    Phrase("psybolt", "11+", r"psychic test was 11\+ … d3 mortal wounds instead", "result suffers target"),
    Phrase(
        "psybolt_damage",
        "11+,@",
        rf"target model is an? (?P<enemy>{NAMES}) … (d3) mortal wounds … even if … test was not 11\+",
        "ITSELF manifested power psybolt psychic result successfully suffers target",
    ),
    Phrase(
        "psybolt_range",
        "psybolt",
        r'manifests? the psybolt … (?:has a range of|range of the power is) (\d+)"',
        '18" instead power psychic',
    ),
    Phrase(
        "psykers:1",
        "up to 2",
        "pick a @psyker … pick up to 2 TEAM",
        "attempt do kill manifest phase powers psychic so team turn your",
    ),
    Phrase("psychic_range", "ranges", r'ranges of all psychic powers … increased by (\d)"', "TEAM manifested"),
    Phrase(
        "denials:1",
        "deny",
        rf"(?:deny 1 psychic power|1 additional deny the witch) … each (?:psychic phase|{ROUND})",
        "@psyker attempt make manner same",
    ),
    Phrase("", "already do so", "can already do so … 1 additional attempt", "deny each make phase power psychic"),
    Phrase(
        "deny_dice:1",
        "this attempt",
        "1 d6 instead of 2d6 … resisted if the roll is greater",
        "attempt making manifested power psychic result roll test than",
    ),
    Phrase("psychic_ward", "targeted or affected", "^BEARER cannot be targeted … by psychic powers$", "affected or"),
    Phrase("spares", "not affected", rf"^({NAMES}) are not affected$"),
)

_OF_THE_ROUND = (
    Phrase(
        "attacks_are",
        "result is",
        r"^roll a (d[36]) … (?:selected|chosen) to (?:attack|fight) … result is the attacks",
        "attacking characteristic end fight phase until",
    ),
    Phrase(
        "move_is",
        "increased to",
        r'move characteristic is increased to (\d+)" … ~gains the (?P<gains>@\w+(?: and @\w+)?) keywords?',
        "does",
    ),
    Phrase(
        "advances_by",
        "instead of rolling",
        r'^add (\d)" … advances instead of rolling',
        "characteristic d6 move movement phase which",
    ),
    Phrase(
        # The game keeps who is within 1" now, and no more, so it never stands in the way of this.
        "",
        "started the movement",
        r'started the movement phase within 1" … no enemy models within 1" … charge attempt instead',
        "TEAM back but enemy falling make move or pick remaining stationary there",
    ),
    Phrase(
        "holds_enemies",
        "roll off",
        '@infantry model within 1" … OPPOSED would fall back … roll off',
        "controlling players",
    ),
    Phrase(
        "supports_within",
        "declares a charge",
        r'declares a charge against TEAM … BEARER within (\d+)" … may fire overwatch',
        "1 also charging enemy targeted targets were",
    ),
    Phrase("no_overwatch no_retreat", "cannot react", "^enemy models cannot react … BEARER charge$", "target"),
    Phrase(
        "fights_first counts_as_charged",
        "considered to have charged",
        'within 1" of an enemy … start of the fight phase … considered to have charged',
        "TEAM",
    ),
    Phrase(
        "fights_twice",
        "second time",
        'BEARER has fought … fight for a second time … within 3" of any enemy',
        "after fight first later phase pick same selected time turn your",
    ),
    Phrase(
        "shoots_again_on ?once:phase",
        "shoot again",
        rf"^after BEARER has shot in the shooting phase … {DIE} … {ON_A} … immediately shoot again"
        " … ~but can only target the nearest enemy model",
    ),
    Phrase(
        "missed_on ?fighting ?whole_team ?lasts:phase",
        "exactly matches",
        "^until the end of the phase each time an opponent targets TEAM … makes a hit roll that before modifiers"
        " … exactly matches your d6 result that hit roll fails$",
    ),
    Phrase(
        "last_stand",
        "immediately fight",
        rf"{_FALLS} … fight phase … before it has made its attacks … immediately fight",
        "battlefield before being phase removed",
    ),
    Phrase(
        "own_grenade",
        "grenade",
        "BEARER and 1 other TEAM … each fire a grenade",
        "TEAM able any armed being each fire firing grenade instead only other phase shooting single weapon weapons",
    ),
    Phrase(
        "-hit_modifier ?other ?shooting",
        "immediately shoot",
        rf"enemy models are set ?up within \d+\" … immediately shoot … subtract (\d) from these hit rolls … ~{_ABLE}",
        "1 any but during end phase resolving shooting shots then these those were your",
    ),
    Phrase(
        "-to_be_hit ?friends ?other ?shooting",
        "targeted by",
        r"^enemy models … targeted by BEARER … shooting phase … -(\d) penalty … hit rolls … end of the phase",
        "suffer until",
    ),
    Phrase(
        "unmourned",
        "penalty to their nerve",
        r"not suffer any penalty … nerve tests … friendly @\w+ being out of action",
        "do",
    ),
    Phrase(
        "reroll_break",
        "is broken",
        "reroll the d6 … kill team is broken … whether or not",
        "determine morale phase your",
    ),
    Phrase(
        "never_leaves",
        "cannot retreat",
        "cannot retreat or fall back unless … @commander",
        "TEAM battlefield however kill team there your",
    ),
    # Command points. Where a Tactic sets off the die, the players roll it and say so.
    Phrase(
        "command_points:1 ?once:battle",
        "start the battle",
        r"start the battle with 1 additional command point … ~only be spent to use an? @\w+ tactic$",
        "battle-forged kill team your",
    ),
    Phrase(
        "command_points:1 ?other",
        "gain,command point",
        rf"{DIE} … (?:use|uses) (?:an?|the) [\w@ ]{{0,40}}?tactic … {ON_A} … (?:re)?gain (?:a|1) command point$"
        rf" … ~{_ABLE}",
        "each long opponent time",
    ),
    Phrase(
        "command_points:1 ?counted",
        "refunded",
        rf"^{DIE} … use a tactic … {ON_A} … command points spent … refunded$ … ~{_ABLE}",
        "each immediately tactic time while",
    ),
    Phrase(
        "opening_points ?once:battle",
        "first battle round",
        r"^at the start of the first battle round you gain (d3) command points$",
    ),
    Phrase(
        "point_on ?once:round",
        "additional command",
        rf"^{DIE} … start of each battle round … {ON_A} … gain 1 additional command point$ … ~{_ABLE}",
    ),
    Phrase(
        "points_lapse ?once:round", "is lost at", "command point is lost … if not used", "additional battle end round"
    ),
)

# What a sentence says of the others in its text, or of another ability.
_OF_ABILITIES = (
    Phrase("written", "included", r"^add \d to BEARER \w+ characteristic … already included", "profile"),
    Phrase("written", "may take", r"^BEARER may take an? ITSELF$"),
    Phrase("counted_already", "this increase", r"^this increase … (?:has been added|is included) … profile$"),
    Phrase("once_a_battle", "only be used", "^this ability … once per battle$", "only used"),
    Phrase(
        "unless_it_ran",
        "loses this benefit",
        rf"advances or charges … loses this benefit … end of the {ROUND}",
        "however until",
    ),
    Phrase(
        "stances ?fighting",
        "stance",
        r"each fight phase … pick a combat stance … either the [\w@ ]{1,60} stance$",
        "adopt duration phase start",
    ),
    Phrase(
        "pick ?friends ?once:phase ?shooting_time",
        "supply",
        r'supply 1 friendly model within (?P<near>\d+)" … once per shooting phase … ~not shaken',
        "ammo",
    ),
    Phrase("pick ?friends", "before deployment", "^before deployment … pick up to d3 TEAM$"),
    Phrase(
        "orders",
        "issue an order",
        r"^once per battle round … not shaken … issue an order",
        "1 @leader @officer battlefield kill members or other phase pick shooting start team these your",
    ),
    Phrase(
        "limits ?damage_1",
        "only",
        rf"only (?:gets|receives the benefit of) its {TITLE} ability … damage (?:characteristic of )?1$",
        "against attacks",
    ),
    Phrase("loses", "no effect", rf"^the {TITLE} ability has no effect on (?:BEARER|@\w+)$"),
    Phrase("loses", "purposes", rf"^BEARER is not treated as TEAM … purposes of {TITLE}$"),
    Phrase(
        "loses:voice_of_command",
        "an order",
        "^BEARER may not … affected by an order",
        "@voice ability command part picked",
    ),
    Phrase(
        "more_options",
        "randomly determine",
        r"randomly determine which ([\w@ ]{1,40}) is being chanted … 2 d6 instead of 1",
        "each roll time",
    ),
    Phrase(
        "a_round_ahead",
        "1 higher",
        rf"battle round as being 1 higher … from their {TITLE} ability$",
        "TEAM actually bonuses count current determining get than what",
    ),
    Phrase(
        "a_bonus",
        "instead gain",
        rf"do not have the (?P<not_having>[\w@ ]{{1,40}}) ability … instead gain the {TITLE} bonus$",
        "TEAM",
    ),
)

# What only explains another sentence, or settles something that the players measure.
_ASIDES = (
    Phrase("", "profile", r"pick 1 (?:or (?:both|more) )?of (?:the|its) profiles", "attacking below vbelow"),
    Phrase(
        "",
        "profile",
        r"use the (?:ranged|melee) profile",
        "attacks close combat firing making melee or overwatch profile shooting use",
    ),
    Phrase("", "can be used", r"used as a ranged weapon … melee weapon$"),
    Phrase("", "not visible", r"^WEAPON can (?:be fired at|target) … not visible"),
    Phrase(
        "",
        "generate",
        r"cannot (?:themselves )?generate any (?:further|additional)",
        "additional attacks extra hit rolls these",
    ),
    Phrase("", "first time", r"^this ability … first time BEARER fights", "battle each only round used"),
    Phrase("", "landed", "instead place BEARER … would have landed", "close point possible where would"),
    Phrase("", "bring it", r'^this can bring it within 1"', "enemy"),
    Phrase(
        "", "resolve", "^resolve … before (?:choosing|issuing)", "1 all attempts effect effects first next order second"
    ),
    Phrase("", "done so", "has done so … cannot fire overwatch or retreat", "once phase rest"),
    Phrase("", "roll-off", "only do so if … wins the roll-off", "back controlling fall player would"),
    Phrase(
        "",
        "weapon is any",
        r"an? \w+ weapon is any weapon",
        "@obsession includes name particular profile purposes roll shuriken whose word wounds",
    ),
    Phrase(
        "",
        "to issue an order",
        "^to issue an order … pick which order",
        '12" @astra_militarum @commander @leader @officer another friendly issue list opposite or other pick shaken '
        "than wish within your",
    ),
    Phrase("", "1 order", "1 order per battle round$", "affected only"),
    Phrase(
        "",
        "both results",
        "benefit of both results",
        "@canticle TEAM additional chanted d6 duplicate first instead just no receive result rolled turn",
    ),
    Phrase("", "priority target", "pick a datasheet … priority target", "battle first kill round start team your"),
    Phrase("", "can only be", r"^this … only be (?:used|spent) … @\w+ tactics?", "battle command point round"),
    Phrase("", "reduced to 0", "instead automatically taken out … reduced to 0 wounds$", "action"),
    Phrase("", "long range rule", "BEARER grenade weapons … long range rule$", "affected"),
    Phrase("", "only", r"^[\w@ ]{1,60} with (?:(?:ITSELF|@\w+) @?only|@\w+_only)$"),
    Phrase(
        "",
        "specialists",
        r"^[\w@ -]{1,40} (?:cannot|may not) be @?specialists",
        "cannot do experience fire gain not part team",
    ),
    Phrase("", "move across", r"advances it can move across … ~not there", "TEAM terrain were"),
    Phrase(
        "",
        "heroic",
        r"^you can use the @heroic_intervention\w* tactic … pile-in move",
        '3" 6" @commander any do enemy make rather so than there within your',
    ),
    Phrase(
        "",
        "immediately after",
        rf"^immediately after making a shooting attack … can move as if it were the movement phase … ~with {NAMES}"
        " … ~other than firing overwatch … ~though it cannot advance as part of this move",
        "firing",
    ),
    Phrase(
        "",
        "aura tactics",
        r'^(?:add \d" to|increase) the range of (?:a|all) @\w*aura tactics … ~used by BEARER by \d"$'
        r' … ~for each friendly @\w+ that is within \d" of that @\w+$',
    ),
    Phrase(
        "",
        "instead of the closest",
        r'^if you manifest the psybolt psychic power … target any visible enemy model within 18"'
        " … instead of the closest$",
        "them",
    ),
    Phrase("", "separate model", "^it is treated as a separate model but cannot move for any reason$"),
    Phrase(
        "", "accompanies", r'more than \d" from the model it accompanies … removed from the battlefield$', "any point"
    ),
    Phrase("", "not count as", "^it does not count as having been taken out of action$"),
    Phrase("", "discard the highest", "^at the start of each fight phase roll 2 d6 and discard the highest result$"),
    # What is true of any model that another splits into.
    Phrase("", "following rules", "^the following rules apply when 1 of these models is taken out of action$"),
    Phrase("", "cannot be set up", "^if these models cannot be set up this ability has no effect$"),
    Phrase("", "no weapons or", rf"^an? {_KIND} has no weapons or equipment$"),
    Phrase(
        "",
        "are set up",
        rf"^if an? {NAMES} that is a @specialist … any {_KIND} that are set up are not @specialists$",
        "action out taken",
    ),
    Phrase(
        "",
        "never considered",
        rf"^{_KIND} and {_KIND} are never considered to have charged … are set up$",
        "battle round which",
    ),
    Phrase(
        "",
        "not treated as part",
        rf"^{_KIND} and {_KIND} are not treated as part of your kill team … if your kill team is broken"
        " … not treated as friendly models … nerve tests$",
        "determining purposes",
    ),
    # It is a switch, which its player then leaves off.
    Phrase("", "instinctive", "ignores its @instinctive_behaviour ability$", "IT"),
)

RULES = (*_OF_WEAPONS, *_OF_WOUNDS, *_OF_POWERS, *_OF_THE_ROUND, *_OF_ABILITIES, *_ASIDES)
