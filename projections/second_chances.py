"""What the timeline no longer shows: dice that were made again, and amended advancement.

Neither is wrong in itself, but a fair reader should be told. Of an entry that is not in effect,
only its faces and its open cards are given, never its words.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Container, Iterator
from typing import TypeAlias, cast

import msgspec

from ..domain.names import listed
from ..domain.records import Amendment, Entry, Restore, Rewind, entries_in, first_written
from ..domain.secrecy import mentions
from ..domain.sessions import SessionStarted
from ..domain.viewer import Sight
from .findings import Finding
from .ledger import Accounts
from .view import View

_Key: TypeAlias = tuple[str, str, str | None]
"""A verb, a purpose and an owner: what makes two rolls the same roll."""


class SecondChances:
    def __init__(self, view: View, accounts: Accounts, visible: Container[int]) -> None:
        self.view = view
        self.accounts = accounts
        self.visible = visible
        self.corrections = view.journal.corrections(view.record)
        self.current = {entry.number: entry for entry in view.unfiltered}

    def findings(self) -> Iterator[Finding]:
        corrections = self.corrections
        by_number = {record.number: record for record in corrections}
        amendments: list[Amendment] = []
        number = self.view.record
        while number and corrections:
            record = (
                by_number.get(number) or self.current.get(number) or self.view.journal.read(number)
            )
            if isinstance(record, Amendment):
                amendments.append(cast(Amendment, record))
            number = record.base
        yield from self.amended(amendments[::-1])
        gone = set(range(1, self.view.record + 1)) - self.current.keys()
        records = (
            by_number.get(number) or self.view.journal.read(number) for number in sorted(gone)
        )
        yield from self.made_again([one for record in records if (one := first_written(record))])

    def amended(self, amendments: list[Amendment]) -> Iterator[Finding]:
        versions: dict[int, Entry | None] = {}
        for amendment in amendments:
            changed: dict[int, Entry | None] = {one.number: one for one in entries_in(amendment)}
            for number, new in (changed | dict.fromkeys(amendment.struck)).items():
                if number not in versions and number != amendment.number:
                    versions[number] = first_written(self.view.journal.read(number))
                old, versions[number] = versions.get(number), new
                if all(self.is_open(version) for version in (old, new) if version):
                    yield from self.compared(amendment, number, old, new)

    def compared(
        self, amendment: Amendment, number: int, old: Entry | None, new: Entry | None
    ) -> Iterator[Finding]:
        was, now = self.advancement(old), self.advancement(new)
        rolled_again = bool(old and new and _values(old) and _values(old) != _values(new))
        if was != now or (was and (rolled_again or _owners(old) != _owners(new))):
            done = "Struck" if new is None else "Inserted" if old is None else "Amended"
            moved = f"{was} before, {now} now" if was and now and was != now else was or now
            yield Finding("amended", number, f"{done} by #{amendment.number}: {moved}.")
        if old and new and rolled_again and _values(new):
            text = (
                f"Made again by #{amendment.number}: {self.result(old)}, then {self.result(new)}."
            )
            yield Finding("reroll", number, text)

    def made_again(self, undone: list[Entry]) -> Iterator[Finding]:
        """Pair each with the next roll of its kind, if that comes before the next session."""
        if not (undone := [entry for entry in undone if entry.chance]):
            return
        rolls: dict[_Key, list[int]] = {}
        for number in sorted(self.current):
            if self.current[number].chance:
                rolls.setdefault(_key(self.current[number]), []).append(number)
        starts = sorted(number for number, entry in self.current.items() if _starts_session(entry))
        # Of a run that was rewound together, the third such roll was made again as the third.
        earlier: Counter[tuple[_Key, int]] = Counter()
        run, last = 0, 0
        for entry in undone:
            if not self.follows(entry, last):
                run = entry.number
            last, key = entry.number, _key(entry)
            later = rolls.get(key, [])
            position = bisect(later, entry.number) + earlier[key, run]
            earlier[key, run] += 1
            if position < len(later) and self.is_open(entry):
                again = self.current[later[position]]
                sessions = bisect(starts, again.number - 1) - bisect(starts, entry.number)
                if sessions <= self.ends_with_a_rewind(entry, again) and _values(entry) != _values(
                    again
                ):
                    results = f"{self.result(entry)}, then {self.result(again)}"
                    text = f"Made again after #{entry.number} was taken back: {results}."
                    yield Finding("reroll", again.number, text)

    def follows(self, entry: Entry, number: int) -> bool:
        """Whether the entry was recorded on top of that one."""
        base = entry.base
        while base > number > 0:
            base = self.view.journal.read(base).base
        return base == number

    def ends_with_a_rewind(self, entry: Entry, again: Entry) -> bool:
        """A session that is rewound and played again has a new start between the two rolls."""
        return any(
            isinstance(one, Rewind | Restore) and entry.number < one.number < again.number
            for one in self.corrections
        )

    def is_open(self, entry: Entry) -> bool:
        if self.view.viewer.is_referee:
            return True
        if entry.number in self.current and entry.number not in self.visible:
            return False
        return not entry.secret and mentions(entry.command).isdisjoint(self.view.unmasked.hidden)

    def advancement(self, entry: Entry | None) -> str:
        postings = (
            one
            for event in (entry.events if entry else ())
            for one in self.accounts.postings(event)
        )
        return listed([f"{one.amount:,} {one.target.unit} {one.target.kind}" for one in postings])

    def result(self, entry: Entry) -> str:
        # No later wrap-up discloses a card of an entry that is not in effect.
        sight = Sight(self.view.viewer, 1, self.view.game.state())
        seen = msgspec.json.encode([event.masked(sight) for event in entry.events]).decode()
        values = [
            str(value) if isinstance(value, int) or f'"{value}"' in seen else "a hidden card"
            for value in _values(entry)
        ]
        return f"{listed(values, most=12)} ({entry.chance[0].source})"


def _key(entry: Entry) -> _Key:
    return entry.command.verb, entry.chance[0].purpose, entry.chance[0].owner


def _values(entry: Entry) -> list[int | str]:
    return [value for outcome in entry.chance for value in outcome.values]


def _owners(entry: Entry | None) -> set[str]:
    return mentions(entry.events if entry else ())


def _starts_session(entry: Entry) -> bool:
    return any(isinstance(event, SessionStarted) for event in entry.events)
