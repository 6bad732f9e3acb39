#!/usr/bin/env python3
"""Prints the share of what a project's architecture documents describe that its review names.

Usage: described_names.py NAME.md...   (Markdown reviews, named as in described_names.json)
"""

import json
import re
import sys
from pathlib import Path


def named_in(review: str) -> set[str]:
    """The last part of each name or folder in the explaining chapters, outside their listings."""
    chapters = re.sub(r"(?ms)^```.*?^```", "", review.split("\n## Scorecard\n")[0])
    return {re.split(r"/|::", span)[-1] for span in re.findall(r"`([^`\n]+)`", chapters)}


def main() -> None:
    described = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
    for review in map(Path, sys.argv[1:]):
        named = named_in(review.read_text(encoding="utf-8"))
        for kind in ("subsystems", "abstractions"):
            wanted = described[review.stem][kind].split()
            missed = [name for name in wanted if name not in named]
            print(f"{review.stem} {kind}: {len(wanted) - len(missed)} of {len(wanted)}", *missed)


if __name__ == "__main__":
    main()
