"""The inputs of limits.py: files past each limit, and costly ones inside all of them."""

from collections.abc import Callable
from typing import NamedTuple

MIB = 2**20
# A piece of text, or one with the number of its repeats, in which § counts from 1.
Piece = str | tuple[str, int]
Files = dict[str, list[Piece]]


class Limit(NamedTuple):
    """A limit, the words of its refusal, and sizes just past and far past it."""

    name: str
    reason: str
    sizes: tuple[int, int]
    files: Callable[[int], Files]


def cpp(*pieces: Piece) -> Files:
    """Return a C++ file."""
    return {"src/hard.cc": list(pieces)}


def cmake(*pieces: Piece) -> Files:
    """Return a CMake project."""
    return {"CMakeLists.txt": ["project(hard)\n", *pieces]}


def python(*pieces: Piece) -> Files:
    """Return a Python test."""
    return {"tests/test_hard.py": list(pieces)}


def markdown(*pieces: Piece) -> Files:
    """Return a document."""
    return {"docs/hard.md": list(pieces)}


def yaml(*pieces: Piece) -> Files:
    """Return a list of operators, and the use of a macro that has it read."""
    return {"api/yaml/ops.yaml": list(pieces)} | cpp("REGISTER_OP_CPU_KERNEL(add, Add);\n")


def operator(design: list[Piece], *kernel: Piece) -> Files:
    """Return an operator's design and kernel."""
    entry = "__global__ __aicore__ void add(GM_ADDR x) {}\n"
    return {"add/README.md": design, "add/op_kernel/add.cpp": [entry, *kernel]}


def nested(opener: str, middle: str, closer: str, depth: int) -> list[Piece]:
    """Return the middle inside that many pairs."""
    return [(opener, depth), middle, (closer, depth)]


def macro_chain(body: str, length: int) -> Files:
    """Return macros that each name the one before as @, and a registration through the last."""
    chain = [f"#define M{n + 1} {body.replace('@', f'M{n}')}\n" for n in range(length)]
    return cpp("#define M0 REGISTER_OP_CPU_KERNEL(add, Add);\n", *chain, f"M{length}\n")


def call_chain(length: int) -> Files:
    """Return CMake functions that each call the one before."""
    chain = [f"function(f{n + 1})\nf{n}()\nendfunction()\n" for n in range(length)]
    return cmake("function(f0)\nfind_package(Z)\nendfunction()\n", *chain, f"f{length}()\n")


def indented(head: str, depth: int) -> list[Piece]:
    """Return Python blocks, each inside the one before."""
    return [" " * level + head for level in range(depth)]


def copies(count: int, changed_line: str) -> Files:
    """Return files that differ at most in one line, where @ is their number."""
    half = ("  total = step_§(total, values[§]) + offset * scale;\n", 100)
    head, tail = "int Sum(int total) {\n", "  return total;\n}\n"
    return {
        f"src/copy_{n}.cc": [head, half, changed_line.replace("@", str(n)), half, tail]
        for n in range(count)
    }


LONG_NAME = "n" * 1900
LONG_TEST = "#if " + "A" * 950 + "\n"
TABLE_HEAD = "| 参数名 | 输入/输出 | 数据类型 |\n|---|---|---|\n"

