#include <map>

#include <gtest/gtest.h>

#include "harness/workspace.h"
#include "resolve/precise/compile_commands.h"
#include "support/text.h"

namespace assay::testing {
namespace {

class PreciseTier : public ::testing::Test {
 protected:
  PreciseTier() {
    workspace.write("include/shape.h", R"(namespace geo {
struct Shape { virtual int Area() const = 0; };
struct Square : Shape { int Area() const; };
}
)");
    workspace.write("src/square.cc", R"(#include <cstddef>
#include "shape.h"
using namespace geo;
#define GETTER(name) int name() { return SIDE ? 1 : 0; }
GETTER(Side)
int Square::Area() const { return Side(); }
#ifdef OTHER_PLATFORM
void Elsewhere() {}
#endif
)");
    workspace.write("src/broken.cc", "#include \"generated.h\"\nvoid Kept() {}\n");
    workspace.write("compile_commands.json", R"([
{"directory": "src", "file": "square.cc", "command": "c++ -I ../include '-DSIDE=1 + 1' -c square.cc"},
{"directory": ".", "file": "src/broken.cc", "arguments": ["c++", "-c", "src/broken.cc"]}])");
    workspace.commit("Add the shapes");
  }

  CommandResult scan() const {
    return workspace.assay("scan --compile-commands compile_commands.json");
  }

  std::string definitions() const {
    return workspace.query(
        "SELECT line, qualified_name, complexity, is_precise, is_expanded FROM symbols "
        "WHERE complexity IS NOT NULL ORDER BY path, line");
  }

  std::string allowed(const std::string& flags) const {
    workspace.write("flags.json",
                    R"([{"directory": "/d", "file": "a.c", "command": "cc )" + flags + "\"}]");
    return join(
        resolve::precise::read_compile_commands(workspace.tree() + "/flags.json").at(0).arguments,
        " ");
  }

  Workspace workspace;
};

constexpr const char* kDefinitions =
    "2|Kept|1|0|0\n5|Side|2|1|1\n6|geo::Square::Area|1|1|0\n8|Elsewhere|1|0|0\n";

TEST_F(PreciseTier, CorrectsSymbolsAndAddsRelations) {
  ASSERT_EQ(scan().status, 0);
  EXPECT_EQ(definitions(), kDefinitions);
  EXPECT_EQ(
      workspace.query("SELECT path, line, method, overridden, overridden_line FROM overrides"),
      "include/shape.h|3|geo::Square::Area|geo::Shape::Area|2\n");
  EXPECT_EQ(workspace.query("SELECT line, symbol, target, target_path, target_line "
                            "FROM symbol_references WHERE kind = 'function'"),
            "6|geo::Square::Area|Side|src/square.cc|5\n");
}

TEST_F(PreciseTier, AUnitThatDoesNotParseFallsBackToTokens) {
  EXPECT_TRUE(contains(scan().err, "1 of 2 units did not parse"));
  EXPECT_EQ(workspace.query("SELECT path, tier FROM files WHERE tier IS NOT NULL ORDER BY path"),
            "include/shape.h|precise\nsrc/broken.cc|tokens\nsrc/square.cc|precise\n");
  EXPECT_EQ(workspace.query("SELECT reason FROM compilation_units WHERE tier = 'tokens'"),
            "src/broken.cc:1: 'generated.h' file not found\n");
}

TEST_F(PreciseTier, ReadsTheCommitAndNotTheWorkTree) {
  workspace.write("src/square.cc", "\n\n\nvoid Uncommitted() {}\n");
  ASSERT_EQ(workspace.shell("rm include/shape.h").status, 0);
  ASSERT_EQ(scan().status, 0);
  EXPECT_EQ(definitions(), kDefinitions);
}

TEST_F(PreciseTier, AFunctionWithAnAutoParameterKeepsItsExtent) {
  workspace.write("a.cc", "void Visit(auto item) {\n}\n");
  workspace.write("compile_commands.json",
                  R"([{"directory": ".", "file": "a.cc", "command": "c++ -std=c++20 a.cc"}])");
  workspace.commit("Add a visitor");
  ASSERT_EQ(scan().status, 0);
  EXPECT_EQ(workspace.query("SELECT name, end_line FROM symbols WHERE is_precise"), "Visit|2\n");
}

TEST_F(PreciseTier, AnInstanceOfATemplateStandsAtItsFirstDeclaration) {
  workspace.write("a.cc",
                  "template <class T> struct Box { void Put(); };\n"
                  "template <class T> void Box<T>::Put() {}\n"
                  "void Use(Box<int> box) { box.Put(); }\n");
  workspace.write("compile_commands.json",
                  R"([{"directory": ".", "file": "a.cc", "command": "c++ a.cc"}])");
  workspace.commit("Add a box");
  ASSERT_EQ(scan().status, 0);
  EXPECT_EQ(workspace.query("SELECT target_line FROM precise_references WHERE kind = 'method'"),
            "1\n");
}

