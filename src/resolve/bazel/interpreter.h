#pragma once

// Follows the project's Starlark through its constants, loads and functions.

#include <functional>
#include <string_view>

#include "resolve/bazel/values.h"
#include "resolve/build/folder_index.h"
#include "resolve/build/site.h"

namespace assay::resolve::bazel {

/// A call that has returned. Any call may be that of a rule, since most are defined elsewhere.
struct RuleCall {
  Site site;        ///< Of the innermost call that spells out a name, or else its own.
  Site outer_site;  ///< Of the call in the BUILD file that led to it.
  std::string_view rule;
  const Value& attributes;
  bool is_wrapper = false;  ///< Whether a call within it declared something.
};

/// True if the call declares something.
using RuleVisitor = std::function<bool(const RuleCall&)>;

/// Runs all but the BUILD files, and then each function that nothing called.
void run_workspace(const FolderIndex& folders, const RuleVisitor& visit);
/// Runs the BUILD files, with what they load.
void run_packages(const FolderIndex& folders, const RuleVisitor& visit);

}  // namespace assay::resolve::bazel
