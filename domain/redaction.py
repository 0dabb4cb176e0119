"""Taking one entry's words out of every version of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar, cast

from msgspec import Struct, structs

from .game import Game
from .plans import PROSE_FIELDS
from .records import Amendment, Entry, Record, entries_in
from .story import AttachFile, NoteWritten, WriteNote

T = TypeVar("T")


class Redaction:
    def __init__(self, game: Game, records: Sequence[Record], number: int) -> None:
        self._number = number
        self._mark = f"[redacted #{number}]"
        self._fields = {*PROSE_FIELDS, *game.free_text, "ruling", "value"}
        self.words: dict[str, str] = {}
        """Every version's free text, and its files' names and hashes; each with its mark."""

        marks: dict[tuple[str, ...], str] = {}
        for entry in (e for record in records for e in entries_in(record) if e.number == number):
            for text in self._free_text(entry):
                # Each has its own mark, since the rules tell two goals apart by their words.
                mark = self._mark.replace("]", f".{len(marks) + 1}]") if marks else self._mark
                self.words[text] = marks.setdefault(tuple(text.split()), mark)

    def applied_to(self, record: Record) -> Record:
        if isinstance(record, Amendment):
            amendment = cast(Amendment, record)
            return structs.replace(
                amendment,
                replaced=tuple(map(self._entry, amendment.replaced)),
                inserted=amendment.inserted and self._entry(amendment.inserted),
            )
        return self._entry(cast(Entry, record)) if isinstance(record, Entry) else record

    def _free_text(self, entry: Entry) -> Iterator[str]:
        """What was typed and is kept as text, both as it was typed and as the events tidied it."""
        if isinstance(entry.command, AttachFile):
            yield from (entry.command.name, entry.command.digest)
        command = strings((entry.command, {"ruling": entry.ruling}))
        typed = [(name, text) for name, text in command if name in self._fields]
        kept = [text for name, text in strings(entry.events) if name in self._fields - {"value"}]
        # An answer may be a card or a number: it is prose only if an event keeps it as such.
        prose = {tuple(text.split()) for _, text in typed} & {tuple(text.split()) for text in kept}
        prose |= {
            tuple(text.split()) for name, text in typed if name in ("text", "reason", "ruling")
        }
        for text in (*(text for _, text in typed), *kept):
            if text.strip() and tuple(text.split()) in prose and not text.startswith("[redacted #"):
                yield text

    def _entry(self, entry: Entry) -> Entry:
        if entry.number != self._number:
            # The rules may have copied the words here. What someone typed again is their own.
            own = {text for _, text in strings((entry.command, entry.ruling))}
            copied = {text: mark for text, mark in self.words.items() if text not in own}
            return structs.replace(entry, events=_rewritten(entry.events, "", self._fields, copied))
        if isinstance(entry.command, AttachFile):
            command, events = WriteNote(self._mark), (NoteWritten(self._mark),)
            return structs.replace(entry, command=command, events=events, ruling=None)
        return _rewritten(entry, "", self._fields, self.words)


def strings(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """Every text in a stored value, with the name of the field that it is in."""
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, Struct | dict):
        fields = (
            structs.asdict(value) if isinstance(value, Struct) else cast(dict[str, object], value)
        )
        for field, inner in fields.items():
            yield from strings(inner, field)
    elif isinstance(value, tuple | list):
        for inner in cast(Sequence[object], value):
            yield from strings(inner, name)


def _rewritten(value: T, name: str, fields: set[str], words: Mapping[str, str]) -> T:
    if isinstance(value, str):
        return cast(T, words.get(value, value) if name in fields else value)
    if isinstance(value, Struct):
        inner = structs.asdict(value).items()
        return structs.replace(
            value, **{key: _rewritten(one, key, fields, words) for key, one in inner}
        )
    if isinstance(value, tuple):
        items = cast(tuple[object, ...], value)
        return cast(T, tuple(_rewritten(one, name, fields, words) for one in items))
    return value
