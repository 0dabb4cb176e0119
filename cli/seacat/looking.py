"""`chance`, and `status` with a word about hero dice."""

from datetime import UTC, datetime
from typing import Any

import click

from ...domain.seacat.state import Seacat
from ...projections.seacat.reminders import hero_dice_reminder
from ...projections.view import View
from ...projections.wording import because
from ..app import current_app
from ..kinds import showing
from ..parsing import Verb
from ..screen import Screen
from ..verbs import look
from .words import aims, circumstances, trial


@showing("chance")
@click.argument("who")
@click.argument("typed", nargs=-1, metavar="STAT [SKILL] [TARGET]")
@aims
@circumstances
def chance(view: View, screen: Screen, who: str, typed: tuple[str, ...], **given: Any) -> None:
    """The odds of a test, from the sheet. Nothing is rolled or recorded."""
    from ...projections.seacat.chances import prospect

    if given["boost"]:
        raise click.UsageError("The odds are those before any --boost. Leave it out.")
    assert isinstance(view.state, Seacat)
    found = prospect(view.state, who, trial(typed, **given))
    roll = f"{found.formula}{because(', '.join(found.causes))}"
    screen.line(f"{found.name} would roll {roll} against {found.target}: {found.chance:.2%}.")
    screen.data(found)


def _status(**given: Any) -> None:
    assert look.status.callback
    look.status.callback(**given)
    app = current_app()
    if given["at"] is None and not app.screen.wants_json:
        view = app.campaign.view(given["viewer"])
        if reminder := hero_dice_reminder(view, datetime.now(UTC)):
            app.screen.notice(reminder)


status = Verb("status", callback=_status, params=look.status.params, help=look.status.help)
