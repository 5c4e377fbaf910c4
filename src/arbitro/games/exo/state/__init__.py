"""What an encounter is made of, and the scene that it starts from."""
