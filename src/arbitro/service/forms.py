"""What the default screen is drawn from, for a game that has none of its own."""

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from arbitro.core import Text
from arbitro.engine import registry
from arbitro.engine.play import no_picture
from arbitro.service.calls import Call, Data
from arbitro.service.questions import require


class QuietSchema(GenerateJsonSchema):
    ignored_warning_kinds = GenerateJsonSchema.ignored_warning_kinds | {"non-serializable-default"}


def forms(call: Call, game: str) -> Data:
    """The JSON Schema of a game's setup, questions and actions, and whether it has a picture."""
    require(game, registry.NAMES)
    found = registry.game(game)
    play = found.play
    return {
        "setup": _schema(play.setup or play.state),
        "questions": {name: _schema(found.question(name).form) for name in found.questions},
        "actions": {
            name: _schema(form) | {"title": Text(f"{play.titles}.{name}").render(call.lang)}
            for name, form in play.actions.items()
        },
        "picture": play.picture is not no_picture,
    }


def _schema(form: type[BaseModel]) -> Data:
    return form.model_json_schema(schema_generator=QuietSchema)
