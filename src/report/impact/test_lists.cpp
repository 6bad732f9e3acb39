#include <algorithm>

#include "report/escape.h"
#include "report/impact/formats.h"
#include "support/path.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::report {
namespace {

/// CMake refuses an expression that compiles to 64 KiB, and each alternative adds to its text.
constexpr size_t kLongestPattern = 30'000;

std::string as_literal(std::string_view name) {
  std::string pattern;
  for (const char letter : name) {
    if (contains("^$.[]()|*+?\\", {&letter, 1})) pattern += '\\';
    pattern += static_cast<unsigned char>(letter) < ' ' ? '.' : letter;
  }
  return pattern;
}

/// A path that starts with a dash would be read as an option.
std::string as_argument(const std::string& path) {
  return (path.starts_with('-') ? "./" : "") + for_terminal(path);
}

std::string ctest_pattern(const compare::Impact& impact, bool by_suite) {
  std::vector<std::string> parts;
  StringSet known;
  const auto add = [&](const std::string& part) {
    if (known.insert(part).second) parts.push_back(part);
  };
  for (const compare::TestFile& file : impact.tests) {
    for (const std::string& name : file.ctest_names) add('^' + as_literal(name) + '$');
    if (!file.ctest_names.empty()) continue;
    // CTest may know the program by its file's name, or each case by its own.
    add(as_literal(stem(file.path)));
    for (const compare::TestCase& test : file.cases) {
      if (test.framework == "program" || file.path.ends_with(".py")) continue;
      if (test.framework != "googletest") {
        add(as_literal(test.name));
      } else {
        add(as_literal(test.suite) + "[./0-9]+" + (by_suite ? "" : as_literal(test.name)));
      }
    }
  }
  return parts.empty() ? "^$" : join(parts, "|");
}

}  // namespace

std::string render_test_files(const compare::Impact& impact) {
  std::string text;
  for (const compare::TestFile& file : impact.tests) text += as_argument(file.path) + '\n';
  return text;
}

std::string render_ctest_pattern(const compare::Impact& impact) {
  for (const bool by_suite : {false, true}) {
    const std::string pattern = ctest_pattern(impact, by_suite);
    if (pattern.size() <= kLongestPattern) return pattern + '\n';
  }
  return ".\n";
}

std::string render_pytest_nodes(const compare::Impact& impact) {
  std::string text;
  for (const compare::TestFile& file : impact.tests) {
    if (!file.path.ends_with(".py")) continue;
    if (file.is_whole) {
      text += as_argument(file.path) + '\n';
      continue;
    }
    for (const compare::TestCase& test : file.cases) {
      const std::string suite = test.suite.empty() ? "" : replace_all(test.suite, ".", "::") + "::";
      text += as_argument(file.path) + "::" + for_terminal(suite + test.name) + '\n';
    }
  }
  return text;
}

}  // namespace assay::report
