#!/usr/bin/env python3
"""Compare the blame in an assay index with `git blame` on randomly chosen files."""

import argparse
import random
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

LINE_HEADER = re.compile(rb"^([0-9a-f]{40}) \d+ (\d+)", re.MULTILINE)
IGNORED_REVISIONS = ".git-blame-ignore-revs"


def git_blame(repository: Path, commit: str, path: str) -> dict[int, str]:
    """Return the commit of each line, as git has it."""
    command = ["git", "-C", str(repository), "blame", "--porcelain"]
    if (repository / IGNORED_REVISIONS).exists():
        command += ["--ignore-revs-file", IGNORED_REVISIONS]
    output = subprocess.run([*command, commit, "--", path], check=True, capture_output=True).stdout
    return {int(line): owner.decode() for owner, line in LINE_HEADER.findall(output)}


def indexed_blame(index: sqlite3.Connection, path: str) -> dict[int, str]:
    """Return the commit of each line, as the index has it."""
    rows = index.execute(
        "SELECT first_line, last_line, commit_id FROM blame WHERE path = ?", [path]
    )
    return {line: owner for first, last, owner in rows for line in range(first, last + 1)}


def main() -> int:
    """Print the share of lines that agree, and fail if it is too low."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="the root of the scanned repository")
    parser.add_argument("index", type=Path, help="its index, from `assay scan --db`")
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at-least", type=float, default=99.5, help="in percent")
    arguments = parser.parse_args()

    index = sqlite3.connect(arguments.index.resolve().as_uri() + "?mode=ro", uri=True)
    paths = [path for (path,) in index.execute("SELECT DISTINCT path FROM blame ORDER BY path")]
    if not paths:
        parser.error("the index holds no blame")
    (commit,) = index.execute("SELECT revision FROM revisions WHERE is_shown").fetchone()
    sample = random.Random(arguments.seed).sample(paths, min(arguments.files, len(paths)))

    lines = agreed = 0
    for path in sample:
        expected = git_blame(arguments.repository, commit, path)
        actual = indexed_blame(index, path)
        same = sum(actual.get(line) == owner for line, owner in expected.items())
        lines += len(expected)
        agreed += same
        if same < len(expected):
            print(f"{path}: {len(expected) - same} of {len(expected)} lines differ")
    percent = 100 * agreed / lines
    print(f"{agreed} of {lines} lines agree in {len(sample)} files: {percent:.2f}%")
    return 0 if percent >= arguments.at_least else 1


if __name__ == "__main__":
    sys.exit(main())
