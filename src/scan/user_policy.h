#pragma once

#include <optional>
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
/// With `home`, its folder from the repository's root, it is read as it will be once committed.
UserPolicy read_user_policy(const std::string& file, const std::optional<std::string>& home = {});
/// The assay.toml of the subfolder, else that of the root, else none.
UserPolicy read_user_policy(const git::Source& source, const std::string& subfolder);

}  // namespace assay::scan
