"""`boost`, `edge`, `reroll` and `crit`: what may follow a roll."""

import click

from ...domain.messages import Command
from ...domain.seacat.second_chances import Revise
from ..kinds import words
from .words import recording, stat_or_none

whose = click.argument("typed", nargs=-1, metavar="[WHO] [= FACES]")


@recording("boost")
@whose
@click.option("--to", type=int, metavar="FACE", help="The face to aim for, if not the highest.")
@click.option("--damage", is_flag=True, help="On an attack's damage, not on its test.")
def boost(typed: tuple[str, ...], to: int | None, damage: bool) -> Command:
    """Spend a hero die on the last roll."""
    return Revise("boost", " ".join(typed) or None, to=to, damage=damage)


@recording("edge")
@click.argument("who")
@words("sacrifice")
def edge(who: str, sacrifice: str) -> Command:
    """Turn a tie into a success, for a sacrifice."""
    return Revise("edge", who, cost=sacrifice)


@recording("reroll")
@whose
@click.option("--stat", metavar="STAT", help="The stat that pays, if not the one tested.")
@click.option("--losing", default="", metavar="WHAT", help="What else it costs in the story.")
def reroll(typed: tuple[str, ...], stat: str | None, losing: str) -> Command:
    """Double or nothing: roll the last test again, at a price."""
    return Revise("reroll", " ".join(typed) or None, stat=stat_or_none(stat), cost=losing)


@recording("crit")
@whose
def crit(typed: tuple[str, ...]) -> Command:
    """Roll on after a critical hit: each further 20 doubles it again."""
    return Revise("critical", " ".join(typed) or None)
