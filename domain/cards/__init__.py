"""Packs of cards, the places they lie in, and moving them between those."""
