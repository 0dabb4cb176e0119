"""Options that several verbs share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from ...domain.melwaff.state import Trait
from ...domain.melwaff.traits import KINDS


def trait_options(help: str) -> Callable[[Any], Any]:
    """--like, --dislike, --quality and --flaw. `help` has `{}` for the kind."""

    def add(function: Any) -> Any:
        for kind in reversed(KINDS):
            option = click.option(
                f"--{kind}", multiple=True, metavar="TEXT", help=help.format(kind)
            )
            function = option(function)
        return function

    return add


def traits(typed: Mapping[str, Iterable[str]]) -> tuple[Trait, ...]:
    return tuple(Trait(kind, text) for kind in KINDS for text in typed[kind])


def one_trait(typed: Mapping[str, Iterable[str]]) -> Trait | None:
    if len(found := traits(typed)) > 1:
        raise click.UsageError("Give just one of --like, --dislike, --quality and --flaw.")
    return next(iter(found), None)


def people(typed: Iterable[str]) -> tuple[str, ...]:
    """Names from an option that may be repeated, or hold several with commas."""
    return tuple(name.strip() for text in typed for name in text.split(",") if name.strip())


class Word(click.Choice[str]):
    """One of a few words, in any letter case and by its start."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        fitting = [word for word in self.choices if word.startswith(str(value).lower())]
        return super().convert(fitting[0] if len(fitting) == 1 else value, param, ctx)
