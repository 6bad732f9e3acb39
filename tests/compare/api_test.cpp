// The API section of `diff`, its gate, and `impact`.

#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "harness/workspace.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Api : public ::testing::Test, public Workspace {
 protected:
  /// A line for each change: its name, its kind, and `!` if it breaks.
  std::string changes() const {
    const CommandResult result = assay("diff HEAD --worktree --no-history --format json");
    const auto document = nlohmann::json::parse(result.out);
    std::set<std::string> lines;
    for (const auto& change : document["api"]) {
      lines.insert(change["qualified_name"].get<std::string>() + ' ' +
                   change["change"].get<std::string>() + (change["breaking"] ? "!" : "") +
                   (change["was_deprecated"] ? " deprecated" : ""));
    }
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    return text;
  }
};

TEST_F(Api, TellsBreaksFromCompatibleChanges) {
  write("include/a.h", R"(namespace n {
struct Key {};
using Id = long;
void appended(int a);
void inserted(int a, int c = 0);
void renamed(int a);
void respelled(const int a, n::Key const& k, Id id, void (*f)(int x));
void retyped(int a);
void undefaulted(int a = 1);
void overloaded(int a);
[[deprecated]] void warned();
void dropped();
void aging();
void moved();
void lost();
void widened(unsigned char a);
void generic(short* a);
template <class T> void allocated(std::vector<T> a);
struct Base {};
struct Shape : Base {
  ~Shape();
  virtual void draw(int a);
  int size() const;
  void lifted();
  void closed();
};
struct Old { void run(); };
})");
  commit("Start");
  write("include/b.h", "namespace n { void moved(); }\n");
  write("include/c.h", "namespace n { void lost(); }\n");
  write("include/a.h", R"(#include "b.h"
namespace n {
struct Key {};
using Id = long;
void appended(int a, int b = 0);
void inserted(int a, int b = 0, int c = 0);
void renamed(int count);
void respelled(int a, const Key &k, long int id, void (*f)(int));
void retyped(Key a);
void undefaulted(int a);
void overloaded(Key a);
void overloaded(int a);
[[deprecated]] void aging();
void widened(uint8_t a);
template <class T> void generic(T* a);
template <class T, class A> void allocated(std::vector<T, A> a);
struct Base { void lifted(); };
struct Shape : Base {
  virtual void draw(int a, int b = 0);
  virtual void fill() = 0;
  int size();
 private:
  void closed();
};
struct New { void run(); };
using Old = New;
})");
  EXPECT_EQ(changes(), R"(n::New added
n::Old changed
n::Old::run changed
n::Shape::closed removed!
n::Shape::draw changed!
n::Shape::fill added!
n::Shape::lifted changed
n::Shape::size changed!
n::Shape::~Shape removed
n::aging deprecated
n::allocated changed
n::appended changed
n::dropped removed!
n::generic changed
n::inserted changed!
n::lost changed!
n::moved changed
n::overloaded added
n::renamed changed
n::retyped changed!
n::undefaulted changed!
n::warned removed! deprecated
)");
}

TEST_F(Api, AMacroThatNamesTheSameTypeIsNoChange) {
  write("include/a.h", "std::string name(const std::string& key);\nint size();\n");
  commit("Start");
  write("include/a.h", R"(#if SECURE
#define LIB_STRING secure::string
#else
#define LIB_STRING std::string
#endif
#define LIB_SIZE unsigned long
LIB_STRING LIB_API name(const LIB_STRING& key);
LIB_SIZE size();
)");
  EXPECT_EQ(changes(), "LIB_SIZE added\nLIB_STRING added\nsize changed!\n");
}

