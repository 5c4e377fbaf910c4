"""What geometry charges the budget with. An operation whose cost grows with its input pays for itself."""

from arbitro.core.budget import Meter
from arbitro.core.language import Text

WORK = Meter("table", Text("geometry.too_much_work"))
