#!/usr/bin/env python3
"""Measure the API section of `diff` against Clang's AST of the public headers of two releases.

A function is known by its qualified name. It is removed or changed if one of its public overloads,
as a mangled name and a result type, is in the older release and not in the newer. Templates have no
mangled name, and are left out on both sides. Nothing is built: Clang only parses the headers.

With --built the reference is abidiff, on shared libraries with debug information. It judges the
public functions that the older library defines out of line. Where it is silent on one that assay
reports, the AST is asked. The functions with no symbol are counted apart, against the AST.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from timing import ASSAY

Node = dict[str, Any]
Functions = dict[str, set[tuple[str, str]]]

SCOPES = {"NamespaceDecl", "CXXRecordDecl", "LinkageSpecDecl"}
FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl"}
STANDARD_ALIASES = {"basic_string<char>": "string", "uint8_t": "unsigned char", "int32_t": "int"}
PRIVATE = {"detail", "details", "internal", "impl"}
# Changes that leave a function's type as it was, and so are invisible to a mangled name.
SAME_TYPE = re.compile(
    "renamed|new default|its default|moved to|deprecated|noexcept|virtual|final|protected|explicit"
    "|is unknown"
)
# abidiff also reports a type whose class has other members, and an alias that only has a new name.
OTHER_TYPE = (
    r":\n( +(typedef name|underlying type|in \w+( to)? type) .*\n)*"
    r" +(type name changed|entity changed from (?!.*compatible)|'.*' changed to)"
)
OTHER_RESULT = re.compile(rf"\n    return type changed{OTHER_TYPE}")
OTHER_PARAMETER = re.compile(rf"\n    parameter .*( was added| was removed|{OTHER_TYPE})")


class Library(NamedTuple):
    """What Clang needs to parse a library: its headers, its namespace and their folder."""

    headers: list[str]
    namespace: str
    folder: str = "."
    is_installed: bool = True


LIBRARIES = {
    "leveldb": Library(["include/leveldb/*.h"], "leveldb", "include"),
    "re2": Library([f"re2/{n}.h" for n in ("re2", "set", "filtered_re2", "stringpiece")], "re2"),
    "yaml-cpp": Library(["include/yaml-cpp/*.h"], "YAML", "include"),
    "tinyxml2": Library(["tinyxml2.h"], "tinyxml2"),
    "snappy": Library(["snappy.h", "snappy-sinksource.h"], "snappy"),
    "pugixml": Library(["src/pugixml.hpp"], "pugi", "src"),
    "jsoncpp": Library(["include/json/*.h"], "Json", "include"),
    "box2d": Library(["include/box2d/box2d.h"], "b2", "include"),
    "imgui": Library(["imgui.h"], "Im", is_installed=False),
    "SFML": Library([f"include/SFML/{n}.hpp" for n in ("System", "Network")], "sf", "include"),
    "spdlog": Library(["include/spdlog/spdlog.h"], "spdlog", "include"),
    "flatbuffers": Library(
        [f"include/flatbuffers/{n}.h" for n in ("idl", "util", "reflection")],
        "flatbuffers",
        "include",
    ),
    "libuv": Library(["include/uv.h"], "uv_", "include"),
    "benchmark": Library(["include/benchmark/*.h"], "benchmark", "include"),
    "SQLiteCpp": Library(["include/SQLiteCpp/*.h"], "SQLite", "include"),
    "libcbor": Library(["src/cbor.h"], "cbor_", "src"),
    "libebml": Library(["ebml/Ebml*.h", "ebml/*IOCallback.h"], "libebml"),
    "octomap": Library(
        [f"octomap/include/octomap/{n}.h" for n in ("octomap", "*OcTree", "OcTreeStamped", "*LUT")],
        "octoma",
        "octomap/include",
    ),
}


def public_functions(
    node: Node, scope: list[str], scopes: dict[str, list[str]]
) -> Iterator[tuple[str, Node]]:
    """Yield the functions that a declaration of the AST offers, with their qualified names."""
    name = node.get("name", "")
    scope = scopes.get(node.get("parentDeclContextId", ""), scope)
    if node.get("isImplicit") or node.get("explicitlyDeleted") or name in PRIVATE:
        return
    if node.get("kind") in FUNCTIONS and "parentDeclContextId" not in node:
        yield "::".join([*scope, name]), node
    if node.get("kind") not in SCOPES:
        return
    scopes[node["id"]] = [*scope, name] if name else scope
    is_private = node.get("tagUsed") == "class"
    for child in node.get("inner", []):
        if child.get("kind") == "AccessSpecDecl":
            is_private = child["access"] == "private"
        elif not is_private:
            yield from public_functions(child, scopes[node["id"]], scopes)


def aliases_in(node: Node) -> Iterator[tuple[str, str]]:
    """Yield the name and the meaning of each alias in a declaration of the AST."""
    if node.get("kind") in ("TypedefDecl", "TypeAliasDecl"):
        yield node["name"], node["type"].get("desugaredQualType", node["type"]["qualType"])
    for child in node.get("inner", []) if node.get("kind") in SCOPES else []:
        yield from aliases_in(child)


def unmangled_type(function: Node, aliases: dict[str, str]) -> str:
    """Return what a function's symbol does not say of its type: in C all of it, else the result."""
    text = function["type"]["qualType"]
    if function["mangledName"] != function["name"]:
        text = text.split("(")[0]
    text = re.sub(r"\w+", lambda word: aliases.get(word[0], word[0]), re.sub(r"\w+::", "", text))
    for alias, meaning in STANDARD_ALIASES.items():
        text = re.sub(rf"\b{alias}", meaning, text)
    return re.sub(r"\w+::|\bstruct |\s", "", text)


