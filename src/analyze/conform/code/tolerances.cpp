#include <algorithm>
#include <ranges>

#include <re2/re2.h>

#include "analyze/conform/code/readers.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

constexpr size_t kMaxLineBytes = 400;
constexpr size_t kMaxTolerances = 64;

struct Tolerance {
  std::string name;
  double value = 0;
};

/// `rtol = 1e-3`, `rtol, atol = 1e-3, 1e-4`, and the third and fourth arguments of isclose.
std::vector<Tolerance> tolerances_in(std::string_view line, const Vocabulary& vocabulary) {
  static const RE2 kPair(R"(\b(\w+), *(\w+) *= *\(?(\d[\d.eE-]*), *(\d[\d.eE-]*))");
  static const RE2 kPositional(R"((?:is|all)close\([^,]+,[^,]+, *([\d.eE-]+)(?:, *([\d.eE-]+))?)");
  static const RE2 kNamed(
      R"((\w+)["']? *[=:] *(\d[\d.]*(?:[eE]-?\d+)?)f?\s*(?:$|[,;)}#]|//|if\b))");
  std::vector<Tolerance> found;
  const auto add = [&](const std::string& name, const std::string& number) {
    const auto value = parse_number(number);
    if (value && vocabulary.pattern("tolerance_name").matches(name))
      found.push_back({name, *value});
  };
  std::string first;
  std::string second;
  std::string first_value;
  std::string second_value;
  if (RE2::PartialMatch(line, kPair, &first, &second, &first_value, &second_value)) {
    add(first, first_value);
    add(second, second_value);
    return found;
  }
  if (RE2::PartialMatch(line, kPositional, &first_value, &second_value)) {
    add("rtol", first_value);
    add("atol", second_value);
  }
  for (re2::StringPiece rest(line); RE2::FindAndConsume(&rest, kNamed, &first, &first_value);) {
    add(first, first_value);
  }
  return found;
}

/// A line that encloses the following ones by its indentation.
struct Scope {
  size_t indent = 0;
  std::string_view text;
};

/// The least precise dtype that the line and the nearest branch around it name. It is empty if
/// they name none, or under a condition that rules dtypes out instead.
std::string dtype_for(std::string_view line, const std::vector<Scope>& scopes,
                      const Vocabulary& vocabulary) {
  static const RE2 kBranch(R"(^(\} *)?(if|elif|else|case|def|TEST\w*)\b)");
  static const RE2 kOwnType(R"(\b(float|double|bool)\b[ (]|_float\b|astype\([^)]*\))");
  const auto named_in = [&](std::string words) {
    RE2::GlobalReplace(&words, kOwnType, " ");
    return vocabulary.dtypes_in(replace_all(words, "_", " "));
  };
  std::vector<std::string> dtypes = named_in(std::string(line));
  for (const Scope& scope : std::views::reverse(scopes)) {
    if (!RE2::PartialMatch(scope.text, kBranch)) continue;
    const std::vector<std::string> named = named_in(std::string(scope.text));
    const bool excludes = named.empty() ? contains(scope.text, "else") : contains(scope.text, "!=");
    if (excludes && dtypes.empty()) return {};
    if (!excludes) dtypes.insert(dtypes.end(), named.begin(), named.end());
    if (!named.empty()) break;
  }
  for (const char* dtype : {"bfloat16", "float16", "float32"}) {
    if (std::ranges::count(dtypes, dtype) != 0) return dtype;
  }
  return dtypes.empty() ? "" : dtypes.front();
}

}  // namespace

void read_tolerances(const Site& file, std::string_view text, const Vocabulary& vocabulary,
                     Evidence& evidence) {
  const Pattern& cue = vocabulary.pattern("tolerance_cue");
  if (!cue.matches(text)) return;
  Site site = file;
  site.line = 0;
  size_t count = 0;
  std::vector<Scope> scopes;
  for (const std::string_view raw : split_lines(text)) {
    ++site.line;
    const std::string_view line = trim(raw.substr(0, std::min(raw.find(" #"), raw.find(" //"))));
    if (line.empty() || raw.size() > kMaxLineBytes) continue;
    const size_t indent = line.data() - raw.data();
    while (!scopes.empty() && scopes.back().indent >= indent) scopes.pop_back();
    for (const Tolerance& tolerance :
         cue.matches(line) ? tolerances_in(line, vocabulary) : std::vector<Tolerance>()) {
      if (++count > kMaxTolerances) return;

      site.symbol = tolerance.name;
      const std::string name = to_lower(tolerance.name);
      Fact& fact = evidence.fact(site, "tolerance", dtype_for(line, scopes, vocabulary),
                                 format_number(tolerance.value));
      fact.qualifier = contains(name, "rtol") ? "rtol" : contains(name, "atol") ? "atol" : "";
    }
    scopes.push_back({indent, line});
  }
}

}  // namespace assay::analyze::conform
