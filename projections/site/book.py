"""The timeline, arranged as a book: chapters of passages, and what is known of each subject."""

from collections.abc import Iterable
from itertools import groupby
from typing import ClassVar, TypeAlias

from msgspec import Struct, field, structs

from ...domain.messages import Event
from ...domain.names import Id
from ...domain.people import PlayerAdded, Renamed, speaker_name
from ...domain.sessions import CampaignBegun, SceneSet, SessionEnded, SessionStarted
from ...domain.story import FileAttached, LoreWritten, NoteWritten, WordsSpoken
from ..games import phrasebook_of
from ..telling import rolls_in
from ..view import Moment, View

A_PLAYER = "A player"


class Passage(Struct, kw_only=True):
    kind: ClassVar[str]
    """The macro in `passages.html` that sets it."""

    entry: int
    secret: bool = False
    anchor: str = ""


class Heading(Passage, kw_only=True):
    kind = "heading"
    title: str
    is_scene: bool


class Prose(Passage, kw_only=True):
    kind = "prose"
    text: str


class Quote(Passage, kw_only=True):
    kind = "quote"
    who: str
    name: str
    text: str


class Lore(Passage, kw_only=True):
    kind = "lore"
    id: Id
    name: str
    text: str


class Attachment(Passage, kw_only=True):
    kind = "attachment"
    file: FileAttached


class Mechanic(Passage, kw_only=True):
    kind = "mechanic"
    text: str
    rolls: int


Placed: TypeAlias = tuple["Chapter", Passage]


class Chapter(Struct):
    number: int
    """The session's; 0 is whatever came before the first."""

    label: str
    title: str = ""
    date: str | None = None
    passages: list[Passage] = field(default_factory=list[Passage])

    @property
    def page(self) -> str:
        return f"session-{self.number}.html" if self.number else "prologue.html"

    @property
    def heading(self) -> str:
        return self.title or self.label

    @property
    def opening(self) -> str:
        return next((one.text for one in self.passages if isinstance(one, Prose)), "")

    @property
    def rolls(self) -> int:
        return sum(one.rolls for one in self.passages if isinstance(one, Mechanic))

    def runs(self) -> list[list[Passage]]:
        """The passages, with those of one kind that follow each other together."""
        return [list(run) for _, run in groupby(self.passages, type)]


class Book(Struct):
    chapters: list[Chapter]
    quotes: dict[str, list[Placed]] = field(default_factory=dict[str, list[Placed]])
    lore: dict[Id, list[Placed]] = field(default_factory=dict[Id, list[Placed]])
    former_names: dict[str, Id] = field(default_factory=dict[str, Id])
    """So that a `[[link]]` written before a rename still leads somewhere."""

    pages: dict[int, str] = field(default_factory=dict[int, str])
    """The page that each entry is on."""


def arrange(view: View, *, player_names: bool) -> Book:
    """What is recorded between two sessions closes the chapter of the earlier one."""
    book = Book([Chapter(0, "Prologue")])
    for moment in view.moments():
        if not player_names:
            moment = _without_players(moment)
        for kind, events in groupby(moment.events, _passage_kind):
            for passage in _passages(view, book, moment, kind, list(events)):
                _place(book, passage)
    if not book.chapters[0].passages:
        del book.chapters[0]
    return book


def _passage_kind(event: Event) -> type | None:
    """None for a mechanic, so that an entry's mechanics are told as one."""
    own = (SessionStarted, SceneSet, NoteWritten, WordsSpoken, LoreWritten, FileAttached)
    return type(event) if isinstance(event, own) else None


def _passages(
    view: View, book: Book, moment: Moment, kind: type | None, events: list[Event]
) -> Iterable[Passage]:
    at, secret = moment.number, moment.secret
    for event in events:
        match event:
            case SessionStarted(title, date):
                number = moment.state.sessions
                book.chapters.append(
                    Chapter(number, f"{view.game.session_word} {number}", title, date)
                )
            case SceneSet(title):
                yield Heading(entry=at, secret=secret, title=title, is_scene=True)
            case NoteWritten(text) if text:
                yield Prose(entry=at, secret=secret, text=text)
            case WordsSpoken(who, text) if text:
                name = speaker_name(moment.state, who)
                yield Quote(entry=at, secret=secret, who=who, name=name, text=text)
            case LoreWritten(id, _, text) if text:
                name = moment.state.lore[id]
                yield Lore(entry=at, secret=secret, id=id, name=name, text=text)
            case FileAttached():
                yield Attachment(entry=at, secret=secret, file=event)
            case Renamed(id, old):
                book.former_names[old] = id
            case _:
                if title := getattr(event, "heading", ""):
                    yield Heading(entry=at, secret=secret, title=title, is_scene=False)
    told = [
        event
        for event in events
        if not (isinstance(event, CampaignBegun | SessionEnded) or getattr(event, "heading", ""))
    ]
    if kind is None and (text := " ".join(phrasebook_of(view.game).sentences(told, moment.state))):
        yield Mechanic(entry=at, secret=secret, text=text, rolls=len(list(rolls_in(told))))


def _place(book: Book, passage: Passage) -> None:
    chapter = book.chapters[-1]
    chapter.passages.append(passage)
    if passage.entry not in book.pages:
        book.pages[passage.entry] = chapter.page
        passage.anchor = f"e{passage.entry}"
    if isinstance(passage, Quote):
        book.quotes.setdefault(passage.who, []).append((chapter, passage))
    elif isinstance(passage, Lore):
        book.lore.setdefault(passage.id, []).append((chapter, passage))


def _without_players(moment: Moment) -> Moment:
    """Players are real people, who did not all ask to be on the web."""
    players = moment.state.players
    events = tuple(
        event
        for event in moment.events
        if not (isinstance(event, PlayerAdded | Renamed) and event.id in players)
    )
    state = structs.replace(moment.state, players=dict.fromkeys(players, A_PLAYER))
    return structs.replace(moment, events=events, state=state)
