"""The numbers on a sheet, and the limits that hold for heroes."""

from typing import Literal, TypeAlias

from ..names import fold, match

Stat: TypeAlias = Literal["strength", "endurance", "agility", "charisma", "aura", "thought"]

Attribute: TypeAlias = Literal[
    Stat,
    "life",
    "hero_dice",
    "sum",
    "tier",
    "level",
    "proficiency",
    "hurt",
    "magic_cost",
    "defense",
    "warding",
    "ability_target",
    "cash",
    "stowed_cash",
    "rerolls",
    "wounds",
    "forgotten_rows",
]
"""`wounds` is the damage on an extra whose life nobody has stated yet. `forgotten_rows` counts the
rows that a hero from paper has taken, but that nobody can name."""

STATS: tuple[Stat, ...] = ("strength", "endurance", "agility", "charisma", "aura", "thought")
PHYSICAL = STATS[:3]
POOLS: tuple[Attribute, ...] = (*STATS, "life", "hero_dice", "sum")
"""These have a maximum as well as a current value."""

TOP_LEVEL = 9
TOP_STAT = 5
TOP_BONUS = 13
LOWEST_TARGET = 3
TOP_TARGET = 19
TOP_BANK = 9_999
TOP_INVESTED = 99_999


def stat_named(text: str) -> Stat:
    return match(text, [(stat, stat) for stat in STATS], "stat")


def stat_spelled(word: str) -> Stat | None:
    """The stat that a word spells, whole or by its first three letters or more."""
    start = fold(word)
    return next((stat for stat in STATS if len(start) >= 3 and stat.startswith(start)), None)


def spoken(attribute: Attribute) -> str:
    return attribute.replace("_", " ")


def clamped(number: int, low: int, high: int) -> int:
    return max(low, min(number, high))
