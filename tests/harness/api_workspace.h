#pragma once

#include <set>
#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "harness/workspace.h"

namespace assay::testing {

class ApiWorkspace : public ::testing::Test, public Workspace {
 protected:
  /// A line for each change, with `!` if it breaks and `^` if another speaks for it.
  std::string changes(bool with_reasons = false) const {
    const auto document =
        nlohmann::json::parse(assay("diff HEAD --worktree --no-history --format json").out);
    std::set<std::string> lines;
    for (const auto& change : document["api"]) {
      const bool has_reason = with_reasons && !change["reason"].is_null();
      lines.insert(change["qualified_name"].get<std::string>() + ' ' +
                   change[has_reason ? "reason" : "change"].get<std::string>() +
                   (change["breaking"] ? "!" : "") + (change["follows_owner"] ? "^" : ""));
    }
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    return text;
  }
};

}  // namespace assay::testing
