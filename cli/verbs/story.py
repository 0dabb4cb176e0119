"""Sessions, scenes, notes, quotes, lore and attachments."""

from typing import Any

import click

from ...domain import limits
from ...domain.messages import Command
from ...domain.sessions import EndSession, SetScene, StartSession
from ...domain.story import Say, WriteLore, WriteNote
from ..app import App, current_app
from ..echoing import show_recorded
from ..kinds import TABLE, family, plain, recording, words
from ..recording import card_list, faces

from_file = click.option(
    "--file", metavar="FILE", help="Take the text from a file; - is standard input."
)
played_on = click.option("--date", metavar="DATE", help="The day it was played; by default, today.")


def day(date: str | None) -> str:
    from ...importers.dates import typed_date

    return typed_date(date)


@recording("start")
@words("title", required=False)
@played_on
def start_session(title: str, date: str | None) -> Command:
    """Start the next session. One that was left open ends first."""
    return StartSession(title, day(date))


@recording("end")
def end_session() -> Command:
    """End the session."""
    return EndSession()


session = family("session", "Start or end a session.", start_session, end_session)


@recording("scene")
@words("title")
def scene(title: str) -> Command:
    """Start a new scene."""
    return SetScene(title)


@recording("note")
@words("text", required=False)
@from_file
def note(text: str, file: str | None) -> Command:
    """Write what happened, in Markdown with [[links]] and ||secret spans||."""
    return WriteNote(_text(text, file))


@recording("say")
@click.argument("who")
@words("text")
@click.option("--guest", is_flag=True, help="The speaker has no sheet: take the name as typed.")
def say(who: str, text: str, guest: bool) -> Command:
    """Quote a character, a player or someone from the lore."""
    return Say(who, text, guest)


@recording("lore")
@click.argument("name")
@words("text", required=False)
@from_file
def lore(name: str, text: str, file: str | None) -> Command:
    """Tell of a person, place or thing; again, to add to it."""
    return WriteLore(name, _text(text, file))


@plain("attach", *TABLE)
@click.argument("file")
@words("caption", required=False)
@click.option("--caption", "captioned", metavar="TEXT", help="The caption, as an option.")
def attach(app: App, file: str, caption: str, captioned: str | None, **table: Any) -> None:
    """Keep a picture or another file in the journal."""
    from ...importers.files import read_bytes

    path = app.path(file)
    data = read_bytes(path, limits.ATTACHMENT_BYTES)
    table.update(dice=faces(table["dice"]), cards=card_list(table["cards"]))
    recorded = app.campaign.attach(path.name, data, caption=captioned or caption, **table)
    show_recorded(app.screen, recorded, dry_run=table["dry_run"])


def _text(text: str, file: str | None) -> str:
    if file is None:
        return text
    if text:
        raise click.UsageError("Give the text or --file, not both.")
    from ...importers.files import read_text

    app = current_app()
    read = read_text(app.path(file), 4 * limits.TEXT_LENGTH)
    if read.notice:
        app.screen.notice(read.notice)
    return read.text
