"""A saved game as the players in one seat know it, and the links that let their phones in."""
