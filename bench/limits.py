#!/usr/bin/env python3
"""Try inputs past each limit, and costly ones inside them, under caps on memory and time."""

import argparse
import os
import re
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from limit_inputs import COSTLY, LIMITS, QUERIES, REFUSED_LATER, Files, Piece
from timing import ASSAY, Run, timed

NEIGHBOUR: Files = {"src/good.cc": ["int Good() { return 1; }\n"]}
REASONS = """
    SELECT reason FROM files WHERE status != 'indexed'
    UNION SELECT problem FROM cmake_files WHERE problem IS NOT NULL
    UNION SELECT reason FROM unexpanded_macros
    UNION SELECT value FROM operator_claims WHERE kind = 'problem'
    UNION SELECT value FROM operator_facts WHERE kind = 'unread'"""
# Succeeds if the command that follows ends with assay's status for an error.
MUST_FAIL = ["sh", "-c", '"$@"; test $? = 2', "sh"]


class Trial(NamedTuple):
    """Files to scan or a query to run, and a pattern for the reasons that must be given."""

    name: str
    expected: str
    files: Files = {}
    query: str = ""


def trials() -> Iterator[Trial]:
    """Yield every trial."""
    for limit in LIMITS:
        for size in limit.sizes:
            yield Trial(f"{limit.name} at {size:,}", limit.reason, limit.files(size))
    yield from (Trial(f"query: {reason}", reason, query=sql) for reason, sql in QUERIES.items())
    for name, files in COSTLY.items():
        yield Trial(f"inside: {name}", REFUSED_LATER.get(name, "^$"), files)


def text_of(piece: Piece) -> Iterator[str]:
    """Yield a piece in small parts, since a child's peak memory starts from this process's."""
    text, count = (piece, 1) if isinstance(piece, str) else piece
    if "§" in text:
        yield from (text.replace("§", str(number + 1)) for number in range(count))
    else:
        yield from (text * min(1000, count - done) for done in range(0, count, 1000))


def measured(command: list[str], folder: Path) -> Run:
    """Run the command, and count processor time, which other work disturbs less."""
    before = os.times()
    run = timed([*command, "--db", "index.db"], folder)
    after = os.times()
    seconds = after.children_user - before.children_user
    return run._replace(seconds=seconds + after.children_system - before.children_system)


def attempt(assay: list[str], trial: Trial) -> Run:
    """Run a trial beside a good file. The result's `errors` are the reasons for refusals."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, pieces in (NEIGHBOUR | trial.files).items():
            path = Path(scratch, "tree", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w", encoding="utf-8") as file:
                file.writelines(part for piece in pieces for part in text_of(piece))
        run = measured([*assay, "scan", "tree"], Path(scratch))
        if trial.query:
            return measured([*MUST_FAIL, *assay, "query", trial.query], Path(scratch))
        with closing(sqlite3.connect(Path(scratch, "index.db"))) as index:
            if not index.execute("SELECT 1 FROM symbols WHERE name = 'Good'").fetchone():
                raise SystemExit("the good file was not indexed")
            return run._replace(errors="; ".join(row[0] for row in index.execute(REASONS)))


def main() -> None:
    """Run the chosen trials, and fail if any did."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the trials' names")
    parser.add_argument("--assay", default=ASSAY)
    parser.add_argument("--seconds", type=int, default=60, help="of processor time for one run")
    parser.add_argument("--gigabytes", type=int, default=3, help="of address space")
    arguments = parser.parse_args()
    caps = [f"--cpu={arguments.seconds}", f"--as={arguments.gigabytes << 30}", "--core=0"]
    assay = ["prlimit", *caps, str(Path(arguments.assay).resolve())]
    clean = sorted(attempt(assay, Trial("clean", "")) for _ in range(5))[2]
    print(f"The good file alone: {clean.seconds:.2f} s, {clean.megabytes:.0f} MB")
    failures = 0
    for trial in (each for each in trials() if re.search(arguments.only, each.name)):
        try:
            run = attempt(assay, trial)
        except SystemExit as failure:
            passed, outcome = False, str(failure)
        else:
            passed = re.search(trial.expected, run.errors) is not None
            time, memory = run.seconds / clean.seconds, run.megabytes / clean.megabytes
            outcome = f"time x {time:5.1f}  memory x {memory:4.1f}  {run.errors}"
        failures += not passed
        print(f"{'ok' if passed else 'FAILED':6} {trial.name:42} {outcome.strip()}", flush=True)
    sys.exit(f"{failures} failed" if failures else 0)


if __name__ == "__main__":
    main()
