"""Run every benchmark on campaigns of 100,000 events. The exit code is 1 if a target is missed."""

import argparse
import compileall
import os
import platform
import sys
import sysconfig
import tempfile
from pathlib import Path

import command
import corrections
from campaigns import grow

from tabletale.domain.game import game_names


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--rounds", type=int, default=31)
    options = parser.parse_args()
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)
    tables: dict[str, list[tuple[str, bool]]] = {command.HEADER: [], corrections.HEADER: []}
    for game in options.games:
        with tempfile.TemporaryDirectory() as folder:
            (small, _), (large, events) = grow(game, Path(folder), (1_000, 100_000))
            print(f"Timing {game} at {events:,} events.", file=sys.stderr)
            tables[command.HEADER] += command.measure(game, small, large, options.rounds)
            tables[corrections.HEADER] += corrections.measure(game, large, options.rounds)
    machine = f"{os.cpu_count()} cores, {platform.machine()}"
    print(f"Python {platform.python_version()}, {machine}, {options.rounds} rounds")
    for header, rows in tables.items():
        print(f"\n| {header} |\n|{'---|' * len(header.split('|'))}")
        for row, is_met in rows:
            print(f"| {row} |{'' if is_met else ' MISSED'}")
    return 0 if all(is_met for rows in tables.values() for _, is_met in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
