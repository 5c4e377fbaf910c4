"""One way to play, for every game: actions, turns, corrections, and the list of games."""

from arbitro.engine.actions import Action as Action
from arbitro.engine.actions import Does as Does
from arbitro.engine.corrections import changes as changes
from arbitro.engine.corrections import correction as correction
from arbitro.engine.corrections import given as given
from arbitro.engine.corrections import patched as patched
from arbitro.engine.corrections import switched as switched
from arbitro.engine.play import Play as Play
from arbitro.engine.play import Sheet as Sheet
from arbitro.engine.play import columns as columns
from arbitro.engine.registry import Ask as Ask
from arbitro.engine.registry import Game as Game
from arbitro.engine.registry import asks as asks
from arbitro.engine.turns import Phase as Phase
from arbitro.engine.turns import Turn as Turn
