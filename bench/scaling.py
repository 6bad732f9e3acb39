#!/usr/bin/env python3
"""Scan generated trees and others ten times as large, and print the ratios."""

import argparse
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import ASSAY, Run, timed

FILES_PER_MODULE = 50
FUNCTIONS_PER_FILE = 12
COMMITS_PER_FILE = 3


def path_of(number: int) -> str:
    """Return where a file lies."""
    return f"src/m{number // FILES_PER_MODULE}/f{number}.h"


def function(chance: random.Random) -> str:
    """Return a function that is unlike the others."""
    name, limit = chance.getrandbits(40), chance.getrandbits(10)
    steps = "".join(f"  a = step_{chance.getrandbits(16)}(a, b);\n" for _ in range(6))
    body = f"  if (a > {limit}) return b;\n{steps}  return a;\n"
    return f"inline int f{name}(int a, int b) {{\n{body}}}\n"


def history(files: int) -> Iterator[str]:
    """Yield a git fast-import stream: each file is added, and then random ones are edited."""
    chance = random.Random(1)
    contents: list[list[str]] = []
    for commit in range(files * COMMITS_PER_FILE):
        number = commit if commit < files else chance.randrange(files)
        if commit < files:
            lower = chance.sample(range(number), min(number, 4))
            includes = "".join(f'#include "{path_of(each)}"\n' for each in lower)
            contents.append([includes, *(function(chance) for _ in range(FUNCTIONS_PER_FILE))])
        else:
            contents[number][1 + chance.randrange(FUNCTIONS_PER_FILE)] = function(chance)
        text = "".join(contents[number])
        yield (
            f"commit refs/heads/main\ncommitter a{commit % 7} <a{commit % 7}@example.org> "
            f"{1_500_000_000 + commit * 600} +0000\ndata <<END\nRework part {number}\nEND\n"
            f"M 644 inline {path_of(number)}\ndata {len(text)}\n{text}\n"
        )


def scan_generated(assay: str, files: int) -> Run:
    """Generate a repository of that many files and scan it cold."""
    with tempfile.TemporaryDirectory() as scratch:
        git = ["git", "-C", scratch]
        subprocess.run([*git, "init", "-q", "--bare", "-b", "main"], check=True)
        stream = "".join(history(files)).encode()
        subprocess.run([*git, "fast-import", "--quiet"], input=stream, check=True)
        subprocess.run([*git, "repack", "-adfq"], check=True)
        run = timed([assay, "scan", "--db", "index.db"], Path(scratch))
    commits = files * COMMITS_PER_FILE
    print(f"{files} files, {commits} commits: {run.seconds:.2f} s, {run.megabytes:.0f} MB")
    return run


def suppressions(count: int) -> dict[str, str]:
    """Return one file whose every finding is suppressed."""
    parameters = ", ".join(f"int p{each}" for each in range(12))
    entry = "// assay: ignore many-parameters -- wanted\nint F{0}({1}) {{ return {0}; }}\n"
    return {"a.cc": "".join(entry.format(each, parameters) for each in range(count))}


def elseif_chain(count: int) -> dict[str, str]:
    """Return a build with one chain of conditions that cannot be decided."""
    arms = "".join(f'elseif($ENV{{A}} STREQUAL "{n}")\n  set(V {n})\n' for n in range(count))
    return {"a.cc": "int a;\n", "CMakeLists.txt": f"project(a)\nif($ENV{{B}})\n{arms}endif()\n"}


def modules(count: int) -> dict[str, str]:
    """Return modules that each include twenty others."""
    chance = random.Random(1)
    return {
        f"m{number}/a.h": "".join(
            f'#include "m{each}/a.h"\n' for each in chance.sample(range(count), 20)
        )
        + function(chance)
        for number in range(count)
    }


def scan_files(assay: str, files: dict[str, str]) -> Run:
    """Scan a plain folder with these files."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            path = Path(scratch, "tree", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return timed([assay, "scan", "tree", "--db", "index.db"], Path(scratch))


def main() -> None:
    """Parse the arguments and run both sizes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1000, help="of the smaller repository")
    parser.add_argument("--assay", default=ASSAY)
    arguments = parser.parse_args()
    small = scan_generated(arguments.assay, arguments.files)
    large = scan_generated(arguments.assay, arguments.files * 10)
    print(f"time x {large.seconds / small.seconds:.1f}")
    print(f"memory x {large.megabytes / small.megabytes:.1f}")
    for shape, count in ((suppressions, 2000), (elseif_chain, 2000), (modules, 300)):
        small, large = (scan_files(arguments.assay, shape(size)) for size in (count, count * 10))
        ratio = large.seconds / small.seconds
        print(f"{shape.__name__}: {count} in {small.seconds:.2f} s, time x {ratio:.1f}")


if __name__ == "__main__":
    main()
