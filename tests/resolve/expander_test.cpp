#include "resolve/macros/expander.h"

#include <cstdio>
#include <fstream>
#include <map>
#include <memory>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "assay/error.h"
#include "extract/cpp/parser.h"
#include "extract/extractors.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Texts = std::vector<std::string>;

extract::TokenizedFile lex(std::string_view source) {
  return std::move(extract::tokenize(std::span(&source, 1)).front());
}

/// The macros of one source, read as a scan reads them.
class Source {
 public:
  explicit Source(std::string_view text) {
    const extract::TokenizedFile file = lex(text);
    facts_ = extract::extract_macro_facts(file, extract::parse_structure(file));
    for (const MacroDefinition& definition : facts_.definitions) {
      macros_[definition.name] = {&definition, unpack_tokens(definition.body)};
    }
  }

  Texts expand(std::string_view name) const {
    Expander expander([&](std::string_view word) {
      const auto found = macros_.find(word);
      return Meaning{found == macros_.end() ? nullptr : &found->second};
    });
    Texts texts;
    for (const MacroToken& token : expander.expand(MacroTokens{{name}})) {
      texts.emplace_back(token.text);
    }
    return texts;
  }

 private:
  MacroFacts facts_;
  std::map<std::string_view, Macro> macros_;
};

/// Random macros that call each other and themselves, and `USE<number>`, which calls them.
class CaseWriter {
 public:
  CaseWriter(std::mt19937& random, size_t number) : random_(random), number_(number) {
    for (size_t i = 0; i < kMacros; ++i) shapes_.push_back({pick(5) > 0, pick(3), pick(3) == 0});
  }

  std::string write() {
    std::string text;
    for (size_t i = 0; i < kMacros; ++i) {
      const Shape& shape = shapes_[i];
      Texts head;
      for (size_t p = 0; shape.is_function && p < shape.parameters; ++p) {
        head.push_back(fmt::format("p{}", p));
      }
      parameters_ = head;
      is_variadic_ = shape.is_function && shape.is_variadic;
      if (is_variadic_) head.emplace_back("...");
      if (is_variadic_) parameters_.emplace_back("__VA_ARGS__");
      text += fmt::format("#define {}{} {}\n", name(i),
                          shape.is_function ? "(" + join(head, ", ") + ")" : "", sequence(0, true));
    }
    parameters_.clear();
    is_variadic_ = false;
    return text + fmt::format("#define USE{} {} {}\n", number_, call(0), call(0));
  }

 private:
  static constexpr size_t kMacros = 5;
  struct Shape {
    bool is_function;
    size_t parameters;
    bool is_variadic;
  };

  size_t pick(size_t count) { return random_() % count; }
  std::string name(size_t index) const { return fmt::format("M{}_{}", number_, index); }

  /// A word, or a half of a macro's name that pasting may complete.
  std::string word() {
    if (!parameters_.empty() && pick(3) > 0) return parameters_[pick(parameters_.size())];
    return Texts{"a", "b", fmt::format("M{}_", number_), "1", "2"}[pick(5)];
  }

  std::string call(int depth) {
    const size_t index = pick(kMacros);
    const Shape& shape = shapes_[index];
    if (!shape.is_function) return name(index);
    Texts arguments(shape.parameters + (shape.is_variadic ? pick(3) : 0));
    for (std::string& argument : arguments) argument = sequence(depth + 1, false);
    return name(index) + "(" + join(arguments, ", ") + ")";
  }

  std::string piece(int depth, bool allows_option) {
    const size_t choice = pick(depth > 1 ? 6 : 12);
    if (choice == 0) return name(pick(kMacros));
    if (choice == 1) return word() + " ## " + word();
    if (choice == 2 && !parameters_.empty()) return "#" + parameters_[pick(parameters_.size())];
    if (choice == 3) return Texts{"+", R"("s\n")", "'\"'"}[pick(3)];
    if (choice == 6) return "(" + sequence(depth + 1, false) + ")";
    if (choice == 7 && is_variadic_ && allows_option) {
      return "__VA_OPT__(" + sequence(depth + 1, false) + ")";
    }
    if (choice == 8 && is_variadic_) return "[(a, ## __VA_ARGS__)]";
    return choice > 8 ? call(depth) : word();
  }

