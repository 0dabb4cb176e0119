"""Taking one entry's words out of every version of it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, cast

from msgspec import Struct, structs

from .plans import PROSE_FIELDS
from .records import Amendment, Entry, Record, entries_in
from .story import AttachFile, NoteWritten, WriteNote

T = TypeVar("T")

REDACTED = "[redacted]"

_WORDS = (*PROSE_FIELDS, "ruling")


def words_of(records: Sequence[Record], number: int) -> set[str]:
    """All the free text that any version of the entry has, and its files' names and hashes."""
    words: set[str] = set()
    for entry in (one for record in records for one in entries_in(record) if one.number == number):
        if isinstance(entry.command, AttachFile):
            words |= {entry.command.name, entry.command.digest}
        typed = [
            text
            for name, text in strings((entry.command, {"ruling": entry.ruling}))
            if name in _WORDS
        ]
        words.update(typed)
        # An event holds the same words tidied. What else it holds was put there by the rules.
        tidied = {tuple(text.split()) for text in typed}
        words.update(text for _, text in strings(entry.events) if tuple(text.split()) in tidied)
    return {text for text in words if text.strip() and text != REDACTED}


def redacted(record: Record, number: int, words: set[str]) -> Record:
    if isinstance(record, Amendment):
        amendment = cast(Amendment, record)
        return structs.replace(
            amendment,
            replaced=tuple(_entry(one, number, words) for one in amendment.replaced),
            inserted=amendment.inserted and _entry(amendment.inserted, number, words),
        )
    return _entry(cast(Entry, record), number, words) if isinstance(record, Entry) else record


def _entry(entry: Entry, number: int, words: set[str]) -> Entry:
    if entry.number != number:
        # The rules may have copied the words here. What someone typed again is their own.
        copied = words - {text for _, text in strings((entry.command, entry.ruling))}
        events = _rewritten(entry.events, "", lambda name, text: name in _WORDS and text in copied)
        return structs.replace(entry, events=events)
    if isinstance(entry.command, AttachFile):
        return structs.replace(entry, command=WriteNote(REDACTED), events=(NoteWritten(REDACTED),))
    return _rewritten(entry, "", lambda name, text: name in _WORDS and text in words)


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


def _rewritten(value: T, name: str, goes: Callable[[str, str], bool]) -> T:
    if isinstance(value, str):
        return cast(T, REDACTED if goes(name, value) else value)
    if isinstance(value, Struct):
        fields = structs.asdict(value).items()
        return structs.replace(
            value, **{field: _rewritten(one, field, goes) for field, one in fields}
        )
    if isinstance(value, tuple):
        return cast(
            T, tuple(_rewritten(one, name, goes) for one in cast(tuple[object, ...], value))
        )
    return value