TEST_F(Api, SeesExplicitAndTheParametersOfClassTemplates) {
  write("include/a.h", R"(struct Id { Id(int); explicit Id(char*); operator bool() const; };
template <class T> struct More {};
template <class T> struct Optional {};
template <class T, class U = int> struct Fewer {};
template <class T, class U = int> struct Forward {};
template <class T, class U> struct Pack {};
struct Key { explicit Key(int); };
)");
  commit("Start");
  write("include/a.h",
        R"(struct Id { explicit Id(int); explicit Id(char*); explicit operator bool() const; };
template <class T, class U> struct More {};
template <class T, class U = std::map<T, int>, bool = (1 > 0)> struct Optional {};
template <class T> struct Fewer {};
template <class T, class U = int> struct Forward;
template <class T, class U> struct Forward {};
template <class... T> struct Pack {};
struct Key { Key(int); };
)");
  EXPECT_EQ(changes(),
            "Fewer changed!\nId::Id changed!\nId::operator bool changed!\nKey::Key changed\n"
            "More changed!\nOptional changed\nPack changed\n");
  EXPECT_THAT(assay("diff --worktree --no-history").out, HasSubstr("Id(int) → explicit Id(int):"));
}

TEST_F(Api, ImpactCallsNothingRemovedThatItCouldNotRead) {
  write("src/a.cc", "int low() { return 1; }\n");
  commit("Start");
  write("src/a.cc", std::string("\xff\xfei\0n\0t\0", 8));
  const auto impact = nlohmann::json::parse(assay("impact --worktree --format json").out);
  EXPECT_EQ(impact["symbols"][0]["change"], "changed");
  EXPECT_THAT(assay("impact --worktree --format ctest").err, HasSubstr("src/a.cc was not read"));
}

TEST_F(Api, GatesAndCountsBreaks) {
  write("include/a.h", "int run(int a);\nint stop();\n");
  commit("Start");
  write("include/a.h", "int run(int a, int b = 0);\nint stop();\n");
  commit("Extend");
  write("include/a.h", "int run(int a, int b = 0);\n");
  commit("Drop");
  EXPECT_EQ(assay("diff HEAD~2 HEAD~1 --fail-on api-break").status, 0);
  for (const std::string format : {"text", "markdown", "sarif", "html"}) {
    const CommandResult result =
        assay("diff HEAD~1 HEAD --fail-on new:error --fail-on api-break --format " + format);
    EXPECT_EQ(result.status, 1) << format;
    EXPECT_THAT(result.out, HasSubstr("int stop")) << format;
    EXPECT_THAT(result.err, HasSubstr("API break at include/a.h:2 stop [removed]"));
  }
  const auto trend = nlohmann::json::parse(assay("trend HEAD~2 HEAD~1 HEAD --format json").out);
  EXPECT_TRUE(trend["releases"][0]["measures"]["API breaks"].is_null());
  EXPECT_EQ(trend["releases"][1]["measures"]["API breaks"], 0);
  EXPECT_EQ(trend["releases"][2]["measures"]["API breaks"], 1);
}

TEST_F(Api, AnUnknownApiPassesNoGate) {
  write("src/a.h", "int run();\n");
  commit("Start");
  const CommandResult result = assay("diff HEAD HEAD --fail-on api-break");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("api.headers"));
}

