// Which changes to an API break, which may, and which change speaks for others.

#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/api_workspace.h"

namespace assay::testing {
namespace {

class ApiVerdicts : public ApiWorkspace {
 protected:
  /// A line for each name that was there: `!` if it breaks, `?` if that is unknown.
  std::string verdicts(const std::string& before, const std::string& after) {
    write("include/a.h", before);
    commit("Start");
    write("include/a.h", after);
    const auto document =
        nlohmann::json::parse(assay("diff HEAD --worktree --no-history --format json").out);
    std::set<std::string> lines;
    for (const auto& change : document["api"]) {
      if (change["change"] == "added" && change["reason"].is_null()) continue;
      const bool is_unknown = change["reason"].dump().ends_with("is unknown\"");
      lines.insert(change["qualified_name"].get<std::string>() + (change["breaking"] ? "!" : "") +
                   (is_unknown ? "?" : ""));
    }
    std::string text;
    for (const std::string& line : lines) text += (text.empty() ? "" : " ") + line;
    return text;
  }
};

TEST_F(ApiVerdicts, OneChangeSpeaksForALostHeader) {
  write("include/old.h", "void a(); void b(); struct C { int d; }; void e(int); void f();\n");
  write("include/gone.h", "void g(); void h();\n");
  commit("Start");
  write("include/new.h", "void a(); void b(); struct C { int d; }; void e();\n");
  std::filesystem::remove(tree() + "/include/old.h");
  std::filesystem::remove(tree() + "/include/gone.h");
  EXPECT_EQ(changes(),
            "C changed!^\nC::d changed!^\na changed!^\nb changed!^\ne changed!\nf removed!\n"
            "g removed!^\ngone.h removed!\nh removed!^\nold.h removed!\n");
  const std::string text = assay("diff --worktree --no-history").out;
  EXPECT_THAT(text, ::testing::HasSubstr("#include <old.h> → #include <new.h>"));
  EXPECT_THAT(text, ::testing::Not(::testing::HasSubstr("void g()")));
}

TEST_F(ApiVerdicts, TrendCountsWhatTheGateNames) {
  write("include/a.h", "struct A { void b(); void c(); };\nvoid d();\n");
  commit("Start");
  write("include/a.h", "struct E { void f(); };\n");
  commit("Replace");
  const auto trend = nlohmann::json::parse(assay("trend HEAD~1 HEAD --format json").out);
  EXPECT_EQ(trend["releases"][1]["measures"]["API breaks"], 2);
  EXPECT_EQ(trend["releases"][1]["measures"]["API additions"], 1);
  EXPECT_THAT(assay("diff HEAD~1 HEAD --fail-on api-break").err,
              ::testing::AllOf(::testing::HasSubstr(" A [removed]"),
                               ::testing::Not(::testing::HasSubstr("A::b"))));
}

TEST_F(ApiVerdicts, ALinkInAPublicFolderStandsForItsTarget) {
  write("src/a.h", "void run();\n");
  write("include/b.h", "void stay();\n");
  std::filesystem::create_symlink("../src/a.h", tree() + "/include/a.h");
  commit("Start");
  write("src/a.h", "void run(int);\n");
  EXPECT_EQ(changes(), "run changed!\n");
}

TEST_F(ApiVerdicts, AGuessedHeaderGoesWithItsFolder) {
  write("include/a.h", "void run();\n");
  write("include/b.h", "void stop();\n");
  write("viewer/include/c.h", "void show();\n");
  write("viewer/include/d.h", "void slide();\n");
  commit("Start");
  write("CMakeLists.txt", "install(FILES include/a.h DESTINATION include)\n");
  std::filesystem::remove(tree() + "/include/b.h");
  std::filesystem::remove(tree() + "/viewer/include/d.h");
  EXPECT_EQ(changes(), "b.h removed!\nstop removed!^\n");
}

TEST_F(ApiVerdicts, ATemplateAmongPublicHeadersIsPublicAndMayHideANamespace) {
  write("CMakeLists.txt", "configure_file(include/lib/a.h.in lib/a.h)\n");
  const std::string start = "@open@\n#include <lib/b.h>\n";
  write("include/lib/a.h.in", start + "void run();\n@close@\n");
  write("include/lib/b.h", "const int kLevel = 1;\n");
  commit("Start");
  write("include/lib/a.h.in", start + "void run(int);\n@close@\n");
  EXPECT_EQ(changes(), "run changed!\n");
  write("include/lib/a.h.in", start + "}\nnamespace lib { void run();\n@close@\n");
  EXPECT_EQ(changes(), "lib::run added\nrun removed\n");
  std::filesystem::remove(tree() + "/include/lib/a.h.in");
  write("include/lib/a.h", "namespace lib { void run(); }\n");
  write("include/lib/b.h", "namespace lib { const int kLevel = 1; }\n");
  EXPECT_EQ(changes(), "");
  const CommandResult result = assay("diff --worktree --no-history");
  EXPECT_THAT(result.out + result.err, ::testing::HasSubstr("not read whole"));
}

TEST_F(ApiVerdicts, OtherSpellingsOfATypeAreNoChange) {
  EXPECT_EQ(verdicts(R"(typedef void (*Drop)(int, const char**);
typedef int (*Tick)(void);
void place(const float at[3]);
typedef std::basic_string<wchar_t> Wide;
Wide::iterator first();
struct Base { enum Style { kFast }; };
struct Child : Base { void read(Style); };
template <class Duration> struct Estimate { Duration point; void set(Duration); };
#ifdef _MSC_VER
typedef __int16 int16_t;
#endif)",
                     R"(typedef void (*Drop)(int count, const char* paths[]);
typedef int (*Tick)();
void place(const float* at);
typedef std::basic_string<wchar_t> Wide;
std::wstring::iterator first();
struct Base { enum Style { kFast }; };
struct Child : Base { void read(Base::Style); };
template <class Type> struct Estimate { Type point; void set(Type); };)"),
            "");
}

TEST_F(ApiVerdicts, CallsThatStillCompileDoNotBreak) {
  const std::string types = "struct Base {}; struct Child : Base {};\n";
  EXPECT_EQ(verdicts(types + R"(void sink(const Base& b); void sink(Base&& b);
void steal(const Base& b);
void up(Child* c); void down(Base* b); Base* make(); Child* find();
void hint(int target, int hint); void swap(int a, int b);
void split(int a, int b = 0); void strict(int a, int b = 0);)",
                     types + R"(void sink(Base b);
void steal(Base&& b);
void up(const Base* c); void down(Child* b); Child* make(); Base* find();
void hint(int hint, int value); void swap(int b, int a);
void split(int a); void split(int a, int b); void strict(int a, int b);)"),
            "down! find! hint make sink split steal! strict! swap! up");
}

TEST_F(ApiVerdicts, WhatDependsOnAPlatformOrAnotherLibraryIsUnknown) {
  const std::string types = R"(struct File {};
struct Files { Files(const File&); };
struct Sealed { explicit Sealed(File); };
)";
  EXPECT_EQ(verdicts(types + R"(unsigned long size(); long tell(); int count();
void open(std::string&& path); void add(const File& f); void seal(const File& f);
auto later() { return 1; }
struct Message { char bytes[48]; };
#ifdef OLD
typedef old::text string;
#else
using std::string;
#endif)",
                     types + R"(size_t size(); off_t tell(); size_t count();
void open(fs::path&& path); void add(const Files& f); void seal(const Sealed& f);
inline int later() { return 1; }
struct Message { char bytes[64]; };
using std::string;)"),
            "Message::bytes? add? count! later? open? seal! size? string? tell?");
}

