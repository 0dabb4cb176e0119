"""A campaign as one viewer may see it. Every projection starts from here."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import cached_property

from msgspec import Struct

from ..domain.game import Game
from ..domain.messages import Event
from ..domain.records import Entry
from ..domain.secrecy import Publicity, States
from ..domain.sessions import SessionEnded
from ..domain.state import State
from ..domain.viewer import Sight, Viewer


class Moment(Struct, frozen=True):
    """One entry, filtered. It has no command and no chance, since those hold every secret."""

    number: int
    verb: str
    events: tuple[Event, ...]
    state: State
    """Just after the entry, and good only until the next moment is taken.

    Its hands are not masked: take cards from the events, or from `View.masked(state)`.
    """

    secret: bool
    session: int | None
    time: str
    author: str


class View:
    def __init__(
        self,
        game: Game,
        viewer: Viewer,
        states: States[State],
        record: int,
        entries: Callable[[], list[Entry]],
    ) -> None:
        self.game = game
        self.viewer = viewer
        self.record = record
        """The number of the last record that this view takes in."""

        self.unmasked = self._own(states)
        """The state with no secret entry in it, but with every hand, for questions to draw on."""

        self._entries = entries

    @cached_property
    def state(self) -> State:
        """All that the viewer may know."""
        return self.masked(self.unmasked)

    @cached_property
    def unfiltered(self) -> list[Entry]:
        """The timeline with every secret in it. Whoever reads it must filter what they report."""
        return self._entries()

    def masked(self, state: State) -> State:
        copy = deepcopy(state)
        copy.mask(self.viewer)
        return copy

    def moments(self) -> Iterator[Moment]:
        """The entries that the viewer may see, in story order."""
        states = States.blank(self.game)
        for entry in self.unfiltered:
            if moment := self.moment(entry, states.evolve(entry), states):
                yield moment

    def moment(self, entry: Entry, publicity: Publicity, states: States[State]) -> Moment | None:
        events = entry.events if self.viewer.is_referee else publicity.events
        if not events:
            return None
        sight = Sight(self.viewer, entry.number, self.unmasked)
        return moment_of(entry, events, self._own(states), sight, secret=publicity.secret)

    def _own(self, states: States[State]) -> State:
        return states.whole if self.viewer.is_referee else states.public


def moment_of(
    entry: Entry, events: Iterable[Event], state: State, sight: Sight, *, secret: bool
) -> Moment:
    seen = tuple(masked for event in events if (masked := event.masked(sight)) is not None)
    inside = state.in_session or any(isinstance(event, SessionEnded) for event in seen)
    session = state.sessions if inside else None
    return Moment(
        entry.number, entry.command.verb, seen, state, secret, session, entry.time, entry.author
    )
