"""Plants deviations in copies of healthy operators and counts those that `assay conform` finds.

    python3 bench/conform_planted.py ASSAY OPERATOR_REPOSITORY SCRATCH_FOLDER [SEED]

Each level gets ten, each in a copy of its own. A deviation is found if the copy has a violation
or a warning at that level which the healthy original lacks.
"""

import json
import random
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from conform_plants import PLANTS, Operator

PER_LEVEL = 10
Record = dict[str, Any]


def check(assay: str, folder: Path, index: Path) -> dict[str, Record]:
    command = [assay, "conform", str(folder), "--db", str(index), "--format", "json"]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return {record["operator"]: record for record in json.loads(output)["operators"]}


def deviations(record: Record, level: str) -> dict[str, str]:
    return {
        row["message"]: row["status"]
        for row in record["rows"]
        if row["level"] == level and row["status"] in ("violation", "warning")
    }


def plant_in_one(
    plant: Callable[[Operator], bool], candidates: list[Path], target: Path, rng: random.Random
) -> Path:
    """Copies the first candidate that the plant fits, under its own name."""
    for source in rng.sample(candidates, len(candidates)):
        operator = Operator(source, rng)
        if plant(operator):
            shutil.copytree(source, target / source.name)
            operator.write(target / source.name)
            return source
    raise SystemExit(f"no healthy operator fits {plant.__name__}")


def main() -> None:
    assay, repository, scratch = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    rng = random.Random(int(sys.argv[4]) if len(sys.argv) > 4 else 1)
    scratch.mkdir(parents=True, exist_ok=True)
    before = check(assay, repository, scratch / "original.db")
    healthy = [repository / name for name in sorted(before) if before[name]["verdict"] == "healthy"]

    copies = scratch / "planted"
    shutil.rmtree(copies, ignore_errors=True)
    planted = []
    for level, plants in PLANTS.items():
        for number in range(PER_LEVEL):
            plant = plants[number % len(plants)]
            folder = f"{level}{number}"
            source = plant_in_one(plant, healthy, copies / folder, rng)
            planted.append((level, plant.__name__, f"{folder}/{source.name}", source))

    after = check(assay, copies, scratch / "planted.db")
    outcomes = []
    for level, kind, copy, source in planted:
        known = deviations(before[source.relative_to(repository).as_posix()], level)
        new = {text: s for text, s in deviations(after[copy], level).items() if text not in known}
        outcomes.append(min(new.values(), default="missed"))
        print(f"{outcomes[-1]:10}{kind:24}{copy:42}{next(iter(new), '')}")
    found = len(outcomes) - outcomes.count("missed")
    print(f"found {found} of {len(outcomes)}, {outcomes.count('violation')} as violations")


if __name__ == "__main__":
    main()
