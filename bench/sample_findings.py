#!/usr/bin/env python3
"""Print findings beside their code for labelling, and count the labels.

A label is `false` (the code does not bear the sentence out, or is not the project's own),
`trivial` (true, but a maintainer would change nothing) or `actionable` (a maintainer would mend it
or file it). A strength is `actionable` if a reviewer would praise it.
"""

import argparse
import csv
import random
import sqlite3
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

COLUMNS = "rule, severity, v.name, v.root, v.revision, path, line, symbol, message, fingerprint"
FINDINGS = f"""SELECT {COLUMNS} FROM findings, revisions v
WHERE v.is_shown AND severity <> 'strength' ORDER BY rule, fingerprint"""
HEADLINES = f"""SELECT {COLUMNS} FROM headlines, revisions v
WHERE v.is_shown ORDER BY dimension, is_strength, place"""
LABELS = ("false", "trivial", "actionable")
LABEL_COLUMNS = ("repository", "kind", "rule", "fingerprint", "place", "label", "why")
LINES_BEFORE = 4


class Finding(NamedTuple):
    """A finding, and the repository that it is in."""

    rule: str
    severity: str
    repository: str
    root: str
    commit: str
    path: str
    line: int
    symbol: str
    message: str
    fingerprint: str


def read(index: Path, sql: str) -> list[Finding]:
    """Give the rows of a query on an index."""
    with closing(sqlite3.connect(f"{index.resolve().as_uri()}?mode=ro", uri=True)) as database:
        return [Finding(*row) for row in database.execute(sql)]


def sample(indexes: list[Path], size: int, seed: int) -> list[Finding]:
    """Take from each index in turn, so that the largest repository does not fill a rule's share."""
    found: dict[str, dict[Path, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for index in indexes:
        for finding in read(index, FINDINGS):
            found[finding.rule][index].append(finding)
    drawn = []
    for rule in sorted(found):
        chance = random.Random(f"{seed} {rule}")
        piles = [chance.sample(pile, min(size, len(pile))) for pile in found[rule].values()]
        chance.shuffle(piles)
        drawn += [pile[turn] for turn in range(size) for pile in piles if turn < len(pile)][:size]
    return drawn


def show(finding: Finding, lines_after: int) -> None:
    """Print a finding with the lines around it."""
    command = ["git", "-C", finding.root, "show", f"{finding.commit}:{finding.path}"]
    lines = subprocess.check_output(command).decode(errors="replace").split("\n")
    print(f"\n### {finding.rule} {finding.fingerprint}")
    print(f"{finding.repository}: {finding.path}:{finding.line} {finding.symbol}")
    print(finding.message)
    first = max(1, finding.line - min(LINES_BEFORE, lines_after))
    for number, text in enumerate(lines[first - 1 : finding.line + lines_after], first):
        print(f"{'>' if number == finding.line else ' '}{number:5} {text.rstrip()[:160]}")


def write_blank_labels(findings: list[Finding], kind: str, path: Path) -> None:
    """Write a row for each finding, with its label left to fill in."""
    with path.open("x", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter="\t", lineterminator="\n")
        table.writerow(LABEL_COLUMNS)
        for f in findings:
            own_kind = "strength" if f.severity == "strength" else kind
            origin = f"{f.repository}@{f.commit[:10]}"
            table.writerow([origin, own_kind, f.rule, f.fingerprint, f"{f.path}:{f.line}", "", ""])


def tally(paths: list[Path], by_rule: bool) -> None:
    """Print each label's share of the scorecards' problems, their strengths and the sample."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in paths:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file, delimiter="\t")
            if missing := {"kind", "rule", "label"} - set(rows.fieldnames or ()):
                sys.exit(f"{path}: no tab-separated column {', '.join(sorted(missing))}")
            for row in rows:
                if not any(row.values()):
                    continue
                label = (row["label"] or "").strip().lower()
                if label not in LABELS:
                    sys.exit(f"{path}:{rows.line_num}: the label must be one of {LABELS}")
                counts[row["rule"] if by_rule else row["kind"]][label] += 1
    if lines := counts.get("problem", Counter()) + counts.get("strength", Counter()):
        counts["scorecard"] = lines
    for kind, count in sorted(counts.items()):
        shares = (f"{count[name]} {name} ({count[name] / count.total():.1%})" for name in LABELS)
        print(f"{kind}: {count.total()} findings, {', '.join(shares)}")


def main() -> None:
    """Parse the arguments and print what they ask for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="indexes; label files for --tally")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--scorecard", action="store_true", help="every line of the scorecards")
    mode.add_argument("--seed", type=int, help="a sample across rules")
    mode.add_argument("--tally", action="store_true", help="count the labels")
    parser.add_argument("--by-rule", action="store_true", help="count for each rule")
    parser.add_argument("--size", type=int, default=10, help="findings for each rule")
    parser.add_argument("--rules", nargs="+", help="only these")
    parser.add_argument("--context", type=int, default=8, help="lines of code after each")
    parser.add_argument("--labels", type=Path, help="a new label file to write, with blank labels")
    arguments = parser.parse_args()
    if missing := [str(file) for file in arguments.files if not file.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    if arguments.labels and arguments.labels.exists():
        parser.error(f"{arguments.labels} exists, and may hold labels")
    if arguments.tally:
        tally(arguments.files, arguments.by_rule)
        return
    if arguments.scorecard:
        findings = [line for index in arguments.files for line in read(index, HEADLINES)]
    else:
        findings = sample(arguments.files, arguments.size, arguments.seed)
    findings = [f for f in findings if not arguments.rules or f.rule in arguments.rules]
    if arguments.labels:
        kind = "problem" if arguments.scorecard else "sample"
        write_blank_labels(findings, kind, arguments.labels)
    for finding in findings:
        show(finding, arguments.context)


if __name__ == "__main__":
    main()
