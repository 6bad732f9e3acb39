#pragma once

#include <string>
#include <vector>

namespace assay {

struct YamlField {
  std::string key;  ///< Nested keys are joined by dots; the items of a list repeat its key.
  std::string value;
  int line = 0;

  void serialize(auto& archive) { archive(key, value, line); }
};

/// A YAML file that is a list of mappings, as operator definitions are. Any other has no entries.
/// A TableGen record is an entry too, with the fields `def`, `class` and `key` in that order.
struct YamlFacts {
  std::vector<std::vector<YamlField>> entries;

  void serialize(auto& archive) { archive(entries); }
};

}  // namespace assay
