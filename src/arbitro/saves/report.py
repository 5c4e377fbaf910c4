"""The battle report: the log and the pictures as one HTML page."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

from arbitro.core import Lang, Text, spell
from arbitro.engine import Play, registry
from arbitro.engine.seats import Sight
from arbitro.inputs import printable
from arbitro.pictures.svg import AMBER, BLUE, INK, PAPER
from arbitro.saves.journal import Entry, in_force
from arbitro.saves.states import load_state

MOST_PICTURES = 100

_STYLE = f"""
body {{ font: 16px/1.5 system-ui, sans-serif; color: {INK}; background: {PAPER}; max-width: 52rem; margin: 0 auto;
  padding: 1rem }}
h1 {{ margin-bottom: 0 }}
h2 {{ border-bottom: 2px solid {INK}; margin-top: 2.5rem }}
h3 {{ margin: 1.5rem 0 .25rem; font-size: 1.05rem }}
table {{ border-collapse: collapse; display: block; overflow-x: auto }}
th, td {{ text-align: left; vertical-align: top; padding: .15rem .9rem .15rem 0 }}
thead th {{ border-bottom: 1px solid {INK} }}
tbody th {{ color: {BLUE}; font-weight: 600; white-space: nowrap }}
figure {{ margin: 1rem 0; break-inside: avoid }}
svg {{ max-width: 100%; max-height: 48rem; width: auto; height: auto }}
.headline {{ font-weight: 700; margin: .25rem 0 }}
.aside {{ color: #5b616b }}
.undone {{ color: #5b616b; border-left: 3px solid {AMBER}; padding-left: .75rem }}
.undone td {{ text-decoration: line-through }}
"""
_REFERENCE = re.compile(r'( id="|href="#|="url\(#)')


def page(
    game: str,
    name: str,
    entries: Sequence[Entry | None],
    log: Sequence[Mapping[str, Any]],
    lang: Lang,
    sight: Callable[[Entry], Sight] | None = None,
) -> str:
    """A damaged entry is None. A seat's report shows each state through its `sight`."""
    rules = registry.game(game)
    writer = _Writer(game, rules.play, lang, sight)
    sound = {entry.revision: entry for entry in entries if entry}
    first, last = sound[min(sound)], sound[max(sound)]
    played = [told["revision"] for told in log if told["kind"] == "action" and not told["undone"]]
    drawn = set(played[:: -(-len(played) // MOST_PICTURES) or 1])
    dates = list(dict.fromkeys([first.at[:10], last.at[:10]]))
    summary = Text("saves.report.summary", game=rules.title, count=last.place.actions, dates=" – ".join(dates))
    body = [writer.tag("h1", name), writer.tag("p", summary, "aside")]
    if len(sound) < len(entries):
        body.append(writer.tag("p", Text("saves.partly_damaged"), "undone"))
    elif "lost" in log[0]:
        body.append(writer.tag("p", log[0]["text"], "undone"))
    if first.kind == "start":
        body += [writer.tag("h2", Text("saves.report.start")), *writer.position(first)]
    body.append(writer.tag("h2", Text("saves.report.actions")))
    for told in log[1:]:
        body += writer.entry(told)
        if told["revision"] in drawn:
            body += writer.picture(sound[told["revision"]], if_changed=True)
    if last.place.waiting:
        body.append(writer.tag("p", Text("saves.report.waiting"), "aside"))
    body += [writer.tag("h2", Text("saves.report.end")), *writer.position(in_force(entries)[-1])]
    cited = {step["rule"] for told in log for step in told.get("answer", {}).get("steps", ())}
    rows = [
        (rule.id, rule.explain(game)["title"], Text(f"rulings.label.{rule.label}"))
        for rule in rules.rules
        if rule.id in cited
    ]
    if rows:
        body += [writer.tag("h2", Text("saves.report.rules")), writer.cited(rows)]
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{writer.tag('title', Text('saves.report.title', name=name))}<style>{_STYLE}</style>"
    )
    return "\n".join(["<!doctype html>", f'<html lang="{lang}"><head>{head}</head><body>', *body, "</body></html>\n"])


class _Writer:
    def __init__(self, game: str, play: Play[Any], lang: Lang, sight: Callable[[Entry], Sight] | None) -> None:
        self.game, self.play, self.lang, self.sight = game, play, lang, sight
        self._last_picture: str | None = None
        self._pictures = 0

    def tag(self, name: str, value: object, style: str = "") -> str:
        opening = f'{name} class="{style}"' if style else name
        return f"<{opening}>{escape(printable(spell(value, self.lang)))}</{name}>"

    def position(self, entry: Entry) -> Iterator[str]:
        yield from self.picture(entry)
        state = load_state(self.game, entry.packed_state)
        for title, columns, rows in self.sight(entry).sheets() if self.sight else self.play.sheets(state):
            head = "".join(self.tag("th", column) for column in columns)
            lines = "".join(f"<tr>{''.join(self.tag('td', cell) for cell in row)}</tr>" for row in rows)
            yield f"{self.tag('h3', title)}<table><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>"

    def picture(self, entry: Entry, *, if_changed: bool = False) -> Iterator[str]:
        state = load_state(self.game, entry.packed_state)
        svg = self.sight(entry).picture(self.lang) if self.sight else self.play.picture(state, self.lang)
        if svg and not (if_changed and svg == self._last_picture):
            self._last_picture = svg
            self._pictures += 1
            # Pictures on one page share their ids, such as those of arrowheads and patterns.
            own_ids = _REFERENCE.sub(rf"\g<1>p{self._pictures}-", svg)
            yield f"<figure>{own_ids}</figure>"

    def entry(self, told: Mapping[str, Any]) -> Iterator[str]:
        if "answer" not in told:
            yield self.tag("p", told["text"], "aside")
            return
        undone = told["undone"] and told["kind"] == "action"
        yield '<section class="undone">' if told["undone"] else "<section>"
        yield self.tag("h3", Text("saves.log.undone", entry=told["text"]) if undone else told["text"])
        yield from (self.tag("p", headline, "headline") for headline in told["answer"].get("headlines", ()))
        yield self.cited([(step["rule"], step["text"]) for step in told["answer"]["steps"]])
        if assumed := told["answer"]["assumed"]:
            yield self.tag("p", Text("saves.report.assumed", rules=assumed), "aside")
        yield "</section>"

    def cited(self, rows: Sequence[Sequence[object]]) -> str:
        lines = (self.tag("th", rule) + "".join(self.tag("td", cell) for cell in cells) for rule, *cells in rows)
        return f"<table><tbody>{''.join(f'<tr>{line}</tr>' for line in lines)}</tbody></table>"
