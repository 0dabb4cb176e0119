"""A whole `tale` process beside a whole process that rolls once with `d20`.

    python benchmarks/command.py [GAME ...] [--rounds N]

The programs take turns, so that a busy moment slows them alike, and each ratio is the median of
the ratios within a round. Every recording is undone between rounds, outside the time taken.
"""

import statistics
import sys
from pathlib import Path

from campaigns import Script, grow
from timing import arguments, benchmark, tale, timed

from tabletale.journal import Campaign

SMALL, LARGE = 1_000, 100_000
MOST_OF_PEER = 0.9
MOST_GROWTH = 1.1

PEER = (sys.executable, "-c", "import d20; print(d20.roll('1d20+5'))")


def recording(file: Path, line: str) -> float:
    run = tale(file, line)
    with Campaign.open(file) as campaign:
        campaign.undo()
    return run.seconds


def measure(game: str, folder: Path, rounds: int) -> bool:
    (small, _), (large, events) = grow(game, folder, (SMALL, LARGE))
    met = True
    for line in dict.fromkeys(["roll 1d20+5", *Script.of(game).timed]):
        times = [
            (timed(*PEER).seconds, recording(small, line), recording(large, line))
            for _ in range(rounds)
        ]
        peer, _, ours = (statistics.median(column) * 1000 for column in zip(*times, strict=True))
        ratio = statistics.median(at_large / at_peer for at_peer, _, at_large in times)
        growth = statistics.median(at_large / at_small for _, at_small, at_large in times)
        met &= (holds := ratio <= MOST_OF_PEER and growth <= MOST_GROWTH)
        verb = " ".join(line.split()[: 2 if line.startswith("xp") else 1])
        print(
            f"| {game} | `{verb}` | {events:,} | {ours:.0f} ms | {peer:.0f} ms "
            f"| {ratio:.2f} | {growth:.2f} |{'' if holds else ' MISSED'}",
            flush=True,
        )
    return met


if __name__ == "__main__":
    header = f"game | command | events | tale | d20 | to d20 | to {SMALL:,} events"
    sys.exit(benchmark(measure, header, arguments(__doc__, rounds=41)))