LIMITS = [
    Limit("file read", "too large", (32 * MIB + 1, 256 * MIB), lambda n: cpp(("\n", n))),
    Limit("file parsed", "8 MiB", (8 * MIB + 1, 32 * MIB), lambda n: cpp(("\n", n))),
    Limit("line", "2 MiB", (2 * MIB + 1, 8 * MIB), lambda n: cpp((";", n))),
    Limit(
        "C++ scopes",
        "scopes nest",
        (128, 500_000),
        lambda n: cpp(*nested("namespace {\n", "", "}\n", n)),
    ),
    Limit(
        "Objective-C scopes",
        "scopes nest",
        (128, 400_000),
        lambda n: cpp(*nested("@interface A @(\n", "", ")\n", n)),
    ),
    Limit("C++ name", "qualified name", (2001, MIB), lambda n: cpp("int ", ("a", n), ";")),
    Limit(
        "C++ parsing work",
        "too tangled",
        (100, 2_000_000),
        lambda n: cpp("void F(", ("a<\n", n), ");"),
    ),
    Limit(
        "C++ symbols", "32 MiB", (260_000, 2_500_000), lambda n: cpp("enum E {", ("a,\n", n), "};")
    ),
    Limit(
        "C++ symbols with long names",
        "32 MiB",
        (17_000, 2_500_000),
        lambda n: cpp(f"enum {LONG_NAME} {{", ("a,\n", n), "};"),
    ),
    Limit(
        "C++ includes with long guards",
        "32 MiB",
        (32_000, 700_000),
        lambda n: cpp(LONG_TEST, ("#import<a>\n", n)),
    ),
    Limit(
        "C++ long guards",
        "32 MiB",
        (17_000, 400_000),
        lambda n: cpp(LONG_TEST, ("#if B§\n#endif\n", n)),
    ),
    Limit("C++ #if nesting", "32 MiB", (17_000, 1_300_000), lambda n: cpp(("#if A\n", n))),
    Limit(
        "C++ template arguments",
        "limit of 400",
        (401, 200_000),
        lambda n: cpp("void f() {", *nested("A<(", "1", ")>::b", n), ";}"),
    ),
    Limit("macro nesting", "nest too deeply", (258, 100_000), lambda n: macro_chain("@", n)),
    Limit("macro expansion", "too large", (20, 200), lambda n: macro_chain("@ @", n)),
    Limit("CMake blocks", "blocks nest", (101, MIB), lambda n: cmake(("if(A)\n", n))),
    Limit("CMake calls", "nest too deep", (201, 100_000), call_chain),
    Limit(
        "CMake conditions",
        "too many conditions",
        (2001, 200_000),
        lambda n: cmake(("if(A§)\nreturn()\nendif()\n", n)),
    ),
    Limit(
        "CMake work",
        "too much work",
        (300, 100_000),
        lambda n: cmake(("while(TRUE)\nlist(APPEND a b)\nendwhile()\n", n)),
    ),
    Limit(
        "CMake work on doubled text",
        "too much work",
        (3000, 100_000),
        lambda n: cmake("set(a b)\n", ('set(a "${a}${a}")\n', 19), ("set(b§ ${a})\n", n)),
    ),
    Limit("Python brackets", "nested more", (201, 2 * MIB), lambda n: python(("(", n))),
    Limit("Python f-strings", "nested more", (202, 500_000), lambda n: python(('f"{', n))),
    Limit("Python blocks", "nested more", (201, 4000), lambda n: python(*indented("if a:\n", n))),
    Limit(
        "Python symbols",
        "32 MiB",
        (26_000, 600_000),
        lambda n: python(*indented(f"class {'A' * 400}:\n", 4), ("    a§=1\n", n)),
    ),
    Limit("Markdown size", "a document of", (4 * MIB + 1, 8 * MIB), lambda n: markdown(("\n", n))),
    Limit("Markdown quotes", "nested too deeply", (1001, MIB), lambda n: markdown((">", n))),
    Limit(
        "Markdown images", "too many images", (5001, 500_000), lambda n: markdown(("![[]()\n", n))
    ),
    Limit(
        "Markdown references",
        "parse tree",
        (2700, 900_000),
        lambda n: markdown("[a]: ", ("b", 100_000), "\n\n", ("[a]\n", n)),
    ),
    Limit(
        "Markdown nested lists",
        "parse tree",
        (2000, 4000),
        lambda n: markdown(("- " * 499 + "a\n", n)),
    ),
    Limit("YAML size", "YAML over", (4 * MIB, 7 * MIB), lambda n: yaml("- op: a", ("\n", n))),
    Limit("YAML nesting", "nested deeper", (63, 2_000_000), lambda n: yaml("- op: ", ("[\n", n))),
    Limit(
        "YAML aliases",
        "aliases",
        (10_001, 400_000),
        lambda n: yaml("- op: &a [a, a]\n", ("- op: *a\n", n)),
    ),
    Limit(
        "YAML fields",
        "32 MiB",
        (150_000, 1_300_000),
        lambda n: yaml(f"- {'k' * 100}: [\n", ("a,\n", n), "]\n"),
    ),
    Limit("design images", "too many images", (5001, 170_000), lambda n: operator([("![[]()", n)])),
    Limit(
        "design cells",
        "parse tree",
        (2000, 300_000),
        lambda n: operator([("|a", 1000), "\n", ("|-", 1000), "\n", ("a\n", n)]),
    ),
    Limit(
        "design columns",
        "columns",
        (1001, 100_000),
        lambda n: operator([("|a", n), "\n", ("|-", n)]),
    ),
    Limit("design size", "larger", (MIB + 1, 32 * MIB), lambda n: operator([("\n", n)])),
    Limit(
        "design's HTML table",
        "5000 tags",
        (5001, 300_000),
        lambda n: operator(["<table>", ("<b>", n), "</table>"]),
    ),
    Limit(
        "operator's brackets",
        "nest deeper",
        (101, 500_000),
        lambda n: operator(["# Add"], "void F() ", *nested("{", "", "}", n)),
    ),
]

