#!/usr/bin/env python3
"""Measure the calls that tokens resolve against libclang's AST, with name matching as the baseline.

A call is a function or method of the tree that the AST refers to on a line where its name is
written, so operators, constructors and what a macro's body calls are not counted.
"""

import argparse
import json
import random
import re
import sqlite3
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from timing import ASSAY

CALLS = """
SELECT line, target, target_path, target_line FROM {} WHERE file_id = ?
AND kind IN ('function', 'method')
"""
FUNCTIONS = """
SELECT name, qualified_name, path, line, is_definition FROM symbols
WHERE kind IN ('function', 'method')
"""


class Target(NamedTuple):
    """A function's first declaration. The line is None if only its qualified name is known."""

    name: str
    path: str
    line: int | None


Calls = dict[tuple[int, str], set[Target]]


def open_index(path: Path) -> sqlite3.Connection:
    """Open an index read-only."""
    return sqlite3.connect(path.resolve().as_uri() + "?mode=ro", uri=True)


def scan(arguments: argparse.Namespace, name: str, *options: str) -> sqlite3.Connection:
    """Scan the repository into an index of the work folder, unless that is there already."""
    index: Path = arguments.work / name
    if not index.exists():
        command = [arguments.assay, "scan", str(arguments.repository), "--no-history"]
        subprocess.run([*command, "--db", str(index), *options], check=True, capture_output=True)
    return open_index(index)


def write_compile_commands(arguments: argparse.Namespace) -> Path:
    """List a sample of the sources, all with the given flags."""
    root = arguments.repository.resolve()
    sources = sorted(root.glob(arguments.sources))
    sample = random.Random(arguments.seed).sample(sources, min(arguments.sample, len(sources)))
    units = [
        {"directory": str(root), "file": str(path), "command": f"c++ {arguments.flags} {path}"}
        for path in sample
    ]
    path: Path = arguments.work / "compile_commands.json"
    path.write_text(json.dumps(units), encoding="utf-8")
    return path


def written_calls(index: sqlite3.Connection, view: str, file_id: int, lines: list[str]) -> Calls:
    """Return a file's calls by their line and plain name."""
    calls: Calls = defaultdict(set)
    for line, target, path, target_line in index.execute(CALLS.format(view), (file_id,)):
        *scopes, name = target.split("::")
        is_special = name.startswith(("operator", "~")) or scopes[-1:] == [name]
        if not is_special and re.search(rf"\b{re.escape(name)}\b", lines[line - 1]):
            calls[line, name].add(Target(target, path, target_line))
    return calls


class Tally:
    """The counts of one repository."""

    def __init__(self, tokens: sqlite3.Connection, root: Path, verbose: bool) -> None:
        self.counts: Counter[str] = Counter()
        self.verbose = verbose

        @cache
        def lines(path: str) -> list[str]:
            return (root / path).read_text(errors="replace").split("\n")

        self.lines = lines
        declared: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
        for name, qualified, _, _, is_definition in tokens.execute(FUNCTIONS):
            declared[name][qualified, is_definition] += 1
        # A tag file settles a name that has one declaration and one definition at most.
        self.unique = {
            name
            for name, all_of_it in declared.items()
            if len({qualified for qualified, _ in all_of_it}) == 1 and max(all_of_it.values()) == 1
        }

    def add(self, path: str, expected: Calls, found: Calls, is_judged: set[int]) -> None:
        """Count one file. A call that the AST lacks is wrong only on a line that it judges."""
        for (line, name), targets in expected.items():
            places = {(target.path, target.line) for target in targets}
            exact = {(t.path, t.line) for t in found.get((line, name), ()) if t.line is not None}
            paths = {target.path for target in targets}
            self.counts["calls"] += 1
            self.counts["baseline"] += name in self.unique
            self.counts["named"] += any(t.path in paths for t in found.get((line, name), ()))
            self.counts["resolved"] += bool(exact)
            self.counts["right"] += bool(exact) and exact <= places
            if not exact or not exact <= places:
                verdict = "wrong" if exact else "overloads" if (line, name) in found else "open"
                self.show(verdict, path, line, f"{sorted(targets)[0]} {sorted(exact)}")
        for (line, name), targets in found.items():
            is_exact = any(target.line is not None for target in targets)
            if is_exact and (line, name) not in expected and line in is_judged:
                self.counts["extra"] += 1
                self.show("extra", path, line, name)

    def show(self, verdict: str, path: str, line: int, detail: str) -> None:
        """Print one disagreement."""
        if self.verbose:
            print(verdict, f"{path}:{line}", detail, "|", self.lines(path)[line - 1].strip())

    def share(self, part: str, *whole: str) -> float:
        """Return a percentage."""
        return 100 * self.counts[part] / max(1, sum(self.counts[name] for name in whole))


def judged_lines(oracle: sqlite3.Connection, file_id: int, lines: list[str]) -> set[int]:
    """Return the lines of compiled functions outside templates and #if, where the AST has all."""
    judged: set[int] = set()
    query = "SELECT first_line, end_line FROM symbols WHERE file_id = ? AND "
    for first, last in oracle.execute(query + "is_precise AND complexity NOT NULL", (file_id,)):
        if not any(re.match(r"\s*#\s*if|.*\bauto\b.*\) *{", text) for text in lines[first:last]):
            judged.update(range(first, last + 1))
    for first, last in oracle.execute(query + "is_template", (file_id,)):
        judged.difference_update(range(first, last + 1))
    return judged


def main() -> int:
    """Run the measurement, and fail if it is below the targets."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a checkout")
    parser.add_argument("work", type=Path, help="a folder for the indexes, which are reused")
    parser.add_argument("--sources", default="**/*.cc", help="a glob of the files to sample")
    parser.add_argument("--flags", default="-std=c++17 -I. -Iinclude")
    parser.add_argument("--sample", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--assay", default=ASSAY)
    parser.add_argument("--verbose", action="store_true", help="print each disagreement")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)

    commands = str(write_compile_commands(arguments))
    oracle = scan(arguments, "precise.db", "--compile-commands", commands)
    tokens = scan(arguments, "tokens.db")
    tally = Tally(tokens, arguments.repository, arguments.verbose)
    files = oracle.execute("SELECT file_id, path FROM files WHERE tier = 'precise'").fetchall()
    for file_id, path in files:
        lines = tally.lines(path)
        expected = written_calls(oracle, "precise_references", file_id, lines)
        found = written_calls(tokens, "token_references", file_id, lines)
        tally.add(path, expected, found, judged_lines(oracle, file_id, lines))
    right, resolved = tally.share("right", "resolved", "extra"), tally.share("resolved", "calls")
    print(
        f"{len(files)} files, {tally.counts['calls']} calls: {resolved:.1f}% resolved, "
        f"{right:.1f}% of those right, "
        f"{tally.share('named', 'calls'):.1f}% to the right name and file; "
        f"name matching settles {tally.share('baseline', 'calls'):.1f}%"
    )
    return int(right < 97 or resolved < 80)


if __name__ == "__main__":
    sys.exit(main())
