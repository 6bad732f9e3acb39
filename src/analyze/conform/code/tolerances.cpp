#include <algorithm>

#include <re2/re2.h>

#include "analyze/conform/code/readers.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

constexpr size_t kMaxTolerances = 64;

/// The least precise dtype that the line and the nearest branch around it name. It is empty if
/// they name none, or under a condition that rules dtypes out instead.
std::string dtype_for(const TestText::Binding& binding, const TestText& text,
                      const Vocabulary& vocabulary) {
  static const RE2 kOwnType(R"(\b(float|double|bool)\b[ (]|_float\b|astype\([^)]*\))");
  const auto named_in = [&](std::string words) {
    RE2::GlobalReplace(&words, kOwnType, " ");
    return vocabulary.dtypes_in(replace_all(words, "_", " "));
  };
  std::vector<std::string> dtypes = named_in(binding.statement);
  for (int branch = binding.branch; branch >= 0; branch = text.branches[branch].outer) {
    const std::string& head = text.branches[branch].text;
    const std::vector<std::string> named = named_in(head);
    const bool excludes = named.empty() ? contains(head, "else") : contains(head, "!=");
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

void read_tolerances(Site site, const TestText& text, const Vocabulary& vocabulary,
                     Evidence& evidence) {
  size_t count = 0;
  for (const TestText::Binding& binding : text.bindings) {
    if (!vocabulary.pattern("tolerance_name").matches(binding.name) ||
        !vocabulary.pattern("tolerance_cue").matches(binding.statement)) {
      continue;
    }
    const auto value = parse_number(binding.number);
    if (!value) continue;
    if (++count > kMaxTolerances) return;
    site.line = binding.line;
    site.symbol = binding.name;
    const std::string name = to_lower(binding.name);
    evidence.fact(site, "tolerance", dtype_for(binding, text, vocabulary), format_number(*value))
        .qualifier = contains(name, "rtol")   ? "rtol"
                     : contains(name, "atol") ? "atol"
                                              : "";
  }
}

}  // namespace assay::analyze::conform
