"""An error as the page says it. Its players have no fields to add, options to pass or commands to run."""

from arbitro.core import ArbitroError, Text, is_message


def for_players(error: ArbitroError) -> Text:
    """The error's message, or the one that stands for it under `players.ID`."""
    if "effort" in error.field.split(".") and not is_message(f"players.{error.text.id}"):
        return Text("players.chance.too_much_work")
    return _reworded(error.text)


def _reworded(text: Text) -> Text:
    values = {name: _reworded(each) if isinstance(each, Text) else each for name, each in text.values.items()}
    if is_message(own := f"players.{text.id}"):
        return Text(own, **values)
    return text if values == text.values else Text(text.id, **values)