def parse_release(
    repository: Path, tag: str, library: Library, clang: str, built: Path | None
) -> Functions:
    """Return the overloads of each public function of a release."""
    git = ["git", "-C", str(repository)]
    listing = [*git, "ls-tree", "-r", "--name-only", tag, library.folder]
    paths = subprocess.check_output(listing, text=True).splitlines()
    headers = [path for path in paths if path.endswith((".h", ".hpp", ".hxx", ".inl"))]
    public = [path for path in headers if any(fnmatch(path, glob) for glob in library.headers)]
    with tempfile.TemporaryDirectory() as folder:
        for path in headers:
            file = Path(folder, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(subprocess.check_output([*git, "show", f"{tag}:{path}"]))
        extra = [f"-I{built.resolve() / f'{repository.name}-{tag}'}"] if built else []
        dump = subprocess.run(
            [clang, "-xc++", "-std=c++17", "-w", "-fsyntax-only", "-I.", f"-I{library.folder}"]
            + extra
            + [
                "-Xclang",
                "-ast-dump=json",
                "-Xclang",
                f"-ast-dump-filter={library.namespace}",
                "-",
            ],
            input="".join(f'#include "{path}"\n' for path in public if "/detail/" not in path),
            cwd=folder,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout
    functions: Functions = defaultdict(set)
    scopes: dict[str, list[str]] = {}
    roots = [json.loads(text) for text in re.split(r"(?m)^(?=\{)", dump)[1:]]
    aliases = dict(pair for root in roots for pair in aliases_in(root))
    for root in roots:
        for name, node in public_functions(root, [], scopes):
            if "mangledName" in node:
                functions[name].add((node["mangledName"], unmangled_type(node, aliases)))
    return functions


def release(options: argparse.Namespace, name: str, tag: str) -> Functions:
    """Return what `parse_release` gives, from the cache if it is there."""
    file = options.cache / f"{name}-{tag}.json"
    if not file.exists():
        parsed = parse_release(
            options.corpora / name, tag, LIBRARIES[name], options.clang, options.built
        )
        file.write_text(json.dumps(parsed, default=sorted))
    return {key: {(a, b) for a, b in all_} for key, all_ in json.loads(file.read_text()).items()}


def by_abidiff(old: Path, new: Path, public: Functions) -> tuple[set[str], set[str]]:
    """Return the public functions that abidiff judges, and those it finds removed or changed."""
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", str(old)], text=True)
    defined = set(re.findall(r"(?m) T (\S+)$", symbols))
    # A constructor or a destructor has several symbols, and the AST names the complete one.
    names = {one: name for name, all_ in public.items() for one, _ in all_ if one in defined}
    command = ["abidiff", "--no-default-suppression", "--harmless", "--redundant"]
    command += [str(old), str(new)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode & 3:
        raise RuntimeError(f"abidiff failed on {old} and {new}: {run.stderr}")
    changed = set()
    for mark, entry in re.findall(r"(?ms)^  \[([DC])\] (.*?)(?=^ {0,2}\S|\Z)", run.stdout):
        if mark == "D":
            changed |= {names[word] for word in re.findall(r"\w+", entry) if word in names}
            continue
        head = entry.split("\n")[0]
        named = {name for name in names.values() if f" {name}(" in head}
        if OTHER_RESULT.search(entry):
            changed |= named
        elif OTHER_PARAMETER.search(entry):
            # Only in C does a symbol outlive its parameters.
            changed |= named & names.keys()
    return set(names.values()), changed


def reported(diff: Node) -> set[str]:
    """Return the functions that assay calls removed, or changed in their type."""
    return {
        change["qualified_name"]
        for change in diff["api"]
        if change["kind"] in ("function", "method")
        and change["before"]
        and not change["before"].startswith("template")
        and (
            change["change"] == "removed"
            or any(p and not SAME_TYPE.search(p) for p in (change["reason"] or "").split("; "))
        )
    }


def tally(
    label: str, truth: set[str], found: set[str], silent: set[str], totals: Counter[str]
) -> None:
    """Print and count how far two sets of functions agree."""
    counts = {"both": truth & found, "missed": truth - found, "only assay": found - truth}
    counts["assay and the AST"] = silent
    print(label, {key: len(names) for key, names in counts.items() if names}, flush=True)
    for key, names in counts.items():
        totals[key] += len(names)
        if names and key != "both":
            print(f"  {key}: {', '.join(sorted(names))}", flush=True)


def main() -> None:
    """Print each pair's counts and disagreements, then the totals."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder with a clone of each library")
    parser.add_argument("pairs", nargs="+", metavar="LIBRARY:OLD:NEW")
    parser.add_argument("--assay", default=ASSAY)
    parser.add_argument("--clang", default="clang++-19")
    parser.add_argument("--cache", type=Path, required=True, help="a folder for indexes and ASTs")
    parser.add_argument(
        "--built",
        type=Path,
        help="a folder with each LIBRARY-TAG.so, and any generated headers in LIBRARY-TAG/",
    )
    options = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in options.pairs:
        name, old, new = pair.split(":")
        repository = options.corpora / name
        before, after = (release(options, name, tag) for tag in (old, new))
        truth = {function for function, all_ in before.items() if all_ - after.get(function, set())}
        command = [options.assay, "diff", old, new, "--repo", str(repository), "--no-history"]
        command += ["--db", str(options.cache / f"{name}.db"), "--format", "json"]
        if not LIBRARIES[name].is_installed:
            config = options.cache / f"{name}.toml"
            config.write_text(f"api.headers = {json.dumps(LIBRARIES[name].headers)}\n")
            command += ["--config", str(config)]
        found = reported(json.loads(subprocess.check_output(command)))
        if unseen := sorted(found - before.keys()):
            print(f"{pair}: not judged, as the AST has no symbol for: {', '.join(unseen)}")
        found &= before.keys()
        defined: set[str] = set()
        if options.built:
            defined, by_abi = by_abidiff(
                options.built / f"{name}-{old}.so", options.built / f"{name}-{new}.so", before
            )
            silent = (found & truth & defined) - by_abi
            tally(f"{pair} abidiff", by_abi, (found & defined) - silent, silent, totals["abidiff"])
        tally(f"{pair} AST", truth - defined, found - defined, set(), totals["AST"])
    for reference, counts in totals.items():
        print(reference, dict(counts), f"agreement {counts['both'] / max(counts.total(), 1):.1%}")


if __name__ == "__main__":
    main()
