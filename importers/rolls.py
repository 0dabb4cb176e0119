"""`import rolls`: a spreadsheet of rolls.

A formula stays text and a total stays as given. Nothing is rolled again, and a row that looks
just like another is still a roll.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from ..domain import limits
from ..domain.errors import Refusal
from ..domain.messages import Command
from ..domain.names import fold, listed, shortened
from ..domain.rolls import ForeignRoll, ImportRoll
from ..domain.sessions import EndSession, StartSession
from .columns import guess_columns, header_score
from .dates import AmbiguousDate, Order, order_of, read_date
from .files import read_text
from .grids import Row, read_grid
from .numbers import Mark, decimal_mark, read_number, reads_either_way

_NATURAL = re.compile(r"nat(?:ural)?\W*([0-9]{1,7})!*", re.IGNORECASE)
_NO_VALUE = ("", "unknown", "null", "none", "nan", "na", "n/a", "#n/a", "?", "-", "—")
_MANGLED = re.compile(r"[0-9]{4}-([0-9]{2})-([0-9]{2})(?:[ T]00:00(?::00)?)?")


class Skipped(Struct, frozen=True):
    line: int
    reason: str


class RollLog(Struct):
    columns: dict[str, str]
    """The header that each field was taken from."""

    unused: list[str]
    sessions: dict[str, list[ForeignRoll]]
    """By title, in the order of first mention. Rolls of no session are under the empty title."""

    skipped: list[Skipped]
    notices: list[str]

    def after(self, earlier: Sequence[set[str]]) -> "RollLog":
        """Only what is new, given the keys of each earlier import.

        With no session or date, two evenings can well hold the same row. Such a row is an old one
        only if this file has all the rows of the import that it was in.
        """
        keys = {roll.key for roll in self.rolls()}
        seen = set[str]().union(*earlier)
        repeated = set[str]().union(*(old for old in earlier if old <= keys))
        sessions: dict[str, list[ForeignRoll]] = {}
        for title, rolls in self.sessions.items():
            new = [one for one in rolls if one.key not in (seen if title or one.date else repeated)]
            if new:
                sessions[f"{title}, continued" if title and len(new) < len(rolls) else title] = new
        return RollLog(self.columns, self.unused, sessions, self.skipped, self.notices)

    def rolls(self) -> list[ForeignRoll]:
        return [roll for rolls in self.sessions.values() for roll in rolls]

    def commands(self, *, secret: bool = False) -> Iterator[Command]:
        """A session cannot be secret, so in a secret import its title is."""
        for title, rolls in self.sessions.items():
            if title:
                date = next((roll.date for roll in rolls if roll.date), None)
                yield StartSession(f"||{title.replace('|', '')}||" if secret else title, date)
            yield from map(ImportRoll, rolls)
            if title:
                yield EndSession()


def read_rolls(
    path: Path,
    given: Mapping[str, str] | None = None,
    *,
    order: Order | None = None,
    mark: Mark | None = None,
    encoding: str | None = None,
) -> RollLog:
    choices = given or {}
    read = read_text(path, limits.IMPORT_BYTES, encoding)
    grid = read_grid(str(path), read.text, lambda cells: header_score(cells, choices))
    columns = guess_columns(grid.header, choices, [row.cells for row in grid.rows[:200]])
    if not columns.keys() & {"total", "natural"}:
        headers = listed([f'"{shortened(cell, 30)}"' for cell in grid.header if cell])
        raise Refusal(
            f"No column of {path} looks like a roll's result. Its first row is {headers}.",
            "Say which it is with --column total=HEADER, or add a row of headers.",
        )
    reader = _Reader(path, grid.header, columns, order, mark)
    log = reader.log(grid.rows)
    log.notices[:0] = filter(None, [read.notice])
    return log


class _Reader:
    def __init__(
        self,
        path: Path,
        header: list[str],
        columns: dict[str, int],
        order: Order | None,
        mark: Mark | None,
    ) -> None:
        self.path = path
        self.header = header
        self.columns = columns
        self.order: Order | None = order
        self.mark: Mark | None = mark
        self.names: dict[str, str] = {}
        self.seen: Counter[bytes] = Counter()
        self.dates: dict[str, str | None] = {}
        self.unread: dict[str, list[str]] = {}

    def log(self, rows: list[Row]) -> RollLog:
        names = {
            field: self.header[index] or f"column {index + 1}"
            for field, index in self.columns.items()
        }
        unused = [
            cell for at, cell in enumerate(self.header) if cell and at not in self.columns.values()
        ]
        log = RollLog(names, unused, {}, [], [])
        self.order = self.order or order_of({self.cell(row, "date") for row in rows})
        self.mark = self.mark or decimal_mark({self.cell(row, "total") for row in rows})
        titles = _titles({self.cell(row, "session") for row in rows}, log.notices)
        title = ""
        for row in rows:
            if reason := self.why_not(row):
                log.skipped.append(Skipped(row.line, reason))
                continue
            # People write a session's name once, and leave the cells under it blank.
            title = titles.get(self.cell(row, "session"), title)
            log.sessions.setdefault(title, []).append(self.roll(row, title))
        for what, cells in self.unread.items():
            more = f", and {len(cells) - 1:,} more" if len(cells) > 1 else ""
            log.notices.append(f"Not {what}, so kept in the roll's note: {cells[0]}{more}.")
        return log

    def why_not(self, row: Row) -> str | None:
        if row.cells == self.header:
            return "it repeats the header"
        if any(row.cells[len(self.header) :]):
            raise Refusal(
                f"{self.path}, line {row.line}: the row has more cells than there are headers.",
                "Put double quotes around any cell that holds the separator, or add a header.",
            )
        fields = ("who", "for", "formula", "total", "natural")
        if not any(self.cell(row, field).strip("-—()[]") for field in fields):
            return "it has no roll in it"
        filled = [cell for cell in row.cells if cell]
        if (
            len(filled) == 1 < len(self.header)
            and row.cells[0]
            and read_number(filled[0], ".") is None
        ):
            return "it is a line of text, not a roll"
        if re.fullmatch(r"(?:grand )?(?:totals?|sum|average):?", row.cells[0].lower()):
            return "it sums up other rows"
        return None

    def cell(self, row: Row, field: str) -> str:
        index = self.columns.get(field, len(row.cells))
        return row.cells[index] if index < len(row.cells) else ""

    def roll(self, row: Row, title: str) -> ForeignRoll:
        asides: list[str] = []
        told = _NATURAL.fullmatch(self.cell(row, "total"))
        total = None if told else self.number(row, "total", asides)
        stated = _NATURAL.fullmatch(self.cell(row, "natural"))
        natural = int(stated[1]) if stated else self.number(row, "natural", asides)
        if isinstance(natural, float):
            self.keep_aside(row, "a die's face", "natural", asides)
        if not isinstance(natural, int):
            natural = int(told[1]) if told else None
        who, reason, formula = (self.words(row, field) for field in ("who", "for", "formula"))
        who = self.names.setdefault(fold(who), who)
        date = self.date(row, asides)
        note = " ".join(filter(None, (self.cell(row, "note"), *asides)))
        # The nth copy of a row has the same key in any longer export of the same log.
        same = sha256(repr((title, who, reason, formula, total, natural, date)).encode()).digest()
        self.seen[same] += 1
        key = f"{same[:8].hex()}.{self.seen[same]}"
        return ForeignRoll(key, who or None, reason, formula, total, natural, date, note)

    def words(self, row: Row, field: str) -> str:
        return " ".join(self.cell(row, field).split())

    def number(self, row: Row, field: str, asides: list[str]) -> int | float | None:
        cell = self.cell(row, field)
        if reads_either_way(cell) and self.mark is None:
            raise Refusal(
                f'{self.path}, line {row.line}: "{cell}" could be a fraction, or thousands.',
                "Add --decimal point if fractions are written as 1.5, or --decimal comma for 1,5.",
            )
        number = read_number(cell, self.mark or ".")
        if number is None and cell.lower() not in _NO_VALUE:
            self.keep_aside(row, "a number", field, asides)
        return number

    def date(self, row: Row, asides: list[str]) -> str | None:
        text = self.cell(row, "date")
        if text.lower() in _NO_VALUE:
            return None
        if text not in self.dates:
            try:
                day = read_date(text, self.order)
            except AmbiguousDate as refusal:
                raise Refusal(
                    f"{self.path}, line {row.line}: {refusal.cause}",
                    "Add --dates dmy if the day comes first, or --dates mdy if the month does.",
                ) from None
            self.dates[text] = day and str(day)
        if self.dates[text] is None:
            self.keep_aside(row, "a date", "date", asides)
        return self.dates[text]

    def keep_aside(self, row: Row, what: str, field: str, asides: list[str]) -> None:
        cell = self.cell(row, field)
        asides.append(f"({field}: {cell})")
        self.unread.setdefault(what, []).append(f'"{shortened(cell, 30)}" on line {row.line}')


def _titles(labels: set[str], notices: list[str]) -> dict[str, str]:
    """The session's title for each cell that is not blank."""
    titles = {label: " ".join(label.split()) for label in labels if label.lower() not in _NO_VALUE}
    for label in titles:
        if number := re.fullmatch(r"([0-9]+)(?:[.,]0+)?", label):
            titles[label] = f"Session {number[1]}"
    mangled = {label: found for label in sorted(titles) if (found := _MANGLED.fullmatch(label))}
    if mangled and len(mangled) * 2 < len(titles):
        titles |= {label: f"{int(found[1])}-{int(found[2])}" for label, found in mangled.items()}
        first = next(iter(mangled))
        notices.append(
            f"A spreadsheet seems to have turned {len(mangled)} of the sessions' names into dates; "
            f'"{first}" was read as {titles[first]}.'
        )
    else:
        titles |= {label: label[:10] for label in mangled}
    return titles