TEST_F(ApiVerdicts, AnInterfaceWithAFactoryMayHaveNoOtherImplementer) {
  EXPECT_EQ(
      verdicts(
          R"(struct App { static App& get(); virtual void run() = 0; virtual void set(int) = 0; };
struct Sink { virtual void put() = 0; };)",
          R"(struct App { static App& get(); virtual void run(int a = 0) = 0; virtual void set() = 0;
  virtual void stop() = 0; };
struct Sink { virtual void put(int a = 0) = 0; virtual void flush() = 0; };)"),
      "App::run? App::set! App::stop? Sink::flush! Sink::put!");
}

TEST_F(ApiVerdicts, ARemovedMemberMayLiveOnElsewhere) {
  EXPECT_EQ(verdicts(R"(struct A { bool operator==(const A&) const; bool operator!=(const A&) const;
  A operator+(int) const; A operator-(int) const; };
struct Error : std::exception { const char* what() const override; int code(); };
struct Shared { void Reset(); };
struct Root { virtual ~Root(); };)",
                     R"(struct A { friend A operator-(const A&, int); };
bool operator==(const A&, const A&);
struct Error : std::exception {};
struct Shared : std::enable_shared_from_this<Shared> {};
struct Root {};)"),
            "A::operator!=? A::operator+! A::operator-? A::operator== Error::code! Error::what? "
            "Root::~Root! Shared::Reset!");
}

TEST_F(ApiVerdicts, MacrosBreakOnlyWhereTheirUsesMust) {
  EXPECT_EQ(verdicts(R"(#define CHECK assert
#define SIZE 4
#define LOG(a, b) log(a, b)
#define ONE(a) a
#ifdef _WIN32
#define NOMINMAX
#define LIMIT 4
#endif
int twice(int a);)",
                     R"(#define CHECK(a) check(a)
#define SIZE(a) 4
#define LOG(...) log(__VA_ARGS__)
#define ONE(a, b) a
#define twice(a) (2 * (a))
)"),
            "CHECK? LIMIT! LOG NOMINMAX? ONE! SIZE! twice?");
}

TEST_F(ApiVerdicts, AnUnscopedEnumeratorServesAsAConstant) {
  EXPECT_EQ(verdicts(R"(#define BAD_NAME 8
#define LOST 9
enum { kFirst };
enum Mode { kRead, kWrite };
enum Color { kRed };)",
                     R"(typedef enum { BAD_NAME = 8 } status_t;
enum class Error { LOST };
enum Order { kFirst };
enum Mode { kRead };
const int kWrite = 1;
enum class Color { kRed };)"),
            "BAD_NAME Color! LOST! Mode::kWrite kFirst");
}

TEST_F(ApiVerdicts, TemporariesBindToConstAndUnderscoresWarnUsersOff) {
  EXPECT_EQ(verdicts(R"(struct Row { int size() const; void add(); void _parse(); };
struct _List { int size; int rank; };
struct __Task { int id; void run(); };)",
                     R"(struct Row { int size() const&; void add() &; void _parse(int); };
struct _List { int size; };)"),
            "Row::_parse? Row::add! Row::size _List::rank! __Task::id? __Task::run? __Task?");
}

TEST_F(ApiVerdicts, AnUnrelatedOverloadIsNoSuccessor) {
  const std::string rest = "struct A {}; struct B {}; void set(int n); void set(char* s);\n";
  write("include/a.h", rest + "void set(A digest);\n");
  commit("Start");
  write("include/a.h", rest + "void set(B proxy);\n");
  EXPECT_EQ(changes(), "set added\nset removed!\n");
}

}  // namespace
}  // namespace assay::testing
