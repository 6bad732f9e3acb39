// What `diff` sees of an API through macros, templates of headers, aliases and bindings.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/api_workspace.h"

namespace assay::testing {
namespace {

using HiddenApi = ApiWorkspace;

TEST_F(HiddenApi, MacrosDeclareMembersAndChangeTheAccess) {
  write("include/macros.h",
        R"(#define FIELD(T, name) public: T get_##name() const; private: T name##_;
#define COLORS(X) X(Red) X(Green)
#define LISTED(name) k##name,
#define USE(name) static int use_##name = touch();
)");
  write("include/a.h", R"(#include "macros.h"
struct Row {
  FIELD(int, size)
  FIELD(int, rank)
  FIELD(int,
        spelled)
  void hidden();
};
enum Color { COLORS(LISTED) };
USE(rows)
)");
  commit("Start");
  write("include/a.h", R"(#include "macros.h"
struct Row {
  int get_spelled() const;
  FIELD(Row*, size)
};
enum Color { LISTED(Red) };
)");
  EXPECT_EQ(changes(), "Color::kGreen removed!\nRow::get_rank removed!\nRow::get_size changed!\n");
  EXPECT_THAT(assay("diff --worktree --no-history").out, ::testing::HasSubstr("include/a.h:4"));
}

TEST_F(HiddenApi, AChangedMacroChangesTheHeadersThatUseIt) {
  write("include/macros.h", "#define SIZED(T) T size(int axis);\n");
  write("include/a.h", "#include \"macros.h\"\nstruct Row { SIZED(int) };\n");
  commit("Start");
  write("include/macros.h", "#define SIZED(T) T size();\n");
  EXPECT_EQ(changes(), "Row::size changed!\n");
  write("include/macros.h", "#include <other/macros.h>\n");
  EXPECT_EQ(changes(), "SIZED removed!\n");
}

TEST_F(HiddenApi, AMacroMayNameTheNamespace) {
  write("include/a.h", R"(#define LIB_NAMESPACE lib
#define LIB_BEGIN namespace LIB_NAMESPACE {
#define LIB_END }
#define VERSIONED lib_v1
LIB_BEGIN
int kept();
int gone();
LIB_END
namespace LIB_NAMESPACE { int direct(); }
namespace VERSIONED { int numbered(); }
)");
  commit("Start");
  write("include/a.h", R"(#define LIB_NAMESPACE lib
#define LIB_BEGIN namespace LIB_NAMESPACE {
#define LIB_END }
#define VERSIONED lib_v2
namespace lib { int kept(); int direct(); }
namespace VERSIONED { int numbered(); }
)");
  EXPECT_EQ(changes(), "lib::gone removed!\n");
}

TEST_F(HiddenApi, ScopesAndQualifiersMayComeFromMacros) {
  write("include/a.h", R"(namespace lib { inline namespace v1 {
struct Error { virtual int code() const noexcept; virtual int kind() throw(); };
int run(Error);
} })");
  commit("Start");
  write("include/a.h", R"(#define _BEGIN _Pragma("x") namespace lib { inline namespace v2 {
#define _END } }
#define _RESULT(T) extern T
#if HAS_NOEXCEPT
#define _NOEXCEPT noexcept
#else
#define _NOEXCEPT
#endif
_BEGIN
struct Error { virtual int code() const _NOEXCEPT; virtual int kind() noexcept; };
_RESULT(int) run(Error);
_END
)");
  EXPECT_EQ(changes(), "");
}

TEST_F(HiddenApi, AMacroPastTheLimitsStaysAsWritten) {
  std::string macros = "#define _M0(x) int x(); int x(int);\n";
  for (int level = 1; level < 40; ++level) {
    const std::string inner = " _M" + std::to_string(level - 1) + "(x)";
    macros.append("#define _M" + std::to_string(level) + "(x)").append(inner).append(inner) += '\n';
  }
  write("include/a.h", macros + "_M39(huge);\nint gone();\n");
  commit("Start");
  write("include/a.h", macros + "_M39(huge);\n");
  EXPECT_EQ(changes(), "gone removed!\n");
}

TEST_F(HiddenApi, TheTemplateOfAHeaderStandsForIt) {
  write("CMakeLists.txt", "configure_file(include/types.h.in include/types.h)\n");
  write("include/types.h.in",
        "#cmakedefine LIB_FAST\nusing Count = unsigned;\nint @PREFIX@_old();\n");
  write("include/a.h", "#include \"types.h\"\nvoid fill(Count* count);\n");
  commit("Start");
  write("include/types.h.in", "#cmakedefine LIB_FAST\nusing Count = unsigned;\n");
  write("include/a.h", "#include \"types.h\"\nvoid fill(uint32_t* count);\n");
  EXPECT_EQ(changes(), "PREFIX_old removed!\n");
}

