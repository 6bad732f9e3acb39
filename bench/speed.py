#!/usr/bin/env python3
"""Time assay beside Universal Ctags and git on a work tree, and print the ratios of this run."""

import argparse
import csv
import os
import random
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from timing import ASSAY, Run, medians, megabytes, timed

BLAME_SAMPLE = 20
ROUNDS = 5
HUB = "SELECT path FROM file_metrics ORDER BY fan_in DESC LIMIT 1"
CALLS = "FROM symbol_references WHERE use = 'call' GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"
# What to give the named queries' required parameters.
ARGUMENTS = {
    "symbol": f"SELECT target {CALLS}",
    "call-path to": f"SELECT target {CALLS}",
    "call-path from": "SELECT user FROM symbol_references WHERE use = 'call' AND user <> ''",
    "header": HUB,
    "path": HUB,
    "to": HUB,
    "from": "SELECT path FROM file_metrics ORDER BY reach DESC LIMIT 1",
}
ANY_NAME = "SELECT name FROM registrations UNION ALL SELECT name FROM symbols LIMIT 1"


def column(index: Path, sql: str) -> list[str]:
    """Return the first column of a query."""
    with closing(sqlite3.connect(index)) as database:
        return [row[0] for row in database.execute(sql)]


def show(work: str, run: Run, peer: str = "", peer_seconds: float = 0) -> None:
    """Print one line of the result."""
    ratio = f"  {run.seconds / peer_seconds:7.3f} x {peer}" if peer else ""
    print(f"{work:44}{run.seconds:8.2f} s{run.megabytes:7.0f} MB{ratio}", flush=True)


def named_queries(assay: str, repository: Path, index: Path) -> list[tuple[Run, str]]:
    """Run each named query, and return the runs with their words, the slowest first."""
    listing = subprocess.check_output([assay, "query", "--list", "--format", "csv"], text=True)
    runs = []
    for query in csv.DictReader(listing.splitlines()):
        required = [word for word in query["parameters"].split() if word.isidentifier()]
        sources = [
            ARGUMENTS.get(f"{query['name']} {word}", ARGUMENTS.get(word, ANY_NAME))
            for word in required
        ]
        values = [column(index, sql)[0] for sql in sources]
        command = [assay, "query", "--db", str(index), "--name", query["name"], *values]
        runs.append((timed(command, repository), " ".join([query["name"], *values])))
    return sorted(runs, reverse=True)


def benchmark(assay: str, repository: Path, scratch: Path, releases: list[str]) -> None:
    """Run the long commands once and the short ones in turns, peers beside assay."""

    def scan(index: str, *options: str) -> Run:
        command = [assay, "scan", "--timings", "--db", str(scratch / index), *options]
        return timed(command, repository)

    def scan_cold() -> Run:
        (scratch / "quick.db").unlink(missing_ok=True)
        return scan("quick.db", "--no-history")

    def scan_next() -> Run:
        shutil.copy(scratch / "previous.db", scratch / "next.db")
        os.sync()
        return scan("next.db")

    # A second scan packs the tables tighter than the first, which would hide its growth.
    scan("previous.db", "--rev", "HEAD^^")
    scan("previous.db", "--rev", "HEAD^")
    log = timed(["git", "log", "--raw", "-M"], repository)
    full = scan("full.db")
    index = scratch / "full.db"
    show("git log --raw -M", log)
    show("cold scan", full, "git log", log.seconds)
    blamed = column(index, "SELECT DISTINCT path FROM blame ORDER BY path")
    sample = random.Random(1).sample(blamed, min(BLAME_SAMPLE, len(blamed)))
    blame = sum(timed(["git", "blame", "--", path], repository).seconds for path in sample)
    speedup = blame / len(sample) * len(blamed) / full.seconds
    print(f"  {speedup:.0f} times faster than git blame on {len(blamed)} files (sampled)")
    size = megabytes(index)
    print(f"  index {size:.0f} MB")

    files = column(index, "SELECT path FROM files WHERE tier NOT NULL")
    (scratch / "files").write_text("\n".join(files))
    tag = ["ctags", "--language-force=C++", "-L", f"{scratch}/files", "-f", f"{scratch}/tags"]
    turns = [lambda: timed(tag, repository), scan_cold, scan_next, lambda: scan("full.db")]
    ctags, cold, warm, indexed = medians(turns, ROUNDS)
    show(f"ctags on {len(files)} files", ctags)
    show("cold scan --no-history", cold, "ctags", ctags.seconds)
    show("scan of the next commit", warm, "ctags", ctags.seconds)
    growth = megabytes(scratch / "next.db") - megabytes(scratch / "previous.db")
    print(f"  index {growth:+.1f} MB")
    show("scan of a revision already indexed", indexed, "ctags", ctags.seconds)
    for place, (run, words) in enumerate(named_queries(assay, repository, index)):
        if place < 3 or words.startswith("callers"):
            show(words, run, "ctags", ctags.seconds)
    if releases:
        trend = timed([assay, "trend", "--db", str(scratch / "trend.db"), *releases], repository)
        show(f"trend over {len(releases)} releases", trend, "cold scan", full.seconds)
        print(f"  index {megabytes(scratch / 'trend.db') / size:.2f} x that of the cold scan")
    print(f"\nStages of the cold scan:\n{full.errors}\nStages of the next commit:\n{warm.errors}")


def main() -> None:
    """Parse the arguments and run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--assay", default=ASSAY)
    parser.add_argument("--releases", nargs="+", default=[], help="also time a trend over these")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark(arguments.assay, arguments.repository, Path(scratch), arguments.releases)


if __name__ == "__main__":
    main()
