"""The one filter that keeps secrets.

A campaign has two states. The whole one is the fold of every event, and the rules use it. The
public one is the fold of what is left once secrets are taken out, and every view but the
referee's is built on it. So a secret cannot show on a sheet: it was never applied there.

Hidden cards are in both states, because players hold them. `Event.masked` and `State.mask` take
those out for each viewer.
"""

import re
from functools import lru_cache
from typing import Generic, TypeVar, cast

import msgspec
from msgspec import Struct, structs

from .game import Game
from .messages import Event
from .names import Id
from .records import Entry
from .state import State

S = TypeVar("S", bound=State)
T = TypeVar("T")

# A span left open hides the rest of the text: better a missing sentence than a spoiled secret.
_SPAN = re.compile(r"([ \t]*)\|\|.*?(?:\|\||\Z)([ \t]*)", re.DOTALL)
# It starts at the #, which is rare, and only then looks back.
_CHARACTER = re.compile(r'#(?<=[":]#)c[0-9.]+(?=")')
_BAR = ord("|")
"""Looking for one byte takes a fiftieth of the time that looking for two does."""

_UNKNOWN = LookupError, ValueError
"""An event about something that the public never learned of fails so, and is not public either."""

_encode = msgspec.json.Encoder().encode


class Publicity(Struct, frozen=True):
    """What became of one entry."""

    secret: bool
    events: tuple[Event, ...] = ()
    """What the public may read of it."""

    as_typed: tuple[Event, ...] = ()
    """The same for its echo: with secret spans left in, if this very entry typed them."""


class States(Struct, Generic[S]):
    whole: S
    public: S

    @staticmethod
    def blank(game: Game) -> "States[State]":
        return States(game.state(), game.state())

    def evolve(self, entry: Entry) -> Publicity:
        whole = self.whole
        whole.begin(entry.number)
        for event in entry.events:
            event.apply(whole)
        return self.catch_up(entry)

    def catch_up(self, entry: Entry) -> Publicity:
        """Bring the public state level with an entry that the whole state already has."""
        whole, public = self.whole, self.public
        public.begin(entry.number)
        hidden = public.hidden
        # One look at the whole entry spares nearly every entry a look at each of its parts.
        data = _encode((entry.command, entry.events) if hidden else entry.events)
        is_touched = bool(hidden and _any_of(*hidden).search(data))
        if entry.secret or (is_touched and not mentions(entry.command).isdisjoint(hidden)):
            publicity = self._withheld(entry)
        elif is_touched or _BAR in data:
            publicity = self._veiled(entry, is_touched)
        else:
            publicity = self._in_the_open(entry)
        if whole.hidden or publicity.secret:
            public.hidden = [id for id in public.hidden if id in whole.characters]
            whole.hidden = public.hidden + [id for id in whole.lore if id not in public.lore]
        return publicity

    def _withheld(self, entry: Entry) -> Publicity:
        public = self.public
        known = public.characters.keys() | public.hidden
        public.hidden += sorted(self.whole.characters.keys() - known)
        for event in entry.events:
            _apply_cover(event, public)
        return Publicity(secret=True)

    def _veiled(self, entry: Entry, is_touched: bool) -> Publicity:
        """It may have secret spans, or be about someone secret as well as others."""
        public = self.public
        events: list[Event] = []
        as_typed: list[Event] = []
        for stored in entry.command.in_public(entry.events, public, entry.hidden):
            if is_touched and not mentions(stored).isdisjoint(public.hidden):
                _apply_cover(stored, public)
                continue
            for event in stored.in_public(public):
                if _applies(shown := without_spans(event), public):
                    events.append(shown)
                    as_typed.append(event if shown is event or _has_spans(entry) else shown)
        return Publicity(not events and bool(entry.events), tuple(events), tuple(as_typed))

    def _in_the_open(self, entry: Entry) -> Publicity:
        """It holds no secret, though an earlier one may still make it another thing in public."""
        public = self.public
        seen: list[Event] = []
        for stored in entry.command.in_public(entry.events, public, entry.hidden):
            for event in stored.in_public(public):
                try:
                    event.apply(public)
                except _UNKNOWN:
                    continue
                seen.append(event)
        events = (*seen,)
        return Publicity(not events and bool(entry.events), events, events)


def in_hindsight(then: list[Entry], today: list[Entry]) -> tuple[list[Entry], set[int]]:
    """An earlier timeline with today's secrets kept, and which of its entries no longer stand."""
    now = {entry.number: entry for entry in today}
    hidden = {number for number, entry in now.items() if entry.secret}
    return (
        [structs.replace(one, secret=True) if one.number in hidden else one for one in then],
        {
            one.number
            for one in then
            if one.number not in now or now[one.number].events != one.events
        },
    )


def mentions(value: object) -> set[Id]:
    """The characters that a command or an event refers to, in whichever field."""
    return {*_CHARACTER.findall(_encode(value).decode())}


def without_spans(value: T) -> T:
    """A text, or a stored value, with every `||secret span||` in it taken out."""
    return cast(T, _scrub(value)) if b"||" in _encode(value) else value


@lru_cache
def _any_of(*ids: Id) -> re.Pattern[bytes]:
    return re.compile(f'(?:{"|".join(map(re.escape, ids))})"'.encode())


def _has_spans(entry: Entry) -> bool:
    return b"||" in _encode((entry.command, entry.ruling))


def _scrub(value: object) -> object:
    if isinstance(value, str):
        return _SPAN.sub(_join, value).strip() if "||" in value else value
    if isinstance(value, Struct):
        fields = {name: _scrub(getattr(value, name)) for name in value.__struct_fields__}
        return structs.replace(value, **fields)
    if isinstance(value, dict):
        return {_scrub(key): _scrub(one) for key, one in cast(dict[object, object], value).items()}
    if isinstance(value, tuple):
        return tuple(map(_scrub, cast(tuple[object, ...], value)))
    if isinstance(value, list):
        return list(map(_scrub, cast(list[object], value)))
    return value


def _join(span: re.Match[str]) -> str:
    """The space to leave where a span was, so that nothing shows it was there."""
    following = span.string[span.end() : span.end() + 1]
    return " " if span[2] or (span[1] and following.isalnum()) else ""


def _apply_cover(event: Event, public: State) -> None:
    if cover := event.cover():
        _applies(without_spans(cover), public)


def _applies(event: Event, public: State) -> bool:
    try:
        event.apply(public)
    except _UNKNOWN:
        return False
    return True
