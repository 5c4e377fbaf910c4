"""Which answers an item or a rule that is not modelled could change. In doubt, all of them."""

import re
from collections.abc import Sequence

from arbitro.armies.tree import Profile
from arbitro.games.whfb.state.troops import TOPICS
from arbitro.inputs import fold

_DEFENCE = ("shot_at", "combat")
_BY_NAME = {
    r"(magic |wizard )?level \d.*|.*\bnivel \d.*|nivel de magia.*|dispel scroll|power stone|pergamino de dispersion"
    r"|piedra de energia|lore of .*|saber de.*|magic(al)? resistance.*|resistencia a la magia.*|high elf mages"
    r"|expertos hechiceros|scouts?( \(skinks\))?|exploradores|nobody cares|intrigue at court|intrigas en la corte": (),
    r"(quell |evita )?animosi(ty|dad).*|aquatic|cruzar .*|skirmish screen|purebreed warhorse"
    r"|woodsmen": ("movement",),
    r"ignores? .*panic:?|immune to panic|inmunes? al? panico.*|stoic|estoicos?|knights? vow|el tamano zi importa": (
        "leadership",
    ),
    r"choppas?|rebanadoras?|hate[sd]? .*|hatred .*|odio .*|agravio ancestral|tusk[ae]r charge|empalar|war banner"
    r"|estandarte de guerra|predatory fighters": ("combat",),
    r"first volley|arcabuz.*|blowpipes?|.*(bow|handgun|rifle)s?": ("shooting",),
    r"fly|flyers?|volar": ("combat", "movement"),
    r"resolute|firmeza": ("combat", "leadership", "movement"),
}
_BY_WORDS = {
    "shooting": r"shoot|shot|missile|\bfires?\b|\bbs\b|ballistic|thrown|dispar|proyectil|\bhp\b|arrojadiz|range",
    "shot_at": r"shoot|shot|missile|save|\bsv\b|ward|\dws\b|\+ ?ws\b|armou?r|toughness|wound|\bhits?\b|regenerat"
    r"|dispar|proyectil|salvacion|\bts[ae]\b|armadura|resistencia|herid|impact",
    "leadership": r"leadership|\bld\b|panic|fear|terror|psych|psic|rally|break|stubborn|stupid|frenz|flee|liderazgo"
    r"|miedo|reagrup|desmoraliz|tozud|estupid|furia|hu(ir|ye)",
    "movement": r"\bmove|march|charg|\bfl(y|ies|ee)|terrain|pursu|mov(er|im)|mueve|carg|vol(ar|ad)|vuela|terreno|persi",
}
# Almost anything can bear on a combat, so it is left out only for a text that speaks of none of these.
_OF_COMBAT = re.compile(
    r"combat|\bcc\b|melee|fight|attack|strike|strength|\+\d|\d ?[asi]\b|\bhit|wound|save|\bsv\b|ward|armou?r|tough"
    r"|initiative|skill|rank|charg|challenge|contact|pursu|flee|leadership|\bld\b|fear|terror|psych|break|stubborn|frenz"
    r"|hat(e|red)|regenerat|re-?roll|cuerpo|ataq|atac|fuerza|impact|herid|herir|salvacion|\bts[ae]\b|armadura|resistencia"
    r"|iniciativa|fila|carg|desafio|persi|liderazgo|miedo|psic|desmoraliz|tozud|furia|odio|repet|repit"
)
_SPELL = re.compile(r"^(casts? on|spell level|casting value|bound spell)")


def topics_of(name: str, profiles: Sequence[Profile]) -> tuple[str, ...]:
    """From its name if that is a usual one, or else from its text."""
    name, text = fold(name), fold(" ".join(each.prose for each in profiles)[:4000])
    for pattern, topics in _BY_NAME.items():
        if re.fullmatch(pattern, name):
            return topics
    kinds = {each.kind for each in profiles}
    if _SPELL.match(text) or kinds & {"spell", "dificultad magica"}:
        return ()
    found = {topic for topic, pattern in _BY_WORDS.items() if re.search(pattern, text)}
    if kinds & {"weapon", "arma"}:
        ranges = [each.get("range") or each.get("alcance") for each in profiles]
        found |= {"shooting" if re.search(r"\d|templ|plantilla", fold(each)) else "combat" for each in ranges}
        found -= set() if re.search(r"ward|\dws\b|\btse\b|salvacion especial", text) else {"shot_at"}
    elif _OF_COMBAT.search(text):
        found.add("combat")
        # What betters a model's attacks may better its shots.
        found |= {"shooting"} if re.search(r"to hit|poison|re-?roll|impactar|envenen|repet|repit", text) else set()
    if kinds & {"armour", "armadura", "talisman"}:
        found.update(_DEFENCE)
    return tuple(each for each in TOPICS if each in found) or TOPICS
