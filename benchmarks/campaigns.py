"""Long campaigns for the benchmarks, each played from the script of its game beside this file."""

import itertools
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tabletale.cli.app import App
from tabletale.cli.screen import HeldScreen
from tabletale.cli.scripts import run_line


@dataclass(frozen=True)
class Script:
    """A set-up, a `# repeat` part, perhaps a `# then` part, and `# time:` and `# amend:` lines."""

    setup: list[str]
    evening: list[str]
    ending: list[str]
    timed: list[str]
    amendment: str

    @classmethod
    def of(cls, game: str) -> "Script":
        text = Path(__file__).with_name(f"{game}.tale").read_text(encoding="utf-8")
        setup, _, rest = text.partition("\n# repeat\n")
        evening, _, ending = rest.partition("\n# then\n")
        timed, amendments = (
            re.findall(f"^# {key}: (.*)", text, re.MULTILINE) for key in ("time", "amend")
        )
        return cls(_lines(setup), _lines(evening), _lines(ending), timed, "".join(amendments))


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]


def grow(game: str, folder: Path, sizes: Sequence[int]) -> Iterator[tuple[Path, int]]:
    """Play whole evenings, and give a copy of the campaign, with its event count, at each size."""
    script, seeds = Script.of(game), itertools.count()

    def play(app: App, lines: list[str]) -> int:
        app.screen = screen = HeldScreen()
        for line in lines:
            app.seed = str(next(seeds))
            run_line(app, line)
        return sum(len(answer["events"]) for answer in screen.answers if isinstance(answer, dict))

    app = App(str(folder / f"{game}.db"))
    events = play(app, script.setup)
    for size in sizes:
        with app.campaign.transaction():
            while events < size:
                events += play(app, script.evening)
        copy = App(str(shutil.copy(app.campaign.path, folder / f"{game}-{size}.db")))
        play(copy, script.ending)
        yield Path(copy.campaign.path), events
        copy.close()
    app.close()
