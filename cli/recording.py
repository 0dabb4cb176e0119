"""Recording what was typed, and asking for any real die or card that is still owed."""

import re
from collections.abc import Sequence
from typing import Any

import click
from msgspec import Struct

from ..domain.errors import DiceOwed, Owed, Refusal
from ..domain.messages import Command
from .app import App
from .echoing import show_recorded


class Typed(Struct, frozen=True):
    """A recording command with its options, caught on its way to the journal."""

    command: Command
    dice: list[str]
    cards: list[str]
    seed: int | str | None
    ruling: str | None = None
    secret: bool = False
    viewer: str | None = None
    dry_run: bool = False


def record(
    app: App,
    command: Command,
    *,
    dice: Sequence[str] = (),
    cards: Sequence[str] = (),
    seed: int | None = None,
    session: int | None = None,
    **table: Any,
) -> None:
    """Record a command and echo it, unless a correction is waiting to catch it."""
    typed = Typed(command, faces(dice), card_list(cards), seed, **table)
    if app.catching is not None:
        app.catching.append(typed)
    elif session is not None:
        from .verbs.amend import insert_in_session

        insert_in_session(app, typed, session)
    else:
        _record(app, typed)


def _record(app: App, typed: Typed) -> None:
    dice, cards = typed.dice, typed.cards
    asked: tuple[Owed, list[str], list[str]] | None = None
    while True:
        try:
            recorded = app.campaign.record(
                typed.command,
                dice=dice,
                cards=cards,
                seed=app.seed if typed.seed is None else typed.seed,
                ruling=typed.ruling,
                secret=typed.secret,
                viewer=typed.viewer,
                dry_run=typed.dry_run,
            )
        except Refusal as refusal:
            if app.interactive and isinstance(refusal, Owed):
                asked = refusal, dice, cards
            elif asked:
                app.screen.notice(f"{refusal.cause} Try again, or give up with Ctrl-C.")
            else:
                raise
            owed, dice, cards = asked
            answer = click.prompt(f"Still owed: {owed.owed}", err=True, prompt_suffix=". Type it: ")
            if answer.strip(",; "):
                dice = dice + faces([answer]) if isinstance(owed, DiceOwed) else dice
                cards = cards if isinstance(owed, DiceOwed) else cards + card_list([answer])
        else:
            show_recorded(app.screen, recorded, dry_run=typed.dry_run)
            return


def faces(texts: Sequence[str]) -> list[str]:
    found = [face for text in texts for face in re.split(r"[,;\s]+", text) if face]
    if texts and not found:
        raise click.UsageError("--dice is empty. Type the faces, or leave it out.")
    return found


def card_list(texts: Sequence[str]) -> list[str]:
    if not texts:
        return []
    from ..domain.cards.packs import card_texts

    if cards := card_texts(texts):
        return list(cards)
    raise click.UsageError("--cards is empty. Type the cards, or leave it out.")
