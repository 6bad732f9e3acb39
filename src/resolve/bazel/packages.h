#pragma once

#include <string>
#include <string_view>

#include "resolve/bazel/values.h"
#include "resolve/build/folder_index.h"
#include "support/string_map.h"

namespace assay::resolve::bazel {

bool is_package_file(const File& file);

/// What glob() gives in a package: sorted paths from its folder, and none in a package below it.
/// Adds the number of names tried to `tried`.
Value glob_in_package(const FolderIndex& folders, std::string_view package, const Value& arguments,
                      size_t& tried);

/// Reads the labels that are written in one package.
class Labels {
 public:
  Labels(const FolderIndex& folders, std::string_view package);

  /// As "//folder:name", with the folder from the root of the tree, or "@module//folder:name".
  std::string in_full(std::string_view label) const;

 private:
  std::string_view package_;
  std::string_view workspace_;
  /// By the name that labels use for a module, its own; empty for the workspace itself.
  StringMap<std::string> modules_;
};

}  // namespace assay::resolve::bazel
