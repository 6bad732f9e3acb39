#!/usr/bin/env python3
"""Draw a seeded sample of each rule's findings from several indexes, each beside its code."""

import argparse
import random
import sqlite3
import subprocess
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

FINDINGS = """
SELECT rule, v.name, v.root, v.revision, path, line, symbol, message, fingerprint
FROM findings, revisions v WHERE v.is_shown AND severity <> 'strength' ORDER BY rule, fingerprint
"""
LINES_BEFORE = 4
LINES_AFTER = 8


class Finding(NamedTuple):
    """A finding, and the repository that it is in."""

    rule: str
    repository: str
    root: str
    commit: str
    path: str
    line: int
    symbol: str
    message: str
    fingerprint: str


def draw(by_index: list[list[Finding]], size: int, chance: random.Random) -> list[Finding]:
    """Take from each index in turn, so that the largest repository does not fill the sample."""
    piles = [chance.sample(pile, min(size, len(pile))) for pile in by_index]
    return [pile[turn] for turn in range(size) for pile in piles if turn < len(pile)][:size]


def show(finding: Finding) -> None:
    """Print a finding with the lines around it."""
    command = ["git", "-C", finding.root, "show", f"{finding.commit}:{finding.path}"]
    lines = subprocess.check_output(command, encoding="utf-8", errors="replace").split("\n")
    print(f"\n### {finding.rule} {finding.fingerprint}")
    print(f"{finding.repository}: {finding.path}:{finding.line} {finding.symbol}")
    print(finding.message)
    first = max(1, finding.line - LINES_BEFORE)
    for number, text in enumerate(lines[first - 1 : finding.line + LINES_AFTER], first):
        print(f"{'>' if number == finding.line else ' '}{number:5} {text[:160]}")


def main() -> None:
    """Parse the arguments and print the sample."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("indexes", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--size", type=int, default=10, help="findings for each rule")
    parser.add_argument("--rules", nargs="+", help="only these")
    arguments = parser.parse_args()
    found: dict[str, dict[Path, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for index in arguments.indexes:
        with closing(sqlite3.connect(index)) as database:
            for row in database.execute(FINDINGS):
                found[row[0]][index].append(Finding(*row))
    for rule in sorted(found.keys() & set(arguments.rules or found)):
        chance = random.Random(f"{arguments.seed} {rule}")
        for finding in draw(list(found[rule].values()), arguments.size, chance):
            show(finding)


if __name__ == "__main__":
    main()
