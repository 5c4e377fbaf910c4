"""The faults that a caller may want to tell from bad input. After any of them, nothing has changed."""

from arbitro.core import ArbitroError


class NoSuchGame(ArbitroError):
    """No saved game has that id or name."""


class Stale(ArbitroError):
    """The game has changed since the revision that the caller saw."""


class StorageError(ArbitroError):
    """A file is damaged, newer, locked or read-only, or the disk is full."""
