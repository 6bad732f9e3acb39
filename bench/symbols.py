#!/usr/bin/env python3
"""Measure the function definitions in an assay index against an oracle, or sample them to read."""

import argparse
import json
import random
import sqlite3
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

DEFINITIONS = """
SELECT path, line, first_line, end_line, qualified_name FROM symbols
WHERE complexity IS NOT NULL AND {} ORDER BY path, line
"""
C_FAMILY = "SELECT path FROM files WHERE language IN ('c', 'c++', 'cuda', 'hip') ORDER BY path"


class Definition(NamedTuple):
    """A function with a body."""

    path: str
    line: int
    first_line: int
    end_line: int
    name: str


def open_index(path: Path) -> sqlite3.Connection:
    """Open an index read-only."""
    return sqlite3.connect(path.resolve().as_uri() + "?mode=ro", uri=True)


def definitions(index: sqlite3.Connection, condition: str = "1") -> list[Definition]:
    """Return the index's function definitions that meet an SQL condition."""
    return [Definition(*row) for row in index.execute(DEFINITIONS.format(condition))]


def ctags_definitions(repository: Path, index: sqlite3.Connection) -> list[Definition]:
    """Return what Universal Ctags finds in the index's C-family files, links and lambdas aside."""
    paths = [path for (path,) in index.execute(C_FAMILY) if not (repository / path).is_symlink()]
    options = ["--language-force=C++", "--kinds-C++=f", "--fields=+ne", "--output-format=json"]
    output = subprocess.run(
        ["ctags", "--quiet", "--options=NONE", *options, "--extras=-{anonymous}", "-L", "-"],
        input="\n".join(paths),
        cwd=repository,
        check=True,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    ).stdout
    tags = [json.loads(line) for line in output.split("\n") if line]
    return [
        Definition(tag["path"], tag["line"], tag["line"], tag.get("end", 0), tag["name"])
        for tag in tags
        if not tag["name"].startswith("__anon")
    ]


def compare(expected: list[Definition], found: list[Definition], same_names: bool) -> float:
    """Print each miss and the totals, and return the percentage found at the line of its name."""
    by_place: dict[tuple[str, int], list[Definition]] = {}
    for definition in found:
        by_place.setdefault((definition.path, definition.line), []).append(definition)
    present = agreeing = 0
    for wanted in expected:
        matches = by_place.get((wanted.path, wanted.line), [])
        agrees = any(
            match.end_line == wanted.end_line and (not same_names or match.name == wanted.name)
            for match in matches
        )
        present += bool(matches)
        agreeing += agrees
        if not agrees:
            print("differs" if matches else "missing", f"{wanted.path}:{wanted.line}", wanted.name)
    share = 100 * present / len(expected)
    print(f"{present} of {len(expected)} definitions found ({share:.2f}%)")
    print(f"{agreeing} with the same last line" + (" and qualified name" if same_names else ""))
    return share


def print_sample(repository: Path, sample: list[Definition]) -> None:
    """Print each definition's name with its first, naming and last lines."""
    for definition in sample:
        lines = (repository / definition.path).read_bytes().split(b"\n")
        print(f"{definition.path} {definition.name}")
        for number in sorted({definition.first_line, definition.line, definition.end_line}):
            print(f"{number:6} {lines[number - 1].decode(errors='replace').rstrip()}")


def main() -> int:
    """Run the chosen measurement, and fail if too few definitions are found."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a checkout of the scanned commit")
    parser.add_argument("index", type=Path, help="its index, scanned without --compile-commands")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--precise", type=Path, help="an index with the precise tier, as the oracle")
    mode.add_argument("--sample", type=int, help="print this many definitions instead")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at-least", type=float, default=98, help="in percent")
    arguments = parser.parse_args()

    index = open_index(arguments.index)
    found = definitions(index)
    if arguments.sample:
        sample = random.Random(arguments.seed).sample(found, min(arguments.sample, len(found)))
        print_sample(arguments.repository, sample)
        return 0
    if arguments.precise:
        expected = definitions(open_index(arguments.precise), "is_precise AND NOT is_expanded")
    else:
        expected = ctags_definitions(arguments.repository, index)
    if not expected:
        parser.error("the oracle has no function definitions")
    return int(compare(expected, found, bool(arguments.precise)) < arguments.at_least)


if __name__ == "__main__":
    sys.exit(main())
