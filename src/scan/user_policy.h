#pragma once

#include <string>
#include <vector>

#include "config/config.h"
#include "git/source.h"
#include "rules/rule.h"

namespace assay::scan {

/// All that a user adds to the shipped rules and policy: assay.toml, and the rules that it names.
struct UserPolicy {
  config::Setting settings;
  std::vector<rules::RuleText> rules;
  std::string digest;  ///< Empty if there is no file.
};

/// For --config. These throw Error with the file and line of what is wrong.
UserPolicy read_user_policy(const std::string& file);
/// The assay.toml of the subfolder, else that of the root, else none.
UserPolicy read_user_policy(const git::Source& source, const std::string& subfolder);

}  // namespace assay::scan
