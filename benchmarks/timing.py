"""Timing whole processes."""

import os
import platform
import subprocess
import sysconfig
import time
from dataclasses import dataclass
from pathlib import Path

from tabletale.cli.lexing import split_line


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float


def timed(*command: str) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return Run(seconds, usage.ru_maxrss / (2**20 if platform.system() == "Darwin" else 2**10))


def tale(file: Path, line: str) -> Run:
    program = Path(sysconfig.get_path("scripts"), "tale")
    return timed(str(program), "-c", str(file), *split_line(line, lambda _: {}))
