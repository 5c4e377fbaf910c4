"""Units and weapons from BattleScribe and New Recruit files."""
