"""Which army files are Warpath's."""

from arbitro.armies.documents import Document, GameSystem
from arbitro.core import Text
from arbitro.inputs import shown


def _other_game(document: Document) -> Text:
    return Text("warpath-armies.other_game", game=document.system_name or shown(document.system_id) or "?")


_KINDS = {"model": {"spd", "hit", "def"}, "weapon": {"fire", "ran"}}
WARPATH = GameSystem("warpath", {"c32ab30b-7a2f-4e2a-a46f-e5c249e706cd"}, _other_game, _KINDS, model_mark="Ner")

# The kind of unit for each type of profile. Its id spells its name, and serves without the game system's file.
_TYPES = {"Infantry": "infantry", "Hero": "hero", "Monster": "hero", "Ordnance": "ordnance"}
_TYPES |= {"Armour": "armour", "Aircraft": "armour"}
KINDS = {f"{name}###DATA###".encode().hex(): kind for name, kind in _TYPES.items()}
