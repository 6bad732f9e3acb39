#include "rules/outcome.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::rules {

void assign_fingerprints(Outcome& outcome, const Tree& tree) {
  std::vector<Finding>& findings = outcome.findings;
  std::vector<std::string> keys;
  keys.reserve(findings.size());
  for (const Finding& finding : findings)
    keys.push_back(outcome.rule->id + '\n' + finding.identity);

  // Most findings are alone with their identity, and so keep their fingerprint through any move.
  // Twins in other files are told apart by as little of the path as it takes.
  const auto separate_by = [&](const auto& part_of) {
    StringMap<FileId> first_file;
    StringSet shared;
    for (size_t i = 0; i < keys.size(); ++i) {
      if (first_file.emplace(keys[i], findings[i].file).first->second != findings[i].file)
        shared.insert(keys[i]);
    }
    for (size_t i = 0; i < keys.size(); ++i) {
      if (shared.contains(keys[i]))
        keys[i].append("\n").append(part_of(tree.files[findings[i].file].path));
    }
  };
  separate_by(file_name);
  separate_by([](std::string_view path) { return file_name(parent_folder(path)); });
  separate_by(parent_folder);

  StringMap<int> occurrences;
  for (size_t i = 0; i < keys.size(); ++i) {
    findings[i].fingerprint = hex_digest(keys[i] + '\n' + std::to_string(occurrences[keys[i]]++));
  }
}

}  // namespace assay::rules
