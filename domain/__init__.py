"""Dice, cards, story and the games' rules. Nothing here does I/O, reads a clock or rolls."""
