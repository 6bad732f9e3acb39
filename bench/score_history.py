#!/usr/bin/env python3
"""Print how releases move the scores, or how well a file's burden predicts its later fixes."""

import argparse
import math
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from json import loads
from pathlib import Path

import benchmark
from benchmark import DIMENSIONS, git, spearman

EIGHTEEN_MONTHS = 548 * 86400
FIX = re.compile(r"\b(fix(e[sd])?|bug(fix)?|crash|leak|regression)\b", re.IGNORECASE)
NOT_OF_CODE = re.compile(r"typo|\bdoc|comment|format|lint|warning", re.IGNORECASE)
MOST_FILES_OF_A_FIX = 20
BURDENS = """
SELECT f.path, f.code_lines, coalesce(b.points, 0) AS points FROM core_files f
LEFT JOIN (SELECT file_id, sum(total_points) AS points FROM file_burdens GROUP BY file_id) b
USING (file_id)"""


def releases(scanner: benchmark.Scanner, clone: Path, tags: list[str]) -> list[list[str]]:
    """Return a row for each step from one release to the next."""
    commits = [git(clone, "rev-parse", tag + "^{commit}") for tag in tags]
    scores = [benchmark.card_scores(scanner.scan(clone.name, clone, each)) for each in commits]
    return [
        [f"{clone.name} {old} → {new}"]
        + [f"{b[n] - a[n]:+.2f}" if n in a and n in b else "–" for n in ("total", *DIMENSIONS)]
        for (old, a), (new, b) in pairwise(zip(tags, scores))
    ]


def later_fixes(clone: Path, start: str) -> Counter[str]:
    """Count the fixes to each path since the commit, by their subjects."""
    fixes: Counter[str] = Counter()
    form = ["--format=%x00%s", "--name-only", "--no-renames", "--no-merges"]
    for commit in git(clone, "log", *form, f"{start}..HEAD").split("\0")[1:]:
        subject, *paths = [line for line in commit.splitlines() if line] or [""]
        if FIX.search(subject) and not NOT_OF_CODE.search(subject):
            fixes.update(paths if len(paths) <= MOST_FILES_OF_A_FIX else [])
    return fixes


def prediction(scanner: benchmark.Scanner, clone: Path) -> list[str]:
    """Return the rank correlations of burden and size with fixes, and the partial one."""
    then = int(git(clone, "log", "-1", "--format=%ct")) - EIGHTEEN_MONTHS
    start = git(clone, "rev-list", "-1", "--first-parent", f"--before={then}", "HEAD")
    scanner.scan(clone.name, clone, start)
    query = ["query", "--rev", start, "--format", "json", BURDENS, "--db"]
    files = loads(subprocess.check_output([scanner.assay, *query, scanner.index_of(clone.name)]))
    still_there = set(git(clone, "ls-tree", "-r", "--name-only", "HEAD").splitlines())
    files = [file for file in files if file["path"] in still_there]
    counts = later_fixes(clone, start)
    fixes = [counts[file["path"]] for file in files]
    burdens, sizes = [file["points"] for file in files], [file["code_lines"] for file in files]
    plain, by_size, shared = (
        spearman(burdens, fixes),
        spearman(sizes, fixes),
        spearman(burdens, sizes),
    )
    partial = (plain - by_size * shared) / math.sqrt((1 - by_size**2) * (1 - shared**2))
    figures = (f"{each:.2f}" for each in (plain, by_size, partial))
    return [clone.name, f"{len(files):,}", f"{sum(fixes):,}", *figures]


def main() -> int:
    """Run the chosen command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["releases", "fixes"])
    parser.add_argument("work", type=Path, help="as for calibrate.py")
    parser.add_argument("clones", nargs="+", help="a clone; for releases, CLONE:TAG,TAG,...")
    parser.add_argument("--assay", type=Path, default=benchmark.ROOT / "build" / "assay")
    arguments = parser.parse_args()
    scanner = benchmark.Scanner(arguments.assay.resolve(), arguments.work)
    if arguments.command == "releases":
        rows = [["Release", "Total", *(name.capitalize() for name in DIMENSIONS)]]
        for clone, _, tags in (each.rpartition(":") for each in arguments.clones):
            rows += releases(scanner, Path(clone), tags.split(","))
    else:
        rows = [["Repository", "Files", "Fixes", "Burden", "Size", "Burden, given size"]]
        rows += [prediction(scanner, Path(clone)) for clone in arguments.clones]
    print(benchmark.table(rows), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
