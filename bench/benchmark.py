"""What the scripts about scores share: the benchmark's data, scans, and rank statistics."""

import hashlib
import json
import re
import statistics
import subprocess
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

ROOT = Path(__file__).resolve().parent.parent
BENCHMARK = ROOT / "bench" / "benchmark.json"
POLICY = tomllib.loads((ROOT / "queries" / "policy.toml").read_text())
DIMENSIONS: list[str] = list(POLICY["dimensions"])
SCORES = (10, 9, 7, 5, 0)

Marks = dict[str, list[float]]
Card = dict[str, Any]


class Repository(TypedDict):
    """One entry of benchmark.json. `sums` has the amount and population of what was measured."""

    name: str
    repository: str
    commit: str
    own_lines: int
    sums: dict[str, list[float]]


class Measure(NamedTuple):
    """The header of a file in queries/measures/."""

    name: str
    dimension: str
    weight: float
    prior: float
    is_higher_better: bool
    step: float  # The least between two marks, so that a rare fault is not dear.


@cache
def measures() -> list[Measure]:
    """Read the shipped measures' headers."""
    found = []
    for path in sorted((ROOT / "queries" / "measures").rglob("*.sql")):
        header = dict(re.findall(r"^-- (\w+): (.*)$", path.read_text(), re.MULTILINE))
        weight, prior = float(header["weight"]), float(header.get("prior", 0))
        is_higher, step = header.get("better") == "higher", float(header.get("step", 0.01))
        found.append(Measure(header["id"], header["dimension"], weight, prior, is_higher, step))
    return found


def load() -> list[Repository]:
    """Return every entry, whatever its size."""
    entries: list[Repository] = json.loads(BENCHMARK.read_text())
    return entries


def save(entries: list[Repository]) -> None:
    """Write each sum on one line."""
    text = json.dumps(entries, indent=1)
    BENCHMARK.write_text(re.sub(r"\[\s+([\d.]+),\s+([\d.]+)\s+\]", r"[\1, \2]", text) + "\n")


def peers(entries: list[Repository]) -> list[Repository]:
    """Return those that were measured, and are large enough to calibrate on."""
    return [each for each in entries if each["sums"] and each["own_lines"] >= POLICY["least_lines"]]


def measure_score(measure: Measure, total: list[float], marks: list[float]) -> float:
    """Mirror Scale::score_of, so that a fit needs no scan. calibrate.py checks the two."""
    value = (total[0] + measure.prior * marks[2]) / (total[1] + measure.prior)
    for i in range(1, len(marks)):
        way = (value - marks[i - 1]) / (marks[i] - marks[i - 1])
        if way < 1:
            return SCORES[i - 1] + max(way, 0) * (SCORES[i] - SCORES[i - 1])
    return 0


def scores(entry: Repository, marks: Marks) -> dict[str, float]:
    """Return the dimensions that have a score, and the total."""
    result = {}
    for dimension in DIMENSIONS:
        own = [each for each in measures() if each.dimension == dimension]
        seen = [each for each in own if each.name in entry["sums"] and each.name in marks]
        weights = [each.weight for each in seen]
        if 2 * sum(weights) >= sum(each.weight for each in own):
            points = [measure_score(m, entry["sums"][m.name], marks[m.name]) for m in seen]
            result[dimension] = statistics.fmean(points, weights)
    if result:
        weights = [POLICY["dimensions"][dimension]["weight"] for dimension in result]
        result["total"] = statistics.fmean(result.values(), weights)
    return result


class Scanner(NamedTuple):
    """Scans into `work`, and keeps each result for as long as the binary is the same."""

    assay: Path
    work: Path

    def index_of(self, name: str) -> Path:
        """Return the index that all revisions of a repository share."""
        return self.work / f"{name}.db"

    def scan(self, name: str, clone: Path, commit: str) -> Card:
        """Return the JSON report. No score reads the history, so it is skipped."""
        kept = self.work / f"{name}-{commit[:10]}-{digest(self.assay)}.json"
        if not kept.exists():
            self.work.mkdir(parents=True, exist_ok=True)
            command: list[str | Path] = [self.assay, "scan", clone, "--rev", commit, "--no-history"]
            card = json.loads(
                subprocess.check_output([*command, "--db", self.index_of(name), "--format", "json"])
            )
            del card["findings"]
            kept.with_suffix(".part").write_text(json.dumps(card))
            kept.with_suffix(".part").rename(kept)
        result: Card = json.loads(kept.read_text())
        return result


@cache
def digest(path: Path) -> str:
    """Return a short digest of a file."""
    return hashlib.sha256(path.read_bytes()).hexdigest()[:10]


def card_scores(card: Card) -> dict[str, float]:
    """Return a report's scores in the form of `scores`."""
    found = {each["id"]: each["score"] for each in card["dimensions"] if each["score"] is not None}
    return found | {"total": card["score"]}


def git(clone: Path, *arguments: str) -> str:
    """Run git and return its output."""
    return subprocess.check_output(["git", "-C", clone, *arguments], errors="replace").strip()


def ranks(values: Sequence[float]) -> list[float]:
    """Ties share their mean rank."""
    places: dict[float, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    return [(places[value][0] + places[value][-1]) / 2 for value in values]


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    """Return the rank correlation."""
    return statistics.correlation(ranks(first), ranks(second))


def table(rows: Sequence[Sequence[str]]) -> str:
    """Return Markdown; the first row is the head, and all columns but the first are numbers."""
    rule = "|---|" + "--:|" * (len(rows[0]) - 1)
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], rule, *lines[1:]]) + "\n"


def with_section(page: str, name: str, text: str) -> str:
    """Replace what stands between a page's two markers of that name."""
    start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->\n"
    return page[: page.index(start) + len(start)] + text + page[page.index(end) :]
