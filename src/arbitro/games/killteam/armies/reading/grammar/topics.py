"""What a sentence is about, when its words are not all understood: nothing that the referee keeps, or which rolls."""

import re

from arbitro.games.killteam.state.abilities import Role

# A sentence with one of these words could change a roll, or the state of a game.
_ROLES: tuple[tuple[str, tuple[Role, ...]], ...] = (
    (r"nerve|leadership|shaken|broken", ("nerve",)),
    (
        r"charges?|charged|advances?|advanced|fall back|fell back|retreat\w*|react|readied|move characteristic"
        r"|dangerous|falling",
        ("moving",),
    ),
    (r"psychic|psybolt|deny|@?psykers?|perils", ("psychic",)),
    (r"command points?|tactics?", ("command",)),
    (r"mortal|regains|recovers|flesh wounds?|loses a wound|perils|falling|injury", ("suffering",)),
)
_MAKING = (
    r"hit rolls?|wound rolls?|hits?|damage|ap|strength|attacks?|shots?|skill|shoots?|fires?|firing|fights?|weapons?"
    r"|overwatch|obscured|twice|orders?|ammunition|range characteristic"
)
_FACING = (
    r"saves?|saving|toughness|injury|wounds|a wound|obscured|cover|is hit|targets? (?:BEARER|TEAM)|out of action|slain"
    r"|mortal"
)
_AGAINST_IT = r"targets? (?:BEARER|TEAM)|targeted|enemy models?|opponents?"
_VAGUE = r"page|bonus(?:es)?|benefit|table|characteristic|modifiers?|penalt\w+|reroll|@?canticles?|abilit(?:y|ies)"
ALL_ROLES: tuple[Role, ...] = ("shooting", "fighting", "shot", "fought", "suffering", "nerve", "moving", "psychic")

# What happens between games or before the first round, whatever else the sentence speaks of.
_BETWEEN_GAMES = (
    r"casualty rolls?|@convalescence|@intelligence|determine a mission|the mission ends|@scouting phase"
    r"|@\w*traps strategy|must be included|objective marker"
    r"|be drawn from|@?regimental_doctrine|benefit from an? @\w+|@legion_trait|specialism|^after deployment"
    r"|(?:ITSELF|@cult_ambush) rolls|^(?:@\w+ ?)+$"
)
# What only the players measure or keep, if the sentence could change nothing else.
_ON_THE_TABLE = (
    r"piles in|consolidates?|climbs?|move across|set (?:it |them )?up|deployment|experience"
    r"|@?specialists?|reserve|immediately move"
)
# A sentence that limits or replaces what another says.
_QUALIFIER = (
    r"\b(?:this|that) (?:ability|bonus|benefit|effect|(?:invulnerable )?save|rule)\b"
    r"|^(?:however|otherwise|but|this (?:only|does|is|applies)|only)\b|^pick 1|\b(?:following|table|only$)"
)
_ROLLS = (
    r"(?:hit|wound|injury|charge) rolls?|tests?|saves?|saving|leadership|is hit|broken|number of attacks"
    r"|charge distance"
)
_FRIENDS = r"friendly|ALLIED|APART|TEAM|your kill team|enemy models|another \S+ model"


def _has(words: str, sentence: str) -> bool:
    return bool(re.search(rf"(?<![^ ])(?:{words})(?![^ ])", sentence))


def roles_of(sentence: str) -> list[Role]:
    """Those in which it could change what happens to a model. None, if it has no word for any."""
    sentence = re.sub(r"warp charge|(?:next|friendly) psychic phase|(?:not|than) shaken|is shaken", "", sentence)
    roles = [role for words, named in _ROLES if _has(words, sentence) for role in named]
    close, far = _has("fights?|melee|close combat", sentence), _has("shoot\\w*|ranged|fires?|overwatch", sentence)
    making = _has(_MAKING, sentence)
    facing = _has(_FACING, sentence) or (making and _has(_AGAINST_IT, sentence))
    sides: dict[Role, bool] = {
        "shooting": making and (far or not close),
        "fighting": making and (close or not far),
        "shot": facing and (far or not close),
        "fought": facing and (close or not far),
    }
    return [*(role for role, could in sides.items() if could), *roles]


def is_elsewhere(sentence: str) -> bool:
    """Whether it plainly changes nothing that the referee rolls or keeps."""
    if _has(_BETWEEN_GAMES, sentence):
        return not roles_of(sentence.replace("out of action", "")) and not _has("characteristic", sentence)
    return _has(_ON_THE_TABLE, sentence) and not roles_of(sentence) and not _has(_VAGUE, sentence)


def qualifies(sentence: str) -> bool:
    return bool(re.search(_QUALIFIER, sentence))


def speaks_of_friends(sentence: str) -> bool:
    """Whether it could change the rolls of its bearer's friends, or those made against them."""
    of_itself = re.match(r"BEARER|an? @\w+ can|\S+ has ", sentence)
    return _has(_FRIENDS, sentence) and _has(_ROLLS, sentence) and not of_itself


def only_for(sentence: str) -> str:
    """The keyword of the only friends that it could be about, if it has one."""
    named = re.search(r"each time an? (@\w+) (?:model )?is hit", sentence)
    return named[1] if named else ""


def brings_models(sentence: str) -> bool:
    """Whether it is about models that come on to the table, which is no part of any roll."""
    return _has(
        r"set up|replace that model|no weapons or equipment|following rules|are not (?:@specialists|treated as part)",
        sentence,
    )
