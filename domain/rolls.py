"""Rolls that belong to no rule: made at the table, or brought in from another tool."""

from collections.abc import Iterable
from typing import Self

from msgspec import structs

from .dice import Roll
from .messages import Command, Event
from .names import exactly
from .people import Speaker, speaker
from .records import Entry
from .state import State
from .tagged import Value
from .turn import Turn


class DiceRolled(Event[State], frozen=True, tag="dice.rolled"):
    roll: Roll
    reason: str = ""


class ForeignRoll(Value, frozen=True):
    """A roll as another tool recorded it. Nothing in it is checked or rolled again."""

    key: str
    """Tells this row from every other, so that importing it twice adds it once."""

    who: Speaker | None = None
    reason: str = ""
    formula: str = ""
    total: int | float | None = None
    natural: int | None = None
    date: str | None = None
    note: str = ""


class RollImported(Event[State], frozen=True, tag="dice.roll_imported"):
    roll: ForeignRoll


class RollDice(Command[State], frozen=True, tag="dice.roll"):
    verb = "roll"

    formula: str
    by: str | None = None
    reason: str = ""
    guest: bool = False

    def resolved(self, state: State) -> Self:
        if self.by is None:
            return self
        return structs.replace(self, by=speaker(state, self.by, guest=self.guest))

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(DiceRolled(turn.roll(self.formula, "the roll", self.by), self.reason.strip()))


class ImportRoll(Command[State], frozen=True, tag="dice.import_roll"):
    """A roller whose whole name is a character's or a player's is them; anyone else is a guest."""

    verb = "import rolls"

    roll: ForeignRoll

    def resolved(self, state: State) -> "ImportRoll":
        name = (self.roll.who or "").lstrip("#").strip()
        characters = ((one.name, one.id) for one in state.characters.values())
        who = exactly(name, (*characters, *((known, id) for id, known in state.players.items())))
        return ImportRoll(structs.replace(self.roll, who=who or name or None))

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(RollImported(self.roll))


def imports(timeline: Iterable[Entry]) -> list[set[str]]:
    """The keys of the rolls of each import."""
    steps: dict[int, set[str]] = {}
    for entry in timeline:
        if isinstance(entry.command, ImportRoll):
            steps.setdefault(entry.first or entry.number, set()).add(entry.command.roll.key)
    return list(steps.values())
