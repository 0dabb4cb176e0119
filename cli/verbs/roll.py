"""`roll`."""

from collections.abc import Callable
from typing import Any

import click

from ...domain.dice import parse
from ...domain.messages import Command
from ...domain.rolls import RollDice
from ..kinds import recording, words


def dice_flags(function: Callable[..., Any]) -> Callable[..., Any]:
    """What `!`, `[+]` and `[-]` say, without troubling a shell."""
    for name, help in (
        ("--bane", "Roll one more die and drop the highest."),
        ("--boon", "Roll one more die and drop the lowest."),
        ("--explode", "A top face adds another die."),
    ):
        function = click.option(name, is_flag=True, help=help)(function)
    return function


@recording("roll", faces_last=True)
@words("formula")
@click.option("--by", metavar="WHO", help="A character or a player.")
@click.option("--for", "reason", default="", metavar="WHAT", help="What the roll is for.")
@click.option("--guest", is_flag=True, help="The roller has no sheet: take the name as typed.")
@dice_flags
def roll(formula: str, by: str | None, reason: str, guest: bool, **flags: bool) -> Command:
    """Roll dice: 1d20+4, 4d6kh3, 2d4!, d%."""
    return RollDice(str(parse(formula, **flags)), by, reason, guest)
