"""What geometry charges the budget with. An operation whose cost grows with its input pays for itself."""

from arbitro.core import Text
from arbitro.core.budget import Meter

WORK = Meter("table", Text("geometry.too_much_work"))