TEST_F(HiddenApi, TypesCompareByWhatTheirAliasesMean) {
  const std::string users = "void seek(Offset to);\ndetail::Size size();\n";
  write("include/a.h", R"(using Offset = int;
namespace detail { using Size = int; }
void name(std::string* out);
void list(std::vector<int>& out);
void pool(std::vector<int>& out);
)" + users);
  commit("Start");
  write("include/a.h", R"(#ifdef NARROW
using Offset = int;
#else
using Offset = long;
#endif
#define _SECURE 0
namespace detail {
using Size = long;
template <class T> struct Pool;
template <class T> using Allocator = typename std::conditional<_SECURE, Pool<T>, std::allocator<T>>::type;
template <class T> using List = std::vector<T, Allocator<T>>;
}
void name(std::basic_string<char, std::char_traits<char>, detail::Allocator<char>>* out);
void list(detail::List<int>& out);
void pool(std::vector<int, detail::Pool<int>>& out);
)" + users);
  EXPECT_EQ(changes(), "Offset changed!\npool changed!\nseek changed^\nsize changed\n");
}

TEST_F(HiddenApi, AFunctionThatBecomesInlineIsChangedAndBreaksNoSource) {
  write("include/a.h",
        "int here();\nstruct A { A(); int below(); int kept(); };\n"
        "inline int A::kept() { return 1; }\n");
  commit("Start");
  write("include/a.h",
        "inline int here() { return 1; }\n"
        "struct A { A() = default; int below(); int kept() { return 1; } };\n"
        "constexpr int A::below() { return 1; }\n");
  EXPECT_EQ(changes(), "A::A changed\nA::below changed\nhere changed\n");
}

TEST_F(HiddenApi, SpellingsAndWideningsBreakNothing) {
  const std::string kernel = "void copy(const device T* from, device T* to);\n";
  write("include/a.h", kernel + R"(int operator"" _n(const char*);
struct Shape { const int rank; int size; };
void open(const std::string& path, int mode);
void fill(std::string& out);
void wait(time_point<clock> until);)");
  commit("Start");
  write("include/a.h", kernel + R"(int operator""_n(const char*);
struct Shape { int rank; const int size; };
void open(std::string_view path, const std::optional<int>& mode);
void fill(std::string_view out);
template <class D> void wait(time_point<clock, D> until);)");
  EXPECT_EQ(
      changes(),
      "Shape::rank changed\nShape::size changed!\nfill changed!\nopen changed\nwait changed\n");
}

TEST_F(HiddenApi, AnnotationsAndTraitsHideNoTypeAndProveNoBreak) {
  write("include/a.h", R"(void checked(int* a);
void marked(const int* a, int& b);
void same(int a);
void other(int a);
template <class T> T computed(T a);)");
  commit("Start");
  write("include/a.h", R"(#define _IN
namespace detail {
template <class T, class = void> using Nonnull = T;
template <class T> struct Identity { using type = T; };
}
void checked(detail::Nonnull<int*> a);
void marked(_IN const int* lib_nonnull a, [[maybe_unused]] int& LIFETIME_BOUND b);
void same(typename detail::Identity<int>::type a);
void other(typename detail::Identity<char*>::type a);
template <class T> std::enable_if_t<is_small<T>, T> computed(T a);)");
  EXPECT_EQ(changes(), "computed changed\nother changed!\n");
}

TEST_F(HiddenApi, AUsingDeclarationKeepsAName) {
  write("include/a.h", R"(namespace n {
int rotate(int a);
int moved(int a);
int narrowed(int a);
struct Key { int size(); };
struct View { int size(); };
struct Base { Base(int); };
struct Derived : Base { Derived(int); };
struct A { struct P {}; friend bool operator==(P, P) { return true; } };
struct B { struct P {}; friend bool operator==(P, P) noexcept { return true; } };
bool operator==(Key, Key);
})");
  commit("Start");
  write("include/a.h", R"(namespace n {
namespace detail { int moved(int a); int narrowed(); struct Key { int size(); }; }
using std::rotate;
using detail::moved;
using detail::narrowed;
using detail::Key;
using View = std::string_view;
struct Base { Base(int); };
struct Derived : Base { using Base::Base; };
struct A { struct P {}; friend bool operator==(P, P) { return true; } };
struct B { struct P {}; friend bool operator==(P, P) noexcept { return true; } };
})");
  EXPECT_EQ(changes(), R"(n::Derived::Derived changed
n::Key changed
n::Key::size changed^
n::View changed
n::View::size changed^
n::moved changed
n::narrowed removed!
n::operator== removed!
n::rotate changed
)");
}

