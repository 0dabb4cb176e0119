"""Undoing, amending and auditing a long campaign, each as a whole `tale` process.

    python benchmarks/corrections.py [GAME ...] [--rounds N]

`undo` is set beside a plain `roll`. The others are set beside one full replay, which is `tale
rebuild`: it reads every record and folds it, with no snapshot. The amendment is the script's
`# amend:` line, a change in the first session that makes every later entry be decided again.
"""

import statistics
import sys
from pathlib import Path

from campaigns import Script, grow
from timing import Run, arguments, benchmark, tale

from tabletale.journal import Campaign

EVENTS = 100_000
MOST_OF_A_COMMAND = 1.2
MOST_REPLAYS = 5
MOST_MEGABYTES = 300


def report(game: str, work: str, pairs: list[tuple[Run, Run]], peer: str, most: float) -> bool:
    ratio = statistics.median(ours.seconds / theirs.seconds for ours, theirs in pairs)
    ours, theirs = (
        statistics.median(run.seconds for run in runs) for runs in zip(*pairs, strict=True)
    )
    megabytes = max(run.megabytes for run, _ in pairs)
    holds = ratio <= most and megabytes < MOST_MEGABYTES
    print(
        f"| {game} | `{work}` | {ours:.2f} s | {peer} | {theirs:.2f} s | {ratio:.2f} "
        f"| {megabytes:.0f} MB |{'' if holds else ' MISSED'}",
        flush=True,
    )
    return holds


def measure(game: str, folder: Path, rounds: int) -> bool:
    [(file, _)] = grow(game, folder, [EVENTS])
    rolls = [(tale(file, "roll 1d20+5"), tale(file, "undo"))[::-1] for _ in range(rounds * 10)]
    amends: list[tuple[Run, Run]] = []
    audits: list[tuple[Run, Run]] = []
    for _ in range(rounds):
        replay = tale(file, "rebuild")
        audits.append((tale(file, "audit"), replay))
        amends.append((tale(file, Script.of(game).amendment), replay))
        with Campaign.open(file) as campaign:
            campaign.undo()
    return all(
        [
            report(game, "undo", rolls, "`roll`", MOST_OF_A_COMMAND),
            report(game, "amend", amends, "a replay", MOST_REPLAYS),
            report(game, "audit", audits, "a replay", MOST_REPLAYS),
        ]
    )


if __name__ == "__main__":
    header = "game | work | time | beside | its time | ratio | memory"
    sys.exit(benchmark(measure, header, arguments(__doc__, rounds=3)))
