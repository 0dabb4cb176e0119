"""Rolls that belong to no rule: made at the table, or brought in from another tool."""

from typing import Self

from msgspec import structs

from .dice import Roll
from .messages import Command, Event
from .names import exactly
from .people import Speaker, speaker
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
    """A roller whose whole name is a character's is that character; anyone else is a guest."""

    verb = "import rolls"

    roll: ForeignRoll

    def resolved(self, state: State) -> "ImportRoll":
        name = (self.roll.who or "").lstrip("#").strip()
        who = exactly(name, ((one.name, one.id) for one in state.characters.values()))
        return ImportRoll(structs.replace(self.roll, who=who or name or None))

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(RollImported(self.roll))
