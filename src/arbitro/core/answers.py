"""Answers, and the steps that show their working."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from arbitro.core.language import Lang, Text, in_words


class Step(NamedTuple):
    rule: str
    text: Text


@dataclass(slots=True)
class Answer:
    """At most one of `result`, `odds` and `needs`, with its working. `extra` holds a question's own fields."""

    steps: Sequence[Step] = ()
    result: Mapping[str, Any] | None = None
    odds: Mapping[str, Any] | None = None
    needs: Mapping[str, Any] | None = None
    broken: Sequence[str] = ()
    assumed: Sequence[str] = ()
    extra: dict[str, Any] = field(default_factory=dict)
    # With `needs`: works out the odds of how the ruling will end, for whoever wants them.
    outlook: Callable[[], "Answer"] | None = field(default=None, compare=False, repr=False)

    @property
    def legal(self) -> bool:
        return not self.broken

    def to_data(self, lang: Lang) -> dict[str, Any]:
        """The answer as plain data, in words."""
        data: dict[str, Any] = {"legal": not self.broken, "broken": list(self.broken)}
        if self.result is not None:
            data["result"] = in_words(self.result, lang)
        if self.odds is not None:
            data["odds"] = self.odds
        if self.needs is not None:
            data["needs"] = in_words(self.needs, lang)
        if self.extra:
            data.update(in_words(self.extra, lang))
        data["steps"] = [{"rule": rule, "text": text.render(lang)} for rule, text in self.steps]
        data["assumed"] = list(self.assumed)
        return data


class Illegal(Exception):
    """Raised by a rule to refuse an act. Whoever asked gets `answer`, not an error.

    Each reason cites a broken rule. `working` is the steps that led there, `instead` those that say what could be done,
    and `extra` the answer's own fields.
    """

    def __init__(
        self, *reasons: Step, working: Sequence[Step] = (), instead: Sequence[Step] = (), **extra: Any
    ) -> None:
        super().__init__(*reasons)
        broken = list(dict.fromkeys(reason.rule for reason in reasons))
        self.answer = Answer(steps=[*working, *reasons, *instead], broken=broken, extra=extra)


def refuse(rule: str, text: Text) -> NoReturn:
    raise Illegal(Step(rule, text))
