"""What each side's players see of an encounter, and what they may do in it (EX-24)."""
