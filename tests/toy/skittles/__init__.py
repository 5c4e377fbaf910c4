"""Skittles: the smallest whole game. Players bowl at nine pins each, and the first to clear them wins."""
