"""Timing whole processes, and the frame that each benchmark shares."""

import argparse
import compileall
import os
import platform
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tabletale.cli.lexing import split_line
from tabletale.domain.game import game_names


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float


def timed(*command: str) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return Run(seconds, usage.ru_maxrss / (2**20 if platform.system() == "Darwin" else 2**10))


def tale(file: Path, line: str) -> Run:
    program = Path(sysconfig.get_path("scripts"), "tale")
    return timed(str(program), "-c", str(file), *split_line(line, lambda _: {}))


def arguments(description: str | None, rounds: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--rounds", type=int, default=rounds)
    return parser.parse_args()


def benchmark(
    measure: Callable[[str, Path, int], bool], header: str, options: argparse.Namespace
) -> int:
    """Print a table with a row from each measurement. The exit code is 1 if a target is missed."""
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)
    print(f"Python {platform.python_version()}, {platform.machine()}, {options.rounds} rounds\n")
    print(f"| {header} |\n|{'---|' * len(header.split('|'))}")
    with tempfile.TemporaryDirectory() as folder:
        met = [measure(game, Path(folder), options.rounds) for game in options.games]
    return 0 if all(met) else 1