TEST_F(PreciseTier, AMalformedDatabaseIsAnError) {
  workspace.write("compile_commands.json", R"([{"file": 1}])");
  const CommandResult result = scan();
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(contains(result.err, "compile_commands.json is not a compilation database"));
}

TEST_F(PreciseTier, ABrokenDatabaseNamesItsFault) {
  const std::string good = R"({"directory": ".", "file": "a.c", "command": "cc a.c"})";
  for (const auto& [text, fault] : std::map<std::string, std::string>{
           {"", "it is empty"},
           {good, "it is not a JSON array"},
           {"[" + good + ",\n{", "line 2"},
           {"[" + good + ", 1]", "entry 2 is not an object"},
           {R"([{"file": "a.c", "command": "cc"}])", R"(entry 1 needs a string "directory")"},
           {R"([{"directory": ".", "file": "a.c", "command": " "}])", R"(a string "command")"},
           {R"([{"directory": ".", "file": "a.c", "arguments": [1]}])", R"("arguments")"}}) {
    workspace.write("compile_commands.json", text);
    const CommandResult result = scan();
    EXPECT_EQ(result.status, 2) << text;
    EXPECT_TRUE(contains(result.err, fault)) << result.err;
  }
}

TEST_F(PreciseTier, ReadsAByteOrderMarkAndKeysOfOtherTools) {
  workspace.write("other.json",
                  "\xEF\xBB\xBF[\r\n"
                  R"({"directory": "/d", "file": "\ud83d\ude00.c", "command": "cc", "id": 1}])");
  EXPECT_EQ(resolve::precise::read_compile_commands(workspace.tree() + "/other.json").at(0).file,
            "/d/\xF0\x9F\x98\x80.c");
}

TEST_F(PreciseTier, ReadsCommandsAsBuildsWriteThem) {
  workspace.write("pch.hxx", "#pragma clang system_header\nint Forced();\n");
  workspace.write("flags.rsp", "-DLISTED=1");
  workspace.write("a.c", R"(#include "shape.h"
#ifndef _OPENMP
#error needs OpenMP
#endif
consteval int One() { return LISTED; }
void Loop() {
#pragma omp parallel for
  for (int i = 0; i < One(); ++i) Forced();
}
)");
  workspace.write("b.cc", "#ifdef _OPENMP\n#include <omp.h>\n#endif\nvoid Guarded() {}\n");
  workspace.write("compile_commands.json", R"([
{"directory": ".", "file": "b.cc", "command": "c++ -fopenmp=libomp -c b.cc"},
{"directory": ".", "file": "a.c", "arguments": ["/usr/bin/ccache", "clang++-19", "--std=c++20",
 "-fopenmp", "--include-directory=include", "@flags.rsp", "-Xclang", "-include-pch", "-Xclang",
 "pch.hxx.pch", "-Xclang", "-include", "-Xclang", "pch.hxx", "-c", "a.c"]}])");
  workspace.commit("Add a parallel loop");
  ASSERT_EQ(scan().status, 0);
  EXPECT_EQ(workspace.query("SELECT path, tier FROM compilation_units ORDER BY path"),
            "a.c|precise\nb.cc|precise\n");
  EXPECT_EQ(workspace.query("SELECT target FROM precise_references WHERE line = 8 ORDER BY 1"),
            "Forced\nOne\n");
}

TEST_F(PreciseTier, ReadsLongSpellings) {
  EXPECT_EQ(
      allowed("--std c11 --include-directory inc --define-macro=A=1 --undefine-macro B --std"),
      "-std=c11 -I /d/inc -D A=1 -U B");
}

TEST_F(PreciseTier, DropsFlagsThatLoadOrWriteFiles) {
  EXPECT_EQ(allowed("-Xclang -load -Xclang p.so -fplugin=p.so -fpass-plugin=p.so @more --config c "
                    "-include-pch a.pch -Wp,-MD,a.d -MD -MF a.d -MJ a.json -o a.o -fmodules "
                    "-save-temps -ftime-trace -mllvm -O1 -B bin -x precompiled-header -D @more"),
            "");
}

TEST_F(PreciseTier, KeepsFlagsThatChangeHowTheSourceReads) {
  EXPECT_EQ(allowed("-std=c11 -Iinc -isystem /sys -D A=1 -UB -mavx2 -fno-rtti -include pre.h"),
            "-std=c11 -I /d/inc -isystem /sys -D A=1 -U B -mavx2 -fno-rtti -Xclang -include "
            "-Xclang pre.h");
}

}  // namespace
}  // namespace assay::testing
