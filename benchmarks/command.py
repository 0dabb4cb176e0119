"""A whole `tale` process beside a whole process that rolls once with `d20`.

    python benchmarks/command.py [GAME ...] [--rounds N]

The programs take turns, so that a busy moment slows them alike, and each ratio is the median
of the ratios within a round.
Every recording is undone between rounds, outside the time taken.
"""

import argparse
import compileall
import platform
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from campaigns import Script, grow

from tabletale.cli.lexing import split_line
from tabletale.domain.game import game_names
from tabletale.journal import Campaign

SMALL, LARGE = 1_000, 100_000
MOST_OF_PEER = 0.9
MOST_GROWTH = 1.1

TALE = str(Path(sysconfig.get_path("scripts"), "tale"))
PEER = [sys.executable, "-c", "import d20; print(d20.roll('1d20+5'))"]


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def recording(file: Path, line: str) -> float:
    taken = seconds([TALE, "-c", str(file), *split_line(line, lambda _: {})])
    with Campaign.open(file) as campaign:
        campaign.undo()
    return taken


def measure(game: str, folder: Path, rounds: int) -> bool:
    (small, _), (large, events) = grow(game, folder, (SMALL, LARGE))
    met = True
    for line in dict.fromkeys(["roll 1d20+5", *Script.of(game).timed]):
        times = [
            (seconds(PEER), recording(small, line), recording(large, line)) for _ in range(rounds)
        ]
        peer, _, at_large = (
            statistics.median(column) * 1000 for column in zip(*times, strict=True)
        )
        ratio = statistics.median(large / peer for peer, _, large in times)
        growth = statistics.median(large / small for _, small, large in times)
        met &= (holds := ratio <= MOST_OF_PEER and growth <= MOST_GROWTH)
        verb = " ".join(line.split()[: 2 if line.startswith("xp") else 1])
        print(
            f"| {game} | `{verb}` | {events:,} | {at_large:.0f} ms | {peer:.0f} ms "
            f"| {ratio:.2f} | {growth:.2f} |{'' if holds else ' MISSED'}",
            flush=True,
        )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--rounds", type=int, default=41)
    options = parser.parse_args()
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)
    print(f"Python {platform.python_version()}, {platform.machine()}, median of {options.rounds}\n")
    print(f"| game | command | events | tale | d20 | to d20 | to {SMALL:,} events |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        met = [measure(game, Path(folder), options.rounds) for game in options.games]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
