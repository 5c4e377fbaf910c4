"""Which army files are Warhammer's."""

from arbitro.armies.documents import Document, GameSystem
from arbitro.core import Text
from arbitro.inputs import shown

# Each game system of the 6th edition, and the lengths of its Movement values.
LENGTHS = {"0d13-7737-ea86-4662": "in", "6d8e-38d9-3c69-febf": "in", "5e75-a17b-a3f4-ab3b": "cm"}
EXAMPLES = {"example-wardens": "wardens.ros", "example-raiders": "raiders.ros"}
EXAMPLES |= {"ejemplo-guardianes": "wardens.ros", "ejemplo-saqueadores": "raiders.ros"}


def _other_game(document: Document) -> Text:
    return Text("whfb-armies.other_game", game=document.system_name or shown(document.system_id) or "?")


_KINDS = {"model": {"i", "a"}}
WARHAMMER = GameSystem("fantasy", LENGTHS.keys(), _other_game, _KINDS, model_mark="I")
