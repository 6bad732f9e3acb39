#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "model/rows.h"
#include "resolve/build/site.h"

namespace assay::resolve {

/// What any build system compiles. The view `build_targets` describes the fields.
struct BuildTarget {
  Site site;
  std::string_view kind;
  std::string_view system;
  std::set<FileId> sources;
  std::set<std::string> links;
};

/// By name. A label of Bazel's starts with "//", which no name of CMake's does.
using BuildTargets = std::map<std::string, BuildTarget, std::less<>>;

void tabulate_targets(const BuildTargets& targets, Rows& rows);

}  // namespace assay::resolve
