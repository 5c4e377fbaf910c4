"""Saved games in SQLite. They know a game only through its `Play`."""

from arbitro.engine.seats import Forbidden
from arbitro.saves.errors import NoSuchGame, Stale, StorageError
from arbitro.saves.saved_game import Position, SavedGame
from arbitro.saves.seats.game import SeatedGame
from arbitro.saves.store import Saves

__all__ = ["Forbidden", "NoSuchGame", "Position", "SavedGame", "Saves", "SeatedGame", "Stale", "StorageError"]
