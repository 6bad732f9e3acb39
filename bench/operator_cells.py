#!/usr/bin/env python3
"""Compares the operator table of an index with labels that a text search gives.

    bench/operator_cells.py FRAMEWORK REPOSITORY INDEX [--list]

The index is that of `assay scan --no-history`, with the framework's profile turned off.
"""

import argparse
import re
import sqlite3
from pathlib import Path

from operator_labels import LABELLERS, Cell, Repository


def key(cell: Cell) -> Cell:
    name, device = cell
    return re.sub(r"<.*", "", name).split("::")[-1].lower(), device.lower()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("framework", choices=sorted(LABELLERS))
    parser.add_argument("repository", type=Path)
    parser.add_argument("index", type=Path)
    parser.add_argument("--list", action="store_true", help="print the cells that differ")
    arguments = parser.parse_args()

    labels = LABELLERS[arguments.framework](Repository(arguments.repository))
    rows = sqlite3.connect(f"file:{arguments.index}?mode=ro", uri=True).execute(
        "SELECT name, coalesce(device, '?') FROM operator_cells WHERE kind = 'kernel'"
    )
    true = {key(cell) for cell in labels.cells}
    found = set()
    for name, device in rows:
        name = re.sub(labels.prefix, "", labels.aliases.get((name, device.lower()), name))
        found.add(key((name, labels.devices.get(device.lower(), device))))
    if labels.judged:
        found &= {key(cell) for cell in labels.judged}
    both = len(true & found)
    print(
        f"{arguments.framework}: {len(true)} true, {len(found)} found, "
        f"recall {both / len(true):.1%}, precision {both / max(len(found), 1):.1%}"
    )
    if arguments.list:
        for title, cells in (("missed", true - found), ("unlabelled", found - true)):
            print(title, *(f"{name}@{device}" for name, device in sorted(cells)))


if __name__ == "__main__":
    main()
