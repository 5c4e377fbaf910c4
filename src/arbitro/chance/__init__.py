"""Dice for rules that are written once; knows no game.

A rule is a function of a `Table`. It asks the table for throws and choices, and never rolls or computes a chance.
`playing` answers it with real or seeded dice, `odds` follows every branch, and `rulings` makes answers of both.
"""

from arbitro.chance.notation import Amount as Amount
from arbitro.chance.notation import parse_amount as parse_amount
from arbitro.chance.odds.branching import Explorer as Explorer
from arbitro.chance.odds.cases import within_budget as within_budget
from arbitro.chance.odds.rounds import onward as onward
from arbitro.chance.previews import quiet_table as quiet_table
from arbitro.chance.questions import MOST_EFFORT as MOST_EFFORT
from arbitro.chance.questions import DiceQuestion as DiceQuestion
from arbitro.chance.rulings import played as played
from arbitro.chance.rulings import settle as settle
from arbitro.chance.table import Aim as Aim
from arbitro.chance.table import Choice as Choice
from arbitro.chance.table import Procedure as Procedure
from arbitro.chance.table import Sequenced as Sequenced
from arbitro.chance.table import Stage as Stage
from arbitro.chance.table import Table as Table
from arbitro.chance.throws import Faces as Faces
from arbitro.chance.throws import Roll as Roll
from arbitro.chance.throws import shared as shared
