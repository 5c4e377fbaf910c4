"""An encounter as a saved game."""

from functools import partial

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.engine import Does, Play
from arbitro.games.exo.actions import forms
from arbitro.games.exo.actions.catalogue import DEEDS, STEPS, perform
from arbitro.games.exo.actions.corrections import correct
from arbitro.games.exo.actions.summaries import describe
from arbitro.games.exo.actions.turn import TURN, opened, who_acts
from arbitro.games.exo.advice import automatic
from arbitro.games.exo.advice.ideas import ideas
from arbitro.games.exo.questions.files import with_tables_read
from arbitro.games.exo.rulebook import GAME
from arbitro.games.exo.rules import order
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.seats.seating import SEATING
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.scene import Scene
from arbitro.games.exo.views import picture, sheets, status
from arbitro.inputs import read


def _play(table: Table, state: Encounter, action: forms.ExoAction) -> Encounter:
    draft = automatic.joining(Draft(state, table), action)
    if isinstance(action, forms.Deed) and not draft.ending:
        what = describe(action.model_dump(mode="json", exclude_defaults=True, exclude={"dice", "choices"}))
        draft.summarise(Text("exo.did.deed", who=order.actor(draft, action.who).name, what=what))
    table.report(perform(draft, action) or {})
    return _closed(draft)


def _correct(table: Table, state: Encounter, action: forms.Correct) -> Encounter:
    draft = opened(correct(Draft(state, table), action), table)
    draft.summarised = True
    return _closed(automatic.joining(draft, action))


def _auto(table: Table, state: Encounter, action: forms.Auto) -> Encounter:
    return _closed(automatic.begin(Draft(state, table), action))


def _closed(draft: Draft) -> Encounter:
    automatic.go_on(draft)
    ending = {"ending": draft.ending} if draft.ending else {}
    draft.table.report({"turn": draft.turn, "phase": draft.phase, "next": who_acts(draft), **ending})
    return draft.close()


def _officers(post: str, state: Encounter) -> list[str]:
    draft = Draft(state)
    return [person.name for ship in state.ships if (person := draft.at_post(ship, post))]


_BY = {deed: partial(_officers, post) for deed, post in order.POST_FOR.items()}
DOES: dict[str, Does[Encounter]] = {
    **{name: Does(form, _play, phases) for name, (form, _, phases) in STEPS.items()},
    **{name: Does(form, _play, order.phases_of(name), _BY.get(name)) for name, (form, _) in DEEDS.items()},
    "auto": Does(forms.Auto, _auto),
    "correct": Does(forms.Correct, _correct),
}

PLAY = Play(
    state=Encounter,
    rules=GAME.rules,
    turn=TURN,
    does=DOES,
    start=lambda setup, folder: opened(read(Scene, with_tables_read(setup, folder)).encounter()).close(),
    seating=SEATING,
    titles="exo.deed",
    sheets=lambda state: sheets.sheets(Draft(state)),
    view=lambda state: status.view(Draft(state)),
    picture=lambda state, lang: picture.draw(Draft(state), lang),
    ideas=lambda state, rng: ideas(Draft(state), rng),
)
