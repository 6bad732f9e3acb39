#include "harness/case_file.h"

#include <algorithm>
#include <filesystem>

#include "harness/locations.h"
#include "support/files.h"
#include "support/text.h"

namespace assay::testing {
namespace {

std::string expand(std::string_view line) {
  constexpr std::string_view kRepeat = "{{repeat ";
  if (!line.starts_with(kRepeat)) return std::string(line) + '\n';
  const int count = std::stoi(std::string(line.substr(kRepeat.size())));
  std::string text;
  for (int i = 1; i <= count; ++i)
    text += replace_all(line.substr(line.find("}}") + 2), "{{i}}", std::to_string(i)) + '\n';
  return text;
}

void read_cases(const std::string& file, std::vector<Case>& cases) {
  const std::string text = read_file(source_path(file));
  const size_t first = cases.size();
  int number = 0;
  // Split at LF alone, so that a fixture can hold CRLF.
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::string_view rest = trim(line.substr(std::min<size_t>(4, line.size())));
    const std::string_view verb = rest.substr(0, rest.find(' '));
    if (line.starts_with("=== ")) {
      cases.push_back({file, number, std::string(rest.substr(0, rest.find(':')))});
    } else if (cases.size() == first) {
      continue;
    } else if (line.starts_with("--- ") &&
               is_one_of(verb, {"file", "delete", "rename", "gitlink", "commit", "findings",
                                "query", "run"})) {
      cases.back().steps.push_back(
          {std::string(verb), std::string(trim(rest.substr(verb.size()))), "", number});
    } else if (!cases.back().steps.empty()) {
      cases.back().steps.back().body += expand(line);
    }
  }
}

}  // namespace

std::vector<Case> all_cases() {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("fixtures"))) {
    if (entry.path().extension() == ".case")
      files.push_back(entry.path().lexically_relative(source_path("")));
  }
  std::ranges::sort(files);
  std::vector<Case> cases;
  for (const std::string& file : files) read_cases(file, cases);
  for (Case& each : cases) {
    for (Step& step : each.steps) {
      while (step.body == "\n" || step.body.ends_with("\n\n")) step.body.pop_back();
    }
  }
  return cases;
}

}  // namespace assay::testing
