"""Amounts that may be a number or dice."""

from . import limits
from .dice import Roll
from .errors import Refusal
from .names import Id
from .state import State
from .turn import Turn


def amount(
    turn: Turn[State], text: str, purpose: str, by: Id | None = None
) -> tuple[int, Roll | None]:
    """The value of `200` or `1d6x10`, with the roll if there were dice in it."""
    roll = turn.roll(text, purpose, by)
    check_amount(roll.total)
    return roll.total, roll if roll.dice or not roll.working else None


def check_amount(number: int) -> None:
    if abs(number) > limits.AMOUNT:
        raise Refusal("That number is too large.", f"Stay within {limits.AMOUNT:,}.")
