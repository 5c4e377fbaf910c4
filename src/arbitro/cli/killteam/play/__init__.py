"""`arbitro killteam play`: a whole game at the keyboard."""
