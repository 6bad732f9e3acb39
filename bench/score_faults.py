#!/usr/bin/env python3
"""Plant one fault at a time in real trees, and print how their scores move."""

import argparse
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath

import benchmark
from benchmark import DIMENSIONS, git

COMMENT_OR_LITERAL = re.compile(
    rb"""//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""", re.DOTALL
)
Edits = dict[str, bytes | None]


class Subject:
    """A scanned commit, and a scratch repository that borrows its objects."""

    def __init__(self, scanner: benchmark.Scanner, clone: Path, commit: str) -> None:
        self.scanner, self.name, self.commit = scanner, clone.name, commit
        self.scores = benchmark.card_scores(scanner.scan(self.name, clone, commit))
        self.scratch = scanner.work / "planted" / self.name
        if not self.scratch.exists():
            git(Path(), "init", "--quiet", "--bare", str(self.scratch))
            objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
            (self.scratch / "objects" / "info" / "alternates").write_text(objects + "\n")
        # The views show the last scan, which may have been of another commit.
        scan = ["scan", str(clone), "--rev", commit, "--no-history", "--db"]
        subprocess.run(
            [scanner.assay, *scan, scanner.index_of(self.name)],
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def column(self, sql: str) -> list[str]:
        """Ask the index about the commit."""
        with closing(sqlite3.connect(self.scanner.index_of(self.name))) as index:
            return [row[0] for row in index.execute(sql)]

    def read(self, path: str) -> bytes:
        """Return a file of the commit."""
        return subprocess.check_output(["git", "-C", self.scratch, "show", f"{self.commit}:{path}"])

    def edited(self, edits: Edits) -> dict[str, float]:
        """Return the scores with these files written, or deleted."""
        stream = (
            b"commit refs/heads/planted\ncommitter a <a@example.org> 1700000000 +0000\ndata 0\n"
        )
        stream += f"from {self.commit}\n".encode()
        for path, content in edits.items():
            if content is None:
                stream += b"D %b\n" % os.fsencode(path)
            else:
                stream += b"M 644 inline %b\ndata %d\n" % (os.fsencode(path), len(content))
                stream += content + b"\n"
        command = ["git", "-C", str(self.scratch), "fast-import", "--quiet", "--force"]
        subprocess.run(command, input=stream, check=True)
        commit = git(self.scratch, "rev-parse", "planted")
        return benchmark.card_scores(self.scanner.scan(self.name, self.scratch, commit))


def small_faults(subject: Subject) -> dict[str, Edits]:
    """Return each fault as an edit to a file of middling size."""

    def middling(sql: str) -> str:
        paths = subject.column(sql)
        return paths[len(paths) // 2]

    def appended(path: str, text: str) -> Edits:
        return {path: subject.read(path) + b"\n" + text.encode()}

    source = middling("SELECT path FROM core_files WHERE NOT is_header ORDER BY code_lines, path")
    test = middling(
        "SELECT path FROM files WHERE role = 'test' AND language = 'c++' AND NOT is_header"
        " ORDER BY code_lines, path"
    )
    lower, upper = subject.column(
        "SELECT i.target || ' ' || i.path FROM includes i JOIN core_files a USING (file_id)"
        " JOIN core_files b ON b.file_id = i.target_id WHERE a.is_header"
        " ORDER BY a.module = b.module, 1"
    )[0].split()
    upward = os.path.relpath(upper, PurePosixPath(lower).parent)
    steps = "".join(f"  if (a == {i}) total += a * {i + 2};\n" for i in range(120))
    fetch = "include(FetchContent)\nFetchContent_Declare(planted {})\n"
    return {
        "An include against the layering": appended(lower, f'#include "{upward}"\n'),
        "A base with no virtual destructor": appended(
            source, "struct Planted { virtual int Area(); };\nstruct Box : Planted {};\n"
        ),
        "A function of 120 branches": appended(
            source, f"int Planted(int a) {{\n  int total = 0;\n{steps}  return total;\n}}\n"
        ),
        "Ten lines under `#if 0`": appended(source, "#if 0\n" + "int a = 1;\n" * 10 + "#endif\n"),
        "A disabled test": appended(test, "TEST(Planted, DISABLED_One) { EXPECT_EQ(One(), 1); }\n"),
        "A broken link": appended("README.md", "See [the design](planted.md).\n"),
        "A floating dependency": appended(
            "CMakeLists.txt",
            fetch.format("GIT_REPOSITORY https://example.org/planted.git GIT_TAG main"),
        ),
        "A download with no hash": appended(
            "CMakeLists.txt", fetch.format("URL https://example.org/planted-1.0.tar.gz")
        ),
    }


def without_comments(text: bytes) -> bytes:
    """Keep the opening comment, whose licence or banner tells whose file it is."""
    opening = re.match(rb"(?:\s*(?://[^\n]*|/\*.*?\*/))*", text, re.DOTALL)
    start = opening.end() if opening else 0
    return text[:start] + COMMENT_OR_LITERAL.sub(lambda match: match[1] or b" ", text[start:])


def main() -> int:
    """Print a row for each fault, with its largest fall and rise in any of the repositories."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="as for calibrate.py")
    parser.add_argument("clones", type=Path, nargs="+", help="clones with a root CMakeLists.txt")
    parser.add_argument("--assay", type=Path, default=benchmark.ROOT / "build" / "assay")
    arguments = parser.parse_args()
    scanner = benchmark.Scanner(arguments.assay.resolve(), arguments.work.resolve())

    moves: dict[str, list[tuple[float, str]]] = {}
    rows = [["Repository", "Tests", "With no tests", "Docs", "With no comments"]]
    for clone in arguments.clones:
        subject = Subject(scanner, clone, git(clone, "rev-parse", "HEAD"))
        before = subject.scores
        faults = small_faults(subject)
        tests: Edits = dict.fromkeys(subject.column("SELECT path FROM files WHERE role = 'test'"))
        core = subject.column("SELECT path FROM core_files")
        for fault, edits in faults.items():
            after = subject.edited(edits)
            moves.setdefault(fault, []).extend(
                (after[name] - before[name], name) for name in DIMENSIONS if name in before
            )
        stripped = subject.edited({path: without_comments(subject.read(path)) for path in core})
        figures = (
            before["tests"],
            subject.edited(tests)["tests"],
            before["docs"],
            stripped["docs"],
        )
        rows.append([clone.name, *(f"{each:.1f}" for each in figures)])

    def cell(move: tuple[float, str]) -> str:
        return f"{move[0]:+.3f} {move[1]}" if round(move[0], 3) else "0"

    extremes = [[fault, cell(min(found)), cell(max(found))] for fault, found in moves.items()]
    print(benchmark.table([["Fault", "Largest fall", "Largest rise"], *extremes]))
    print(benchmark.table(rows), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
