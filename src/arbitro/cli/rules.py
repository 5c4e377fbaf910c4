"""`arbitro rules`: the rule book."""

from typing import Annotated, Any

from arbitro import referee
from arbitro.cli.common import terminal
from arbitro.cli.common.options import JSON, Commands, Given
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.core import Lang, Text
from arbitro.engine import registry

app = Commands("cli")

_COLOURS = {"sourced": "green", "base": "blue", "reading": "yellow", "stand_in": "red"}


@app.add(JSON)
def rules(
    given: Given, topic: Annotated[list[str] | None, app.argument("GAME|ID|WORDS", "rules.topic")] = None
) -> None:
    found = referee.rules(" ".join(topic or ()), lang=terminal.language())
    if given.printed(found):
        return
    if topic:
        for rule in found:
            _show_rule(rule)
    else:
        for game in registry.NAMES:
            say(registry.game(game).title, f"({game})", style="bold")
            show_grid([(styled(r["id"], "cyan"), r["title"], _label(r["label"])) for r in found if r["game"] == game])
            say()
    used = {each["label"] for rule in found for each in (rule, *rule["notes"])}
    show_grid(
        [(_label(label), styled(Text(f"rulings.label_means.{label}"), "dim")) for label in _COLOURS if label in used]
    )


def _label(label: str) -> object:
    return styled(Text(f"rulings.label.{label}"), _COLOURS[label])


def as_typed(option: dict[str, Any], lang: Lang) -> str:
    """A reading's option as a player writes it."""
    return str(option["spanish" if lang == "es" else "value"]).lower()


def _show_rule(rule: dict[str, Any]) -> None:
    say(styled(rule["id"], "bold cyan"), styled(rule["title"], "bold"))
    show_grid([(_label(each["label"]), each["text"]) for each in (rule, *rule["notes"])])
    for reading in rule["readings"]:
        say(" ", Text("cli.rules.reading", name=reading["name"]), style="yellow")
        rows = []
        for option in reading["options"]:
            value = as_typed(option, terminal.language())
            name = Text("cli.rules.default", value=value) if option["value"] == reading["default"] else value
            rows.append((styled(name, "bold"), option["text"]))
        show_grid(rows)
    say()
