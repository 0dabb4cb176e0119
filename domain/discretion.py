"""Keeping a secret out of refusals, and out of the entries that follow from it.

The rules decide on the whole state. To learn whether a secret had a part in that, they are asked
again with only what the public knows. Both functions use up the state they are given.
"""

from .chance import Chance
from .deciding import decide, decide_again
from .errors import ChanceMismatch, Refusal
from .game import Game
from .messages import Command
from .records import Entry
from .secrecy import States, mentions
from .state import State


def discreet(
    refusal: Refusal,
    game: Game,
    states: States[State],
    command: Command,
    chance: Chance,
    ruling: str | None,
) -> Refusal:
    """The refusal, in words fit for a screen that all can see."""
    if isinstance(refusal, ChanceMismatch) or _names_a_secret(command, states.whole):
        return refusal
    try:
        decide(game, states.public, command, chance, states.whole.entry + 1, ruling)
    except Refusal as plain:
        return plain
    except (LookupError, ValueError):
        pass
    return Refusal("Something secret stands in the way.", "Add --as referee to see what.")


def leans_on_a_secret(game: Game, public: State, entry: Entry) -> bool:
    """Whether the entry could not have happened as far as the public knows.

    Spending secret xp is such an entry, and so is the answer to a secret question.
    """
    command = entry.command
    if not command.can_be_secret or not mentions(command).isdisjoint(public.hidden):
        return False
    try:
        decide_again(game, public, entry)
    except ChanceMismatch:
        return False
    except (Refusal, LookupError, ValueError):
        return True
    return False


def _names_a_secret(command: Command, whole: State) -> bool:
    """Whoever types a secret character's whole name already knows of them."""
    try:
        return not mentions(command.resolved(whole)).isdisjoint(whole.hidden)
    except Refusal:
        return False
