#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/setting.h"

namespace assay {
struct Tree;
}

namespace assay::config {

/// The defaults, the profiles that fit the tree and the user's file, merged in that order: tables
/// merge, arrays append, and other values replace. Every key is declared in queries/settings/.
struct Config {
  Setting root;
  std::vector<std::string> profiles;

  const Setting& operator[](std::string_view key) const { return root[key]; }
};

/// Throws Error with the file and line of an unknown key or a value of the wrong type.
Setting parse_config(std::string_view text, const std::string& file);
Config configure(const Tree& tree, const Setting& user);

}  // namespace assay::config