  std::string sequence(int depth, bool is_body) {
    Texts pieces(pick(is_body ? 5 : 3));
    for (std::string& text : pieces) text = piece(depth, is_body);
    return join(pieces, " ");
  }

  std::mt19937& random_;
  size_t number_;
  std::vector<Shape> shapes_;
  Texts parameters_;
  bool is_variadic_ = false;
};

/// The compiler reports pastes that give no token and goes on, so its exit status is not checked.
std::string preprocess(const std::string& source) {
  const std::string path = fmt::format("{}expander-{}.cpp", ::testing::TempDir(), getpid());
  std::ofstream(path) << source;
  const std::string command = fmt::format("c++ -std=gnu++20 -E -P -w '{}' 2>/dev/null", path);
  const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  std::string output;
  for (int c = 0; (c = std::fgetc(pipe.get())) != EOF;) output += static_cast<char>(c);
  std::remove(path.c_str());
  return output;
}

/// Compilers differ in the spaces that an empty argument leaves in a string.
Texts without_spaces(Texts texts) {
  for (std::string& text : texts) std::erase(text, ' ');
  return texts;
}

TEST(Expander, AgreesWithThePreprocessorOnRandomMacros) {
  constexpr size_t kCases = 1500;
  std::mt19937 random(20240607);
  Texts cases;
  for (size_t i = 0; i < kCases; ++i) cases.push_back(CaseWriter(random, i).write());
  std::string text = join(cases, "");
  const Source source(text);

  std::vector<std::pair<size_t, Texts>> ours;
  for (size_t i = 0; i < kCases; ++i) {
    try {
      ours.emplace_back(i, source.expand(fmt::format("USE{}", i)));
      text += fmt::format("USE{} ;\n", i);
    } catch (const Error& error) {
      // A random list of arguments may not fit the macro that it ends up behind.
      EXPECT_THAT(error.what(), HasSubstr("arguments, not")) << cases[i];
    }
  }
  ASSERT_GT(ours.size(), kCases * 3 / 4);

  const std::string output = preprocess(text);
  std::vector<Texts> theirs(1);
  const extract::TokenizedFile lexed = lex(output);
  for (const extract::Token& token : lexed.code) {
    if (token.is(";")) {
      theirs.emplace_back();
    } else {
      theirs.back().emplace_back(token.text);
    }
  }
  ASSERT_EQ(theirs.size(), ours.size() + 1);
  for (size_t i = 0; i < ours.size(); ++i) {
    ASSERT_EQ(without_spaces(ours[i].second), without_spaces(theirs[i])) << cases[ours[i].first];
  }
}

TEST(Expander, QuotesWithTheSpacingOfTheSource) {
  const Source source("#define QUOTE(x) #x\n#define USE QUOTE(  a::b  <  \"c\\n\"> )\n");
  EXPECT_EQ(source.expand("USE"), Texts{R"("a::b < \"c\\n\">")"});
}

TEST(Expander, TakesANamedRest) {
  const Source source("#define CALL(f, rest...) f(0, ##rest)\n#define USE CALL(g) CALL(h, 1, 2)\n");
  EXPECT_EQ(join(source.expand("USE"), ""), "g(0)h(0,1,2)");
}

TEST(Expander, RefusesWhatGrowsOrNestsWithoutBound) {
  std::string text;
  for (int i = 0; i < 300; ++i) {
    text += fmt::format("#define DEEP{0} DEEP{1}\n#define WIDE{0} WIDE{1} WIDE{1}\n", i + 1, i);
  }
  const Source source(text);
  EXPECT_EQ(source.expand("DEEP200"), Texts{"DEEP0"});
  EXPECT_THAT([&] { source.expand("DEEP300"); }, ThrowsMessage<Error>(HasSubstr("too deeply")));
  EXPECT_THAT([&] { source.expand("WIDE40"); }, ThrowsMessage<Error>(HasSubstr("too large")));
}

}  // namespace
}  // namespace assay::resolve
