"""What people write: notes, quotes, lore and attached files."""

from typing import Self

from msgspec import structs

from .errors import Refusal
from .messages import Command, Event
from .names import Id, clean_name, exactly
from .people import Speaker, speaker
from .state import State
from .turn import Turn


class NoteWritten(Event[State], frozen=True, tag="story.note_written"):
    text: str


class WordsSpoken(Event[State], frozen=True, tag="story.words_spoken"):
    who: Speaker
    text: str


class LoreWritten(Event[State], frozen=True, tag="story.lore_written"):
    id: Id
    name: str
    text: str

    def apply(self, state: State) -> None:
        state.lore.setdefault(self.id, self.name)


class FileAttached(Event[State], frozen=True, tag="story.file_attached"):
    name: str
    digest: str
    """SHA-256 of the file's bytes, which the journal keeps under it."""

    caption: str = ""


class WriteNote(Command[State], frozen=True, tag="story.write_note"):
    verb = "note"

    text: str

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(NoteWritten(prose(self.text, "note")))


class Say(Command[State], frozen=True, tag="story.say"):
    verb = "say"

    who: str
    text: str
    guest: bool = False
    """The speaker has no sheet and no lore, and is meant just as typed."""

    def resolved(self, state: State) -> Self:
        return structs.replace(self, who=speaker(state, self.who, guest=self.guest))

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(WordsSpoken(self.who, prose(self.text, "quote")))


class WriteLore(Command[State], frozen=True, tag="story.write_lore"):
    """Tell of a person, place or thing. Writing of the same name again adds to it."""

    verb = "lore"

    name: str
    text: str
    id: Id | None = None
    """Of the lore that it adds to."""

    def resolved(self, state: State) -> Self:
        return structs.replace(self, id=self._known(state))

    def decide(self, turn: Turn[State]) -> None:
        id = self._known(turn.state) or self.id or turn.new_id("l")
        turn.emit(LoreWritten(id, clean_name(self.name), prose(self.text, "lore")))

    def _known(self, state: State) -> Id | None:
        return exactly(self.name, ((known, id) for id, known in state.lore.items()))


class AttachFile(Command[State], frozen=True, tag="story.attach_file"):
    verb = "attach"

    name: str
    digest: str
    caption: str = ""

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(
            FileAttached(one_line(self.name, "file's name"), self.digest, self.caption.strip())
        )


def prose(text: str, what: str) -> str:
    """Markdown as it is stored: as typed, but with plain line ends and no blank edges."""
    tidy = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    if not tidy:
        raise Refusal(f"The {what} is empty.", "Type some text; a shell may have eaten it.")
    return tidy


def one_line(text: str, what: str) -> str:
    return " ".join(prose(text, what).split())
