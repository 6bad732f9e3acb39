#!/usr/bin/env python3
"""Measure `impact` on the newest commits that changed source and existing tests together.

Each commit's source part is committed alone in a scratch clone. A commit is a hit if the list has a
test file that the real commit changed. Commits of over ten files, mostly sweeps, are passed over.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from timing import ASSAY

CODE = re.compile(r"\.(c|cc|cpp|cxx|cu|h|hpp)$")
TEST = re.compile(r"([_-](unit|g)?test|Test|/test_\w+)\.(cc|cpp)$")
TEST_SUPPORT = re.compile(r"(^|/)(tests?|testing)/|(^|/)test[^/]*$|_bench")
MOST_FILES = 10
IDENTITY = ["-c", "user.name=bench", "-c", "user.email=bench@example.org"]


def git(repository: Path, *words: str, given: str = "") -> str:
    """Return what a git command prints."""
    command = ["git", "-C", str(repository), *IDENTITY, *words]
    return subprocess.check_output(command, input=given, text=True).strip()


def mixed_commits(repository: Path) -> Iterator[tuple[str, str, set[str]]]:
    """Yield a commit, its source part as input for `update-index`, and the tests that it edits."""
    log = git(
        repository, "log", "--no-merges", "--no-renames", "--raw", "--no-abbrev", "--format=@%H"
    )
    for entry in ("\n" + log).split("\n@")[1:]:
        commit, *lines = [line for line in entry.splitlines() if line]
        changes = [(line.split("\t")[0].split(), line.split("\t")[1]) for line in lines]
        tests = {path for fields, path in changes if fields[4] == "M" and TEST.search(path)}
        source = "".join(
            f"{fields[1]} {fields[3]}\t{path}\n"
            for fields, path in changes
            if CODE.search(path) and not TEST.search(path) and not TEST_SUPPORT.search(path)
        )
        if tests and source and len(changes) <= MOST_FILES:
            yield commit, source, tests


def impact_of(clone: Path, commit: str, source: str, assay: str) -> Any:
    """Return the JSON of `impact` for the source part of a commit."""
    git(clone, "read-tree", f"{commit}^")
    git(clone, "update-index", "--index-info", given=source)
    head = git(clone, "commit-tree", git(clone, "write-tree"), "-p", f"{commit}^", "-m", "Source")
    command = [assay, "impact", f"{commit}^", head, "--repo", str(clone)]
    command += ["--db", f"{clone}.db", "--format", "json"]
    return json.loads(subprocess.check_output(command))


def main() -> None:
    """Print a line for each commit, then the totals."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=10, help="for each repository")
    parser.add_argument("--skip", type=int, default=0, help="pass over so many of the newest")
    parser.add_argument("--assay", default=ASSAY)
    options = parser.parse_args()
    hits: list[bool] = []
    files: list[float] = []
    cases: list[float] = []
    for repository in options.repositories:
        with tempfile.TemporaryDirectory() as folder:
            clone = Path(folder) / repository.name
            git(repository, "clone", "-q", "--shared", "--bare", os.curdir, str(clone))
            chosen = islice(mixed_commits(repository), options.skip, options.skip + options.commits)
            for commit, source, tests in chosen:
                impact = impact_of(clone, commit, source, options.assay)
                listed = {test["path"]: len(test["cases"]) for test in impact["tests"]}
                hits.append(bool(tests & listed.keys()))
                files.append(len(listed) / max(impact["suite"]["files"], 1))
                cases.append(sum(listed.values()) / max(impact["suite"]["cases"], 1))
                verdict = "hit" if hits[-1] else "missed " + " ".join(sorted(tests))
                shares = f"{files[-1]:.0%} of files, {cases[-1]:.0%} of cases"
                print(repository.name, commit[:10], shares, verdict, flush=True)
    print(
        f"{sum(hits)} of {len(hits)} hit; the median list has {statistics.median(files):.0%} of the"
        f" test files and {statistics.median(cases):.0%} of the cases"
    )


if __name__ == "__main__":
    main()
