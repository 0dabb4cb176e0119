"""The three kinds of verb, each with the options that all of its kind take.

    @recording("scene")
    @words("title")
    def scene(title: str) -> Command: ...     # returns the command; it is recorded and echoed

    @showing("decks")
    def decks(view: View, screen: Screen) -> None: ...

    @plain("verify")
    def verify(app: App) -> None: ...

Further arguments and options are click's own decorators, under these.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import click

from ..domain.errors import DiceOwed, Owed
from ..domain.messages import Command
from .app import App, current_app
from .echoing import show_recorded

Decorator: TypeAlias = Callable[[Callable[..., Any]], click.Command]

JSON = click.Option(["--json", "wants_json"], is_flag=True, help="Answer in JSON.")
VIEWER = click.Option(
    ["--as", "viewer"], metavar="PLAYER|referee", help="See what they may see, not just the public."
)
AT = click.Option(["--at"], metavar="POINT", help="As it was at 57, session:3 or record:57.")
SECRET = click.Option(["--secret"], is_flag=True, help="Only the referee may see this entry.")
DRY_RUN = click.Option(["--dry-run"], is_flag=True, help="Show what would happen; write nothing.")
_RECORDING = (
    click.Option(["--dice"], multiple=True, metavar="4,2", help="Real dice, in the order needed."),
    click.Option(
        ["--cards"], multiple=True, metavar="7c,qs", help="Real cards, in the order needed."
    ),
    click.Option(["--seed"], type=int, metavar="N", help="Make the program's chance repeatable."),
    click.Option(["--ruling"], metavar="REASON", help="Set a rule aside; the audit lists it."),
    SECRET,
    DRY_RUN,
    VIEWER,
)


class Verb(click.Command):
    """A command for which `-3` and `-1d4` are values, and only `--words` are options."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        takes_value = self.long_options(ctx)
        words = iter(args)
        for word in words:
            name = word.partition("=")[0]
            if word == "--":
                break
            if word == "-h":
                return super().parse_args(ctx, ["--help"])
            if re.fullmatch(r"--[A-Za-z][\w-]*", name) and name not in takes_value:
                raise _no_such_option(ctx, name, list(takes_value))
            if takes_value.get(word):
                next(words, None)
        return super().parse_args(ctx, args)

    def long_options(self, ctx: click.Context) -> dict[str, bool]:
        """Each option's name, and whether a value follows it."""
        return {
            name: not param.is_flag
            for param in self.get_params(ctx)
            if isinstance(param, click.Option)
            for name in (*param.opts, *param.secondary_opts)
        }


def _no_such_option(ctx: click.Context, name: str, known: list[str]) -> click.UsageError:
    from difflib import get_close_matches

    near = get_close_matches(name, known, n=1)
    hint = f" Did you mean {near[0]}?" if near else ""
    return click.UsageError(f"No such option: {name}.{hint}", ctx)


def plain(name: str, *shared: click.Option) -> Decorator:
    """A verb that is given the `App`, and does the rest itself."""
    return _kind(name, shared, lambda app, function, values: function(app, **values))


def showing(name: str) -> Decorator:
    """A verb that is given the `View` that --as and --at ask for, and the `Screen`."""

    def run(app: App, function: Callable[..., None], values: dict[str, Any]) -> None:
        function(app.campaign.view(values.pop("viewer"), values.pop("at")), app.screen, **values)

    return _kind(name, (AT, VIEWER), run)


def recording(name: str) -> Decorator:
    """A verb that returns a `Command`."""

    def run(app: App, function: Callable[..., Command], values: dict[str, Any]) -> None:
        table = {str(option.name): values.pop(str(option.name)) for option in _RECORDING}
        record(app, function(**values), **table)

    return _kind(name, _RECORDING, run)


def _kind(
    name: str,
    shared: Sequence[click.Option],
    run: Callable[[App, Callable[..., Any], dict[str, Any]], None],
) -> Decorator:
    def make(function: Callable[..., Any]) -> click.Command:
        def callback(wants_json: bool, **values: Any) -> None:
            app = current_app()
            app.screen.wants_json |= wants_json
            run(app, function, values)

        verb = click.command(name, cls=Verb)(function)
        verb.params += [*shared, JSON]
        verb.callback = callback
        return verb

    return make


def record(
    app: App,
    command: Command,
    *,
    dice: Sequence[str] = (),
    cards: Sequence[str] = (),
    seed: int | None = None,
    dry_run: bool = False,
    **table: Any,
) -> None:
    """Record a command and echo it. At a terminal, ask for any real die or card still owed."""
    faces, named = _faces(dice), _cards(cards)
    while True:
        try:
            recorded = app.campaign.record(
                command,
                dice=faces,
                cards=named,
                seed=app.seed if seed is None else seed,
                dry_run=dry_run,
                **table,
            )
        except Owed as owed:
            if not app.interactive:
                raise
            typed = [
                click.prompt(f"Still owed: {owed.owed}", err=True, prompt_suffix=". Type it: ")
            ]
            if isinstance(owed, DiceOwed):
                faces += _faces(typed)
            else:
                named += _cards(typed)
        else:
            show_recorded(app.screen, recorded, dry_run=dry_run)
            return


def _faces(texts: Sequence[str]) -> list[str]:
    faces = [face for text in texts for face in re.split(r"[,;\s]+", text) if face]
    if texts and not faces:
        raise click.UsageError(
            "--dice is empty. Type the faces, or leave it out to let the program roll."
        )
    return faces


def _cards(texts: Sequence[str]) -> list[str]:
    if not texts:
        return []
    from ..domain.cards.packs import card_texts

    if cards := card_texts(texts):
        return list(cards)
    raise click.UsageError("--cards is empty. Type the cards, or leave it out.")


def words(name: str, *, required: bool = True) -> Callable[[Any], Any]:
    """An argument of all the remaining words, joined again where the shell split them."""

    def join(_context: click.Context, _param: click.Parameter, value: Sequence[str]) -> str:
        return " ".join(value)

    metavar = name.upper() if required else f"[{name.upper()}]"
    return click.argument(name, nargs=-1, required=required, callback=join, metavar=metavar)


def family(name: str, help: str, *verbs: click.Command) -> click.Group:
    """Verbs that share a first word, as `session start` and `session end` do."""
    return click.Group(name, verbs, help=help)
