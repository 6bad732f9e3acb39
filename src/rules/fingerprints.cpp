#include "rules/fingerprints.h"

#include <fmt/format.h>

#include "support/path.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::rules {
namespace {

/// What each form digests, but for the finding's number.
FingerprintForms texts_of(const FindingKey& key) {
  const std::string_view folder = parent_folder(key.path);
  FingerprintForms texts;
  texts[0] = fmt::format("{}\n{}", key.rule, key.identity);
  texts[1] = fmt::format("{}\n{}", texts[0], file_name(key.path));
  texts[2] = fmt::format("{}\n{}", texts[1], file_name(folder));
  texts[3] = fmt::format("{}\n{}", texts[2], folder);
  return texts;
}

}  // namespace

std::vector<FingerprintForms> fingerprint_forms(const std::vector<FindingKey>& keys) {
  std::vector<FingerprintForms> all;
  all.reserve(keys.size());
  StringMap<int> occurrences;
  for (const FindingKey& key : keys) {
    FingerprintForms& forms = all.emplace_back(texts_of(key));
    const int number = occurrences[forms.back()]++;
    for (std::string& form : forms) form = hex_digest(fmt::format("{}\n{}", form, number));
  }
  return all;
}

std::vector<std::string> shortest_fingerprints(const std::vector<FindingKey>& keys) {
  StringMap<std::string_view> first_path;
  StringSet shared;
  for (const FindingKey& key : keys) {
    for (const std::string& text : texts_of(key)) {
      if (first_path.emplace(text, key.path).first->second != key.path) shared.insert(text);
    }
  }
  const std::vector<FingerprintForms> forms = fingerprint_forms(keys);
  std::vector<std::string> fingerprints;
  fingerprints.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    const FingerprintForms texts = texts_of(keys[i]);
    size_t form = 0;
    while (form + 1 < texts.size() && shared.contains(texts[form])) ++form;
    fingerprints.push_back(forms[i][form]);
  }
  return fingerprints;
}

}  // namespace assay::rules
