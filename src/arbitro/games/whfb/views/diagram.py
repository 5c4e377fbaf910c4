"""A formation in letters, as seen from above, for the terminal."""

from arbitro.core import Lang, Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.places import by_honour, role

_ARROWS = "↑↗→↘↓↙←↖"
MOST_SHOWN = 16


def diagram(block: Block, lang: Lang) -> list[str]:
    """Turned to the nearest right angle. A large unit keeps its middle files, and its first and last ranks."""
    marks = {kind: Text(f"whfb.letter.{kind}").render(lang) for kind in ("command", "character")}
    arrow = _ARROWS[round(block.facing / 45) % 8]
    held = {place: marks.get(role(block.troops, model), arrow) for model, place in enumerate(by_honour(block))}
    ranks: list[int | None] = list(range(block.ranks))
    if block.ranks > MOST_SHOWN:
        ranks[MOST_SHOWN - 3 : -2] = [None]
    files: list[int | None] = list(range(block.frontage))
    if block.frontage > MOST_SHOWN:
        first = (block.frontage - MOST_SHOWN) // 2 + 1
        files = [None, *files[first : first + MOST_SHOWN - 2], None]
    rows = [["·" if rank is None or file is None else held.get((rank, file), " ") for file in files] for rank in ranks]
    for _ in range(round(block.facing / 90) % 4):
        rows = [list(column) for column in zip(*reversed(rows), strict=True)]
    return [" ".join(row) for row in rows]
