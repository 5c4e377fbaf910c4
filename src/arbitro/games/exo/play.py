"""An encounter as a saved game."""

from arbitro.engine import Play
from arbitro.games.exo.actions.catalogue import DOES
from arbitro.games.exo.actions.turn import TURN, opened
from arbitro.games.exo.advice.ideas import ideas
from arbitro.games.exo.questions.files import with_tables_read
from arbitro.games.exo.rulebook import GAME
from arbitro.games.exo.rules.draft import Draft
from arbitro.games.exo.seats.seating import SEATING
from arbitro.games.exo.state.encounter import Encounter
from arbitro.games.exo.state.scene import Scene
from arbitro.games.exo.views import picture, sheets, status
from arbitro.inputs import read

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