TEST_F(Api, ImpactListsCallersOwnersAndTheNearestTests) {
  write("CODEOWNERS", "/src/ @core\n");
  write("CMakeLists.txt",
        "add_executable(near test/near_test.cc)\nadd_test(NAME near.all COMMAND near)\n");
  write("include/a.h", "int low();\nint high();\nint other();\nint top();\n");
  write("src/a.cc", "#include \"a.h\"\nint low() { return 1; }\nint other() { return 1; }\n");
  write("src/b.cc", "#include \"a.h\"\nint high() { return low(); }\n");
  write("test/near_test.cc",
        "#include \"a.h\"\nTEST(Near, Low) { EXPECT_EQ(low(), 1); }\n"
        "TEST(Near, Other) { EXPECT_EQ(other(), 1); }\n");
  write("test/far_test.cc", "#include \"a.h\"\nTEST(Far, High) { EXPECT_EQ(high(), 1); }\n");
  write("src/c.cc", "#include \"a.h\"\nint top() { return high(); }\n");
  write("test/last_test.cc", "#include \"a.h\"\nTEST(Last, Top) { EXPECT_EQ(top(), 1); }\n");
  write("test/test_tool.py", "def test_one():\n    assert 1\ndef test_two():\n    assert 2\n");
  commit("Start");
  EXPECT_EQ(assay("impact --worktree --format ctest").out, "^$\n");
  write("src/a.cc",
        "#include \"a.h\"\nint low() { return 2; }\n// A note.\nint other() { return 1; }\n");
  write("test/test_tool.py", "def test_one():\n    assert 1\ndef test_two():\n    assert 3\n");
  const auto impact = nlohmann::json::parse(assay("impact --worktree --format json").out);
  EXPECT_EQ(impact["symbols"].size(), 2) << impact["symbols"];
  EXPECT_EQ(impact["symbols"][0]["qualified_name"], "low");
  EXPECT_EQ(impact["callers"][0]["caller"], "high");
  EXPECT_EQ(impact["owners"][0]["name"], "@core");
  EXPECT_EQ(impact["owners"][1]["name"], "ann");
  EXPECT_EQ(impact["tests"][1]["cases"].dump(), R"(["Near.Low"])");
  EXPECT_EQ(impact["farther_test_files"], 1);
  EXPECT_EQ(assay("impact --worktree --format files --all-tests").out,
            "test/test_tool.py\ntest/near_test.cc\ntest/far_test.cc\ntest/last_test.cc\n");
  EXPECT_EQ(assay("impact --worktree --format ctest").out,
            "test_tool|^near\\.all$|far_test|Far[./0-9]+High\n");
  EXPECT_EQ(assay("impact --worktree --format pytest").out, "test/test_tool.py::test_two\n");
}

TEST_F(Api, ImpactListsATestThatChangesWithTheFile) {
  for (const std::string value : {"1", "2"}) {
    write("src/a.cc", "int low() { return " + value + "; }\n");
    write("test/whole_test.cc", "TEST(Whole, Runs) { EXPECT_EQ(spawn(), " + value + "); }\n");
    commit("Return " + value);
  }
  write("src/a.cc", "int low() { return 3; }\n");
  EXPECT_THAT(assay("impact --worktree").out,
              HasSubstr("test/whole_test.cc: changed with src/a.cc in 2 commits"));
  EXPECT_THAT(assay("impact --worktree --lang zh").out,
              HasSubstr("1 个测试    test/whole_test.cc: 在 2 个提交中与 src/a.cc 一同改动"));
}

TEST_F(Api, ImpactListsTestsByARareWordOfTheirNameAndByTheirIncludes) {
  for (const std::string name : {"rtmp", "pack", "http", "redis", "server"})
    write("test/lib_" + name + "_test.cc", "TEST(Lib, Runs) { EXPECT_EQ(spawn(), 1); }\n");
  write("test/other_test.cc",
        "#include \"pack/parser.h\"\nTEST(Other, Runs) { EXPECT_TRUE(x); }\n");
  write("src/pack/parser.h", "int parse();\n");
  commit("Start");
  write("src/lib/rtmp_protocol.cc", "int serve() { return 1; }\n");
  EXPECT_EQ(assay("impact --worktree --format files").out, "test/lib_rtmp_test.cc\n");
  commit("Serve");
  write("src/pack/parser.cc", "int parse() { return 1; }\n");
  EXPECT_EQ(assay("impact --worktree --format files").out,
            "test/lib_pack_test.cc\ntest/other_test.cc\n");
  write("test/lib_pack_test.cc",
        "#include \"pack/parser.h\"\nTEST(Pack, Parses) { EXPECT_EQ(parse(), 1); }\n"
        "TEST(Pack, Other) { EXPECT_EQ(spawn(), 1); }\n");
  commit("Parse");
  write("src/pack/parser.cc", "int parse() { return 2; }\n");
  const auto impact = nlohmann::json::parse(assay("impact --worktree --format json").out);
  EXPECT_EQ(impact["tests"][0]["cases"].dump(), R"(["Pack.Parses"])");
}

}  // namespace
}  // namespace assay::testing
