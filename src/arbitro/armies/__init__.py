"""BattleScribe rosters and catalogues as a plain tree. It knows no game."""
