"""Run a command and measure it."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ASSAY = str(Path(__file__).resolve().parent.parent / "build" / "assay")


class Run(NamedTuple):
    """The wall time, the peak memory and the standard error of one command."""

    seconds: float
    megabytes: float
    errors: str


def timed(command: list[str], folder: Path) -> Run:
    """Run the command in the folder, discarding its output. A failure ends the benchmark."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        errors = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{errors}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, errors)


def medians(turns: Sequence[Callable[[], Run]], rounds: int) -> list[Run]:
    """Return each one's median run. They take turns, so that a slow minute slows them all."""
    runs = [[turn() for turn in turns] for _ in range(rounds)]
    return [sorted(own)[rounds // 2] for own in zip(*runs)]


def megabytes(file: Path) -> float:
    """Return a file's size."""
    return file.stat().st_size / 2**20
