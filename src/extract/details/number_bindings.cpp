#include <algorithm>
#include <optional>

#include <re2/re2.h>

#include "extract/details/readers.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxBindingLineBytes = 400;
constexpr size_t kMaxBindings = 20'000;

using NamedNumbers = std::vector<std::pair<std::string, std::string>>;

/// Saves the expressions below most lines.
bool may_bind_number(std::string_view line) {
  for (size_t at = line.find_first_of("=:"); at != std::string_view::npos;
       at = line.find_first_of("=:", at + 1)) {
    const size_t next = line.find_first_not_of(" (", at + 1);
    if (next != std::string_view::npos && is_digit(line[next])) return true;
  }
  return contains(line, "close(");
}

/// `rtol = 1e-3`, `rtol, atol = 1e-3, 1e-4`, and the third and fourth arguments of isclose.
NamedNumbers numbers_bound_in(std::string_view line) {
  static const RE2 kPair(R"(\b(\w+), *(\w+) *= *\(?(\d[\d.eE-]*), *(\d[\d.eE-]*))");
  static const RE2 kPositional(R"((?:is|all)close\([^,]+,[^,]+, *([\d.eE-]+)(?:, *([\d.eE-]+))?)");
  static const RE2 kNamed(
      R"((\w+)["']? *[=:] *(\d[\d.]*(?:[eE]-?\d+)?)f?\s*(?:$|[,;)}#]|//|if\b))");
  NamedNumbers found;
  if (!may_bind_number(line)) return found;
  std::string first;
  std::string second;
  std::string first_value;
  std::string second_value;
  if (RE2::PartialMatch(line, kPair, &first, &second, &first_value, &second_value))
    return {{first, first_value}, {second, second_value}};
  if (RE2::PartialMatch(line, kPositional, &first_value, &second_value))
    found = {{"rtol", first_value}, {"atol", second_value}};
  for (re2::StringPiece rest(line); RE2::FindAndConsume(&rest, kNamed, &first, &first_value);)
    found.emplace_back(first, first_value);
  return found;
}

/// A line that encloses the following ones by its indentation.
struct IndentedScope {
  size_t indent = 0;
  std::string_view text;
  std::optional<int> branch;  ///< The innermost at or around it, once a binding has asked.
};

int branch_of(std::vector<IndentedScope>& scopes, TestText& test) {
  static const RE2 kBranch(R"(^(\} *)?(if|elif|else|case|def|TEST\w*)\b)");
  int branch = -1;
  for (IndentedScope& scope : scopes) {
    if (!scope.branch && RE2::PartialMatch(scope.text, kBranch)) {
      scope.branch = static_cast<int>(test.branches.size());
      test.branches.push_back({std::string(scope.text), branch});
    }
    branch = scope.branch.value_or(branch);
    scope.branch = branch;
  }
  return branch;
}

}  // namespace

void read_number_bindings(std::string_view text, TestText& test) {
  int number = 0;
  std::vector<IndentedScope> scopes;
  for (const std::string_view raw : split_lines(text)) {
    ++number;
    const std::string_view line = trim(raw.substr(0, std::min(raw.find(" #"), raw.find(" //"))));
    if (line.empty() || raw.size() > kMaxBindingLineBytes) continue;
    const size_t indent = line.data() - raw.data();
    while (!scopes.empty() && scopes.back().indent >= indent) scopes.pop_back();
    for (auto& [name, value] : numbers_bound_in(line)) {
      if (test.bindings.size() == kMaxBindings) return;
      test.bindings.push_back(
          {number, std::move(name), std::move(value), std::string(line), branch_of(scopes, test)});
    }
    scopes.push_back({indent, line, std::nullopt});
  }
}

}  // namespace assay::extract
