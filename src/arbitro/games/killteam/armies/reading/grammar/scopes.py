"""The phrases that say whom an ability reaches, how often, for how long, and what only the players can see.

They hold for the whole of their sentence, and are taken out of it in this order. One that means nothing is only said
for clarity. One that ends in "!" names the models that the sentence is about, and leaves IT in its place.
"""

from arbitro.games.killteam.armies.reading.grammar.phrases import NAMES, ROUND, TITLE, A, Phrase

_WHILE = r"(?:(?:while|if|when) (?:it is|they are) |that (?:is|are|as) |while )?"
_GIVER = r"(?:BEARER|it)"
_PHASE = r"(?:movement|psychic|shooting|fight)"

SCOPES = (
    Phrase("", "manifested", r"^if manifested(?: then)?"),
    Phrase("", "battle-forged", r"if your kill team is battle-forged(?: then)?"),
    Phrase("", "when they do", r"^when they do(?= you can)"),
    Phrase("whole_team", "as long as", r"as long as the attack was(?= made by TEAM)"),
    # How the bearer stands.
    Phrase(
        "present unshaken",
        "on the battlefield and",
        rf"(?:as long as|while|if) {_GIVER}(?: ALLIED)? is on the battlefield and not shaken",
    ),
    Phrase("present", "on the battlefield", rf"(?:as long as|while) {_GIVER} is on the battlefield"),
    Phrase(
        "unshaken",
        "shaken",
        rf"(?:as long as|if|and) {_GIVER} is not shaken|unless {_GIVER} is shaken(?: or out of action)?"
        r"|(?:(?<=BEARER )|(?<=ALLIED )|(?<=APART )|(?<=models ))(?:that (?:is|are) not shaken|(?:other|rather) than "
        r"shaken models)",
    ),
    Phrase("allied", "ALLIED", r"ALLIED"),
    Phrase("allied others", "APART", r"APART"),
    Phrase("opposed", "OPPOSED", r"OPPOSED"),
    # How often, when, and for how long.
    Phrase("once:round", "round", rf"once per {ROUND}|in each {ROUND}$"),
    Phrase("once:battle", "once per", r"once per battle"),
    Phrase("once:phase shooting_time", "once per", r"once per shooting phase"),
    Phrase("once:phase", "each", r"in each phase|once in each psychic phase"),
    Phrase(
        "at",
        "start of",
        rf"at the start of (?:the|each) (first battle round|battle round|{_PHASE}(?= phase))(?: phase)?",
    ),
    Phrase("lasts:round", "until", r"until the (?:start of the )?next (?:friendly )?psychic phase"),
    Phrase("lasts:round", "round", rf"(?:until the end|for the remainder) of (?:the|that|this) {ROUND}"),
    Phrase("lasts:phase", "phase", r"until the end of (?:the|this|that) phase|(?:in this|for that|this) phase"),
    Phrase("lasts:battle", " of the", r"(?:until the end|for the remainder) of the (?:battle|mission)"),
    Phrase("", "attack", r"until that attack has been resolved|for the duration of the attack"),
    # What only the players can see.
    Phrase(
        "datasheet",
        "priority target",
        r"that target a model from the datasheet … that is your kill team priority target",
    ),
    Phrase("unseen", "not visible", r"i[ft] the target is not visible to BEARER"),
    Phrase(
        "not_nearest",
        "nearest",
        r"any (?:target|model) other than the nearest (?:visible )?enemy model"
        r" … ~if it declares a charge against any model other than the nearest enemy model",
    ),
    Phrase("target_engaged", "another", r'that target an enemy that is within 1" of another TEAM'),
    Phrase("near_terrain", "terrain", r'if the target is within (\d)" of (?:a|any) terrain(?: feature)?'),
    Phrase("near_terrain", "terrain", r'(?<=if BEARER )is completely visible but within (\d)" of any terrain'),
    Phrase("other", "visible to", r"if the target is also visible to @\w+"),
    Phrase("other", "in common", r"against enemy models that do not have a @?faction keyword in common with it"),
    Phrase(
        "other",
        "base of",
        r"(?<=^if )the base of(?= TEAM) … is touching the base of … at least 2 other friendly @\w+ models",
    ),
    Phrase("other", "is issued", r"is issued the @\w+ order and it"),
    Phrase("other", "earlier", rf"if it suffered any wounds earlier in the {ROUND}"),
    Phrase("other", "every", r"if every TEAM is a @\w+"),
    Phrase(
        "other",
        "no more than half",
        r"provided that it remained stationary or … made a normal move of no more than half"
        rf" … of its move characteristic in the movement phase of this {ROUND}",
    ),
    Phrase(
        "other",
        "at the start of your",
        r'if it was within \d+" of them at the start of your turn in the movement phase',
    ),
    Phrase("other", "takes an enemy", r"(?<=^if BEARER )takes an enemy model out of action in the fight phase"),
    Phrase("other", "greater good", r"that use their @?for the greater good ability"),
    Phrase("", "greater good", r"uses their @?for the greater good ability or when they(?= fire overwatch)"),
    Phrase("option", "stance", rf"^if you pick the {TITLE} stance"),
    Phrase("having", "TEAM with the", rf"(?<=TEAM )with the {TITLE} ability"),
    Phrase("having", "that has the", rf"that has the {TITLE} ability"),
    # So much for each of some things, which the players count.
    Phrase("counted opposed", "for each of", r'for each of BEARER that is within (?P<near>\d+)" of that model'),
    Phrase("counted opposed", "for each BEARER", r'for each BEARER that is within (?P<near>\d+)" of that model'),
    Phrase("counted", "for each enemy", r'for each enemy model within 1" of it'),
    Phrase(
        "counted", "for each other", r"for each other TEAM that has taken an enemy model out of action with an attack"
    ),
    Phrase("counted", "for each flesh", r"for each flesh wound it has suffered"),
    Phrase("counted", "for each psychic", rf"for each psychic power they manifested earlier in the {ROUND}"),
    # Distances.
    Phrase("enemy_near", "against enemy", r'against enemy models that are within (\d+)" of BEARER'),
    Phrase("closer", "within", r'that target an enemy model that is within (\d+)" of the firing model'),
    Phrase("closer", "target is within", r'if the target is within (\d+)" of BEARER'),
    Phrase("closer", "or less", r'that target enemies at (\d+)" or less'),
    Phrase(
        "farther",
        "more than",
        r'if (?:they are|the firing model is) more than (\d+)" away from (?:those models|BEARER)',
    ),
    Phrase("opposed lasts:phase", "against enemy @", rf'against enemy (?P<beside>{NAMES}) within (?P<reach>\d+)"'),
    Phrase("", "and visible", r"and visible to(?= BEARER)|and visible to (?:him|it)"),
    Phrase("", "a visible", r"(?<=pick a )visible"),
    Phrase("near", "within", rf'{_WHILE}within (\d+)" of BEARER(?! as the target)|while they are within (\d+)" of it$'),
    Phrase(
        "near opposed", "of TEAM", rf'(?:(?<=enemy models )|(?<=nerve test for a model )){_WHILE}within (\d+)" of TEAM'
    ),
    Phrase(
        "near",
        "within",
        r'(?<=^pick a model )within (\d+)"$|(?:(?<=friendly model )|(?<=friendly models ))within (\d+)"(?! of)',
    ),
    Phrase(
        "",
        "unless BEARER",
        rf'^unless(?= BEARER is) … is within (?P<away>\d+)" of {A}friendly (?P<beside>{NAMES}) model',
    ),
    Phrase("", "of a friendly model", rf'{_WHILE}within (?P<reach>\d+)" of a friendly model'),
    Phrase(
        "",
        "within,@",
        rf'{_WHILE}within (?P<reach>\d+)" of {A}(?:(?P<allied>friendly )|(?P<opposed>enemy ))?(?P<beside>{NAMES})'
        r"(?: models?|(?P<ours> TEAM| from your kill team))?",
    ),
    # Whom the attack is at.
    Phrase("!", "opponent", rf"(?:(?<=that target )|(?<=that targets ))(?:a )?(?P<named>{NAMES})"),
    Phrase(
        "enemy",
        "@",
        r"(?:(?:that|which) targets?|(?:when )?targeting|against|if the target is|when attacking|attacks(?= any)) "
        rf"{A}(?:enemy )?(?:models with the )?({NAMES})(?: models?| keyword(?: or faction keyword)?)?",
    ),
    Phrase("enemy:@fly", "can fly", r"(?:that targets?|against) (?:a model|models) that can @?fly"),
    Phrase("enemy", "charged by", rf"(?<=charged )by an? ({NAMES}) model"),
    Phrase("lacking", "other than", r"other than models that can (@fly)"),
    # Whom it is about.
    Phrase("chosen_friend", "you chose", r"^if you chose a friendly model"),
    Phrase("chosen_enemy", "you chose", r"^if you chose an enemy model"),
    Phrase(
        "pick",
        "",
        r"(?:you can |when you )?(?:pick|chose)(?! an enemy model with )(?= (?:an?|1|another) (?:other"
        r" )?(?:friendly|enemy|model|TEAM|@))(?: 1)?",
    ),
    Phrase("opposed", "opponent", r"when(?:ever)? an opponent takes a nerve test for(?= a model)"),
    Phrase("ordered!", "ordered", r"the ordered model"),
    Phrase("opposed!", "their kill", r"(?:a model|models) from their kill team"),
    Phrase(
        "opposed!",
        "enemy",
        rf"(?:an? |any |all )?enemy (?:(?P<named>{NAMES})(?: models?)?|models?)(?! cannot fire| that target)",
    ),
    Phrase(
        "friends!",
        "friendly",
        rf"(?:an? |all )?(?P<others>(?:an)?other )?friendly (?:(?P<named>{NAMES})(?: models?| units)?|models?)",
    ),
    Phrase("friends others!", "another", r"another TEAM"),
    Phrase(
        "!",
        "@",
        rf"(?<!performed )(?:an? |1 |pairs of )?(?P<others>(?:an)?other )?(?<!the )(?<!its )(?<!performed a"
        rf" )(?P<named>{NAMES})"
        r"(?![\w@ -]{0,30} (?:ability|tactic))"
        r"(?: models?| TEAM| from your kill team)?",
    ),
    Phrase("anyone!", "model", r"(?:(?<=for )|(?<=of )|(?<=to )|^)(?:a )?models?(?! (?:which|makes|attacks|is|has))"),
)
