"""The games. Each is a folder with a `rulebook.py` and a `play.py`, named in `engine/registry.py`."""