# Those of COSTLY that a later stage refuses, with its reason.
REFUSED_LATER = {
    "C++ templates": "too tangled",
    "Bazel calls": "more than 200 deep",
    **{
        f"C++ {name}": "limit of 400"
        for name in ("#elif chain", "parentheses", "calls", "open calls", "blocks", "switches")
    },
}

COSTLY: dict[str, Files] = {
    "C++ short lines": cpp(("int a§;\n", 200_000)),
    "C++ million statements": cpp("void F() {\n", ("f(a);\n", 1_000_000), "}\n"),
    "C++ functions": cpp(("// TODO: a\nint F§(int a) { return a; }\n", 100_000)),
    "C++ overloads": cpp(("/// \\param b c\nstatic int F(int a) { return F(a); }\n", 100_000)),
    "C++ classes": cpp(("class A§ : public B { virtual void F(); };\n", 50_000)),
    "C++ namesakes": cpp(("class A : public A { virtual void F(); };\n", 50_000)),
    "C++ deprecations": cpp(("[[deprecated]] void Old§();\nvoid F§() { Old§(); }\n", 50_000)),
    "C++ includes": cpp(('#include "a§.h"\n', 200_000)),
    "C++ tests": {"tests/hard_test.cc": [("TEST(A, B§) { EXPECT_EQ(Good(), §); }\n", 100_000)]},
    "C++ #if groups": cpp(("#if A§\nint a;\n#else\nlong a;\n#endif\n", 50_000)),
    "C++ #elif chain": cpp("#if A\n", ("#elif A§\nvoid F() {\n", 10_000), "#endif\n}\n"),
    "C++ initialiser": cpp("int a[] = {\n", ("1,2,3,4,5,6,7,8,\n", 450_000), "};\n"),
    "C++ templates": cpp(*nested("A<\n", "int", ">\n", 1_000_000), "a;\n"),
    "C++ parentheses": cpp("int F() { return\n", *nested("(\n", "1", ")\n", 1_000_000), ";}\n"),
    "C++ calls": cpp("void F() {\n", *nested("CALL(\n", "1", ")\n", 500_000), ";}\n"),
    "C++ open calls": cpp("void F() {\n", ("CALL(;\n", 500_000), ";}\n"),
    "C++ blocks": cpp("void F() {\n", *nested("if (a == b) {\n", "", "}\n", 300_000), "}\n"),
    "C++ switches": cpp("void F() {\n", *nested("switch (a) { case b:\n", "", "}\n", 200_000), "}"),
    "C++ else-if chain": cpp("void F() {\n", ("if (a == k§) F§(); else\n", 200_000), ";}\n"),
    "C++ comments": cpp(("// a = Sum(b); see src/a§.h\n", 200_000)),
    "C++ macros": cpp(("#define A§(x) A(x)\nA§(a);\n", 100_000)),
    "C++ redefinitions": cpp(("#define A(x) REGISTER_OP_CPU_KERNEL(x, B)\nA(a§);\n", 20_000)),
    "C++ registrations": cpp(("REGISTER_OP_CPU_KERNEL(a§, A§);\n", 50_000)),
    "C++ repeated registration": cpp(("REGISTER_OP_CPU_KERNEL(a, A§);\n", 50_000)),
    "C++ unknown registrations": cpp(("REGISTER_THING(a§, A§);\n", 50_000)),
    "C++ suppressions": cpp(("// assay: ignore long-function -- a\nint a§;\n", 100_000)),
    "copies": copies(1000, ""),
    "near copies": copies(1000, "  total += @;\n"),
    "CMake commands": cmake(("set(A§ b)\n", 500_000)),
    "CMake arguments": cmake("add_library(a\n", ("a§.cc\n", 500_000), ")\n"),
    "CMake packages": cmake(("find_package(P§)\noption(O§ a)\n", 50_000)),
    "CMake idle loops": cmake(*nested("foreach(i RANGE 999)\n", "", "endforeach()\n", 99)),
    "CMake doubling": cmake("set(a b)\n", ('set(a "${a}${a}")\n', 1000)),
    "CMake recursion": cmake("function(f)\n", ("f()\n", 100), "endfunction()\nf()\n"),
    "CMake references": cmake("message(", *nested("${", "a", "}", 500_000), ")\n"),
    "CMake parentheses": cmake("if(", *nested("(\n", "A", ")\n", 1_000_000), ")\nendif()\n"),
    "CMake comments": cmake(("# set(a\n", 1_000_000)),
    "Bazel calls": {"WORKSPACE": [("http_archive(name = [\n", 300_000)]},
    "vcpkg nesting": {
        "vcpkg.json": ['{"dependencies":', *nested("[\n", "", "]\n", 2_000_000), "}"]
    },
    "Python short lines": python(("f(a)\n", 1_000_000)),
    "Python functions": python(("def test_§():\n assert f(§)\n", 100_000)),
    "Python classes": python(("class TestA(TestA):\n def test_§(self): self.f()\n", 50_000)),
    "Python brackets": python((("(" * 200 + ")" * 200 + "\n"), 20_000)),
    "Python indentation": python(*indented("if a():\n", 199) * 300),
    "Python imports": python(("from a§ import *\nb.c§()\n", 100_000)),
    "Python conditions": python("def test_a():\n", (" if not a§(): return\n f()\n", 200_000)),
    "Markdown quotes": markdown((">" * 999 + " a\n\n", 1000)),
    "Markdown lists": markdown(("- " * 499 + "a\n", 1000)),
    "Markdown table": markdown(TABLE_HEAD, ("| `a/b§.h` | [a](b§.md) | `A::B§` |\n", 70_000)),
    "Markdown headings": markdown(("# a\n[a](#a-§)\n", 200_000)),
    "Markdown emphasis": markdown(("*a **a _[`\n", 100_000)),
    "Markdown brackets": markdown(*nested("[a\n", "", "](b)\n", 100_000)),
    "Markdown examples": markdown(("```cpp\nA::B§();\n```\n", 150_000)),
    "design table": operator([TABLE_HEAD, ("| x§ | 输入 | FLOAT16 |\n", 30_000)]),
    "design prose": operator(["# 约束\n", ("必须使用 DataCopy§，不支持 float16。\n", 20_000)]),
    "YAML entries": yaml(("- op: a§\n", 200_000)),
}

# Each query, after the words of its refusal.
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
QUERIES = {
    "budget of work": ENDLESS + "SELECT count(*) FROM n",
    "budget of memory": ENDLESS + "SELECT zeroblob(100000) || i FROM n ORDER BY 1",
    "too big": "SELECT zeroblob(64 * 1024 * 1024 + 1)",
    "512 MiB": ENDLESS + "SELECT printf('%9999d', i) FROM n",
}
