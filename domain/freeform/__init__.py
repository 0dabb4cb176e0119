"""A plain journal for any game: characters with counters and xp, and a deck of cards."""