TEST_F(HiddenApi, AClassThatBecomesATemplateBehindAnAliasKeepsItsMembers) {
  write("include/a.h", R"(struct Builder {
  struct Place { int id; };
  unsigned end();
  void swap(Builder& other);
  void start(int size);
};
void fill(Builder& builder);
struct Bare { int size(); };)");
  commit("Start");
  write("include/a.h", R"(template <bool kWide> struct Base {
  struct Place { int id; };
  template <class Size = unsigned> Size end();
  void swap(Base& other);
  void start(int size, int step);
};
using Builder = Base<false>;
void fill(Builder& builder);
template <class T> struct Bare { int size(); };)");
  EXPECT_EQ(changes(), R"(Bare changed!
Bare::size changed^
Base added
Builder changed
Builder::Place changed^
Builder::Place::id changed^
Builder::end changed
Builder::start changed!
Builder::swap changed
fill changed^
)");
}

TEST_F(HiddenApi, AliasesMeanWhatABuildWithNoOptionsIncludes) {
  const std::string rest = "#else\n#include \"unix.h\"\n#endif\nuint64_t now(Lock* lock);\n";
  write("include/a.h", "#ifdef OLD\n#include \"detail/old.h\"\n" + rest);
  write("include/detail/old.h", "typedef long uint64_t;\ntypedef long Lock;\n");
  write("include/unix.h", "typedef int Lock;\n");
  commit("Start");
  write("include/a.h", "#ifdef OLD\n" + rest);
  EXPECT_EQ(changes(), "");
  write("include/b.h", "#if UNIX\nusing Id = int;\n#else\nusing Id = long;\n#endif\nId id();\n");
  commit("Add");
  write("include/b.h", "#if WIN\nusing Id = long;\n#else\nusing Id = int;\n#endif\nId id();\n");
  EXPECT_EQ(changes(), "");
}

TEST_F(HiddenApi, PythonCallsBreakByKeywordsPositionsAndDefaults) {
  write("src/bind.cc", R"(int Named(int a);
struct Gone { int size(); };
PYBIND11_MODULE(native, m) {
  auto sub = m.def_submodule("sub");
  m.def("renamed", [](int a) {}, py::arg("a"));
  m.def("unseen", [](int a, const std::string& b) {});
  m.def("appended", [](int a) {}, "a"_a);
  m.def("inserted", [](int a, int c) {}, "a"_a, "c"_a = 0);
  m.def("required", [](int a) {}, nb::arg("a") = 1);
  m.def("keyword", [](int a) {}, "a"_a);
  m.def("options", [](int a) {}, py::kw_only(), "a"_a = 1);
  m.def("widened", [](int a) {});
  m.def("narrowed", [](double a) {});
  m.def("named", &Named);
  m.def("moved", [] {});
  m.def("twice", [] {});
  sub.def("twice", [] {});
  py::class_<Kept>(m, "Kept").def("first", [](Kept&) {}).def("last", [](Kept&) {});
  py::class_<Gone>(m, "Gone").def("size", &Gone::size);
})");
  commit("Start");
  write("src/bind.cc", R"(int Named(int a, int b = 0);
PYBIND11_MODULE(native, m) {
  auto sub = m.def_submodule("sub");
  m.def("renamed", [](int a) {}, py::arg("b"));
  m.def("unseen", [](int64_t x, std::string_view y) {}, "x"_a, "y"_a);
  m.def("appended", [](int a, int b) {}, "a"_a, "b"_a = 2);
  m.def("inserted", [](int a, int b, int c) {}, "a"_a, "b"_a = 0, "c"_a = 0);
  m.def("required", [](int a) {}, nb::arg("a"));
  m.def("keyword", [](int a) {}, py::kw_only(), "a"_a);
  m.def("options", [](int b, int a) {}, py::kw_only(), "b"_a = 0, "a"_a = 1);
  m.def("widened", [](double a) {});
  m.def("narrowed", [](int a) {});
  m.def("named", &Named);
  py::class_<Kept>(m, "Kept").def("first", [](Kept&) {})
      MORE(x).def("last", [](Kept&) {});
  sub.def("moved", [] {});
  sub.def("twice", [] {});
})");
  EXPECT_EQ(changes(true), R"(Gone removed!
Gone.size removed!^
appended it has a new parameter with a default
inserted parameter c moved from position 2 to 3!
keyword parameter a is now keyword-only!
moved it is now native.sub.moved!
named it has a new parameter with no default!
narrowed parameter 1 has another type!
options it has a new parameter with a default
renamed parameter a is renamed!
required parameter a lost its default!
twice removed!
widened parameter 1 has another type
)");
}

}  // namespace
}  // namespace assay::testing
