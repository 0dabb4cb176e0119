"""Every record in the order it was written, corrections and all."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias, cast

from msgspec import Struct

from ..domain.corrections import Read, check_record
from ..domain.names import listed
from ..domain.records import (
    Amendment,
    Entry,
    Record,
    Redo,
    Restore,
    Rewind,
    Step,
    Undo,
    entries_in,
    first_written,
)
from ..domain.secrecy import States
from ..domain.state import State
from ..domain.timeline import timeline
from .telling import text_of
from .view import Moment, View

Standing: TypeAlias = Literal["in effect", "amended", "taken back", "secret", "correction"]

_DONE = {"amend": "Amended", "edit": "Edited", "hide": "Hid", "reveal": "Revealed"}


class Line(Struct, frozen=True):
    record: int
    verb: str
    text: str
    """Empty for an entry that is secret or not in effect, except to the referee."""

    standing: Standing
    time: str
    author: str
    was: str | None = None
    """For the referee, how an amended entry first read."""


def correction_line(record: Record, read: Read) -> Line:
    match record:
        case Undo():
            text = f"Undid {_step(record.step, read)}."
        case Redo():
            text = f"Redid {_step(record.base, read)}."
        case Rewind():
            text = f"Rewound to #{record.to}: every entry after it is taken back."
        case Restore():
            text = f"Restored the campaign as it stood at #{record.target}."
        case _:
            text = amendment_text([cast(Amendment, record)])
    return Line(record.number, _verb(record), text, "correction", record.time, record.author)


def amendment_text(records: Sequence[Amendment]) -> str:
    """What one correction did, by number alone."""
    first = records[0]
    replaced = [entry.number for entry in first.replaced]
    aimed = replaced if first.verb == "edit" else [one for one in replaced if one == first.about]
    parts = {
        _DONE.get(first.verb, "Amended"): [f"#{number}" for number in aimed],
        "Inserted": [f"#{one.number} after #{one.after}" for one in records if one.inserted],
        "Struck": [f"#{number}" for number in first.struck],
        "Decided anew:": [f"#{number}" for number in replaced if number not in aimed],
    }
    return " ".join(
        f"{what} {listed(numbers, most=8)}." for what, numbers in parts.items() if numbers
    )


def history(
    view: View,
    records: Sequence[Record],
    states_at: Callable[[int], States[State]],
    about: str | int | None = None,
) -> list[Line]:
    """`records` is all of them from the first; `about` is an entry's number or a name."""
    from .log import people_in, person

    number = str(about).removeprefix("#")
    wanted = people = None
    if number.isascii() and number.isdigit():
        check_record(int(number[:18]), len(records))
        wanted = _touching(records, {int(number)})
    elif about is not None:
        people = person(view, str(about))
    current = {entry.number: entry for entry in view.unfiltered}
    now: dict[int, tuple[Moment, str]] = {}
    first: dict[int, str] = {}
    theirs: set[int] = set()
    for moment, is_current in _moments(view, records, current, states_at):
        if is_current:
            now[moment.number] = moment, text_of(view.game, moment)
        else:
            first[moment.number] = text_of(view.game, moment)
        if people and not people.isdisjoint(people_in(moment)):
            theirs.add(moment.number)
    wanted = _touching(records, theirs) if people else wanted

    def line(record: Record) -> Line:
        number, written = record.number, first_written(record)
        if written is None:
            return correction_line(record, lambda at: records[at - 1])
        verb, text = _verb(written), first.get(number, "")
        standing: Standing = "taken back"
        if number in now:
            moment, text = now[number]
            amended = current[number] != written
            verb, standing = moment.verb, "amended" if amended else "in effect"
            standing = "secret" if moment.secret else standing
        elif number in current:
            verb, standing = "secret", "secret"
        if written is not record:
            text = f"{amendment_text([cast(Amendment, record)])} {text}".strip()
        was = first.get(number) if number in now else None
        return Line(number, verb, text, standing, record.time, record.author, was)

    return [line(record) for record in records if wanted is None or record.number in wanted]


def _moments(
    view: View,
    records: Sequence[Record],
    current: dict[int, Entry],
    states_at: Callable[[int], States[State]],
) -> Iterator[tuple[Moment, bool]]:
    """The timeline's moments; for the referee, also those taken back or replaced since."""
    yield from ((moment, True) for moment in view.moments())
    states, at = States.blank(view.game), 0
    for record in records if view.viewer.is_referee else ():
        if (entry := first_written(record)) and current.get(entry.number) != entry:
            if entry is not record:
                entries = timeline(_ancestry(records, record.number))
                states = States.blank(view.game)
                for earlier in entries[: entries.index(entry)]:
                    states.evolve(earlier)
            elif at != entry.base:
                states = states_at(entry.base)
            at = entry.number if entry is record else -1
            if moment := view.moment(entry, states.evolve(entry), states):
                yield moment, False


def _touching(records: Sequence[Record], numbers: set[int]) -> set[int]:
    """Those records, and each correction that changed one, took it back or brought it back."""
    # By n, what T(n) holds of them: for each, the record that has the version in effect.
    holds: list[dict[int, int]] = [{}]
    touching = set(numbers)
    for record in records:
        held = holds[record.base]
        if written := numbers.intersection(entry.number for entry in entries_in(record)):
            held = held | dict.fromkeys(written, record.number)
        if held and isinstance(record, Rewind | Amendment):
            kept = {entry.number for entry in timeline(_ancestry(records, record.number))}
            held = {number: held[number] for number in held if number in kept}
        if held is not holds[-1] and held != holds[-1]:
            touching.add(record.number)
        holds.append(held)
    return touching


def _ancestry(records: Sequence[Record], number: int) -> Iterator[Record]:
    while number:
        yield records[number - 1]
        number = records[number - 1].base


def _step(number: int, read: Read) -> str:
    step = read(number)
    if isinstance(step, Step) and step.first:
        return f"#{step.first} to #{number}, which were recorded as one step"
    return f"#{number} ({_verb(step)})"


def _verb(record: Record) -> str:
    if isinstance(record, Entry):
        entry = cast(Entry, record)
        return "secret" if entry.secret else entry.command.verb
    return getattr(record, "verb", str(record.__struct_config__.tag))
