"""Every record in the order it was written, corrections and all."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TypeAlias, cast

from msgspec import Struct

from ..domain.corrections import Read, check_record
from ..domain.records import Entry, Record, Redo, Restore, Rewind, Step, Undo
from ..domain.secrecy import States
from ..domain.state import State
from .telling import text_of
from .view import Moment, View

Standing: TypeAlias = Literal["in effect", "taken back", "secret", "correction"]


class Line(Struct, frozen=True):
    record: int
    verb: str
    text: str
    """Empty for an entry that is secret or not in effect, except to the referee."""

    standing: Standing
    time: str
    author: str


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
            raise TypeError("an entry is not a correction")
    return Line(record.number, _verb(record), text, "correction", record.time, record.author)


def history(
    view: View,
    records: Sequence[Record],
    states_at: Callable[[int], States[State]],
    about: str | int | None = None,
) -> list[Line]:
    """`records` is all of them from the first; `about` is an entry's number or a name."""
    from .log import people_in, person

    number = str(about).removeprefix("#")
    wanted_records = wanted_people = None
    if number.isascii() and number.isdigit():
        check_record(int(number[:18]), len(records))
        wanted_records = _touching(records, int(number))
    elif about is not None:
        wanted_people = person(view, str(about))
    in_effect = {entry.number for entry in view.unfiltered}
    lines: dict[int, Line] = {}
    for moment in _moments(view, records, in_effect, states_at):
        if wanted_people is None or not wanted_people.isdisjoint(people_in(moment)):
            standing = "secret" if moment.secret else "in effect"
            lines[moment.number] = Line(
                moment.number,
                moment.verb,
                text_of(view.game, moment),
                standing if moment.number in in_effect else "taken back",
                moment.time,
                moment.author,
            )
    for record in records if wanted_people is None else ():
        if record.number not in lines:
            lines[record.number] = _bare(record, record.number in in_effect, records)
    return [lines[n] for n in sorted(lines) if wanted_records is None or n in wanted_records]


def _moments(
    view: View,
    records: Sequence[Record],
    in_effect: set[int],
    states_at: Callable[[int], States[State]],
) -> Iterator[Moment]:
    """The timeline's moments, and for the referee those that were taken back too."""
    yield from view.moments()
    states, at = States.blank(view.game), 0
    for record in records if view.viewer.is_referee else ():
        if isinstance(record, Entry) and record.number not in in_effect:
            entry = cast(Entry, record)
            states, at = states if at == entry.base else states_at(entry.base), entry.number
            if moment := view.moment(entry, states.evolve(entry), states):
                yield moment


def _bare(record: Record, in_effect: bool, records: Sequence[Record]) -> Line:
    if not isinstance(record, Entry):
        return correction_line(record, lambda number: records[number - 1])
    entry = cast(Entry, record)
    if in_effect:
        return Line(entry.number, "secret", "", "secret", entry.time, entry.author)
    return Line(entry.number, _verb(entry), "", "taken back", entry.time, entry.author)


def _touching(records: Sequence[Record], number: int) -> set[int]:
    """The record itself, and each correction that took it back or brought it back."""
    holds = [False]  # Whether T(n) has it, by n.
    touching = {number}
    for record in records:
        kept = record.to if isinstance(record, Rewind) else record.base
        holds.append(record.number == number or holds[kept])
        if holds[-1] != holds[-2]:
            touching.add(record.number)
    return touching


def _step(number: int, read: Read) -> str:
    step = read(number)
    if isinstance(step, Step) and step.first:
        return f"#{step.first} to #{number}, which were recorded as one step"
    return f"#{number} ({_verb(step)})"


def _verb(record: Record) -> str:
    if isinstance(record, Entry):
        entry = cast(Entry, record)
        return "secret" if entry.secret else entry.command.verb
    return str(record.__struct_config__.tag)
