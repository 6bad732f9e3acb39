#pragma once

#include <map>
#include <string>
#include <vector>

#include "config/config.h"
#include "rules/sql_header.h"

namespace assay::rules {

/// docs/extending.md describes the file that it is read from.
struct Rule {
  std::string id;
  std::string dimension;
  std::string severity;
  std::string title;
  std::string unit;
  std::string reason;
  std::string remedy;
  std::string status;  ///< scored, advisory or hidden.
  bool needs_history = false;
  bool needs_whole_tree = false;
  bool is_about_history = false;
  bool has_fixed_severity = false;  ///< The user set it, so a finding's own does not count.
  std::map<std::string, double, std::less<>> thresholds;
  SqlFile source;

  bool is_scored() const { return status == "scored" && severity != "strength"; }
};

struct RuleText {
  std::string file;
  std::string text;
};

/// Throws Error with the file and line of a mistake.
Rule parse_rule(std::string_view text, std::string file);
/// The shipped rules and the user's, in the order of the dimensions and then by id. Throws Error
/// with the file and line of a broken header.
std::vector<Rule> load_rules(const std::vector<RuleText>& user_rules = {});

/// Applies the `rules` table of the settings, and leaves out the rules that are off.
void apply_settings(std::vector<Rule>& rules, const config::Config& config, bool with_hidden);

}  // namespace assay::rules
