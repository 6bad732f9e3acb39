#include <map>
#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "assay/error.h"
#include "extract/extractors.h"
#include "extract/fact_budget.h"
#include "model/yaml_facts.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMostBytes = size_t{4} << 20;
constexpr size_t kMostNesting = 64;
constexpr size_t kMostAliases = 10'000;
constexpr size_t kLongestKey = 100;
constexpr size_t kLongestValue = 2'000;
/// The list, an entry, and one mapping or list below it. A mapping in that list counts as one.
constexpr size_t kDeepestField = 3;

/// Told from the first line of content, so that other YAML is never parsed.
bool is_list_of_mappings(std::string_view text) {
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size() - 1);
    const std::string_view line = trim(text.substr(0, end + 1));
    text.remove_prefix(end + 1);
    if (line.empty() || line[0] == '#' || line[0] == '%' || line.starts_with("---")) continue;
    return line == "-" || (line.starts_with("- ") && (contains(line, ":") || line[2] == '&'));
  }
  return false;
}

/// Works on the parser's events: no tree is built, so an alias never multiplies one.
class EntryReader : public YAML::EventHandler {
 public:
  explicit EntryReader(YamlFacts& facts) : facts_(facts) {}

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override { add(mark, ""); }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (++aliases_ > kMostAliases) throw Error(fmt::format("over {} YAML aliases", kMostAliases));
    add(mark, scalars_[anchor]);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::string kept = value.substr(0, kLongestValue);
    if (anchor != YAML::NullAnchor) scalars_[anchor] = kept;
    add(mark, kept);
  }

  void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                       YAML::anchor_t /*anchor*/, YAML::EmitterStyle::value /*style*/) override {
    open(false);
  }

  void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    if (levels_.size() == 1) facts_.entries.emplace_back();
    open(true);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Level {
    bool is_mapping = false;
    bool has_key = false;
    std::string key;
    int line = 0;
  };

  void open(bool is_mapping) {
    if (levels_.size() >= kMostNesting) {
      throw Error(fmt::format("YAML nested deeper than {}", kMostNesting));
    }
    levels_.emplace_back().is_mapping = is_mapping;
  }

  void close() {
    levels_.pop_back();
    if (!levels_.empty()) levels_.back().has_key = !levels_.back().has_key;
  }

  void add(const YAML::Mark& mark, const std::string& text) {
    if (levels_.empty()) return;
    Level& level = levels_.back();
    level.has_key = !level.has_key;
    if (level.is_mapping && level.has_key) {
      level.key = text.substr(0, kLongestKey);
      level.line = mark.line + 1;
      return;
    }
    const bool is_listed =
        levels_.size() > kDeepestField && level.is_mapping && !levels_[2].is_mapping;
    const size_t depth = levels_.size() - (is_listed ? 1 : 0);
    if (text.empty() || depth < 2 || depth > kDeepestField || !levels_[1].is_mapping) return;
    std::string key = levels_[1].key;
    if (depth == kDeepestField && level.is_mapping) key += "." + level.key;
    budget_.add(key.size() + text.size());
    facts_.entries.back().push_back({key, text, level.is_mapping ? level.line : mark.line + 1});
  }

  YamlFacts& facts_;
  FactBudget budget_;
  std::vector<Level> levels_;
  std::map<YAML::anchor_t, std::string> scalars_;
  size_t aliases_ = 0;
};

}  // namespace

YamlFacts extract_yaml(std::string_view text, std::string& problem) {
  YamlFacts facts;
  if (!is_list_of_mappings(text)) return facts;
  if (text.size() > kMostBytes) throw Error(fmt::format("YAML over {} bytes", kMostBytes));
  std::istringstream stream(to_valid_utf8(text));
  EntryReader reader(facts);
  try {
    YAML::Parser(stream).HandleNextDocument(reader);
  } catch (const YAML::Exception& error) {
    problem = fmt::format("line {}: {}", error.mark.line + 1, error.msg);
  }
  return facts;
}

}  // namespace assay::extract
