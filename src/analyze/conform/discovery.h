#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/setting.h"
#include "model/details.h"
#include "model/tree.h"

namespace assay::analyze::conform {

struct OperatorFolder {
  std::string folder;          ///< Empty for the root.
  bool has_framework = false;  ///< A profile knows its code; else it only has a design.
  std::vector<const File*> files;
  std::vector<const File*> designs;
  std::vector<std::pair<const File*, std::string_view>> sources;  ///< Its C++, with the layer.
  std::vector<const File*> tests;

  std::string_view relative(std::string_view path) const {
    return path.substr(folder.empty() ? 0 : folder.size() + 1);
  }
};

/// The folders that hold a profile's operator macros or a design with a claims block, sorted. With
/// `has_named_design`, a tree that has neither is one operator.
std::vector<OperatorFolder> find_operators(const Tree& tree, const config::Setting& settings,
                                           bool has_named_design);

/// Empty if the file was read whole, that kind of its details included.
std::string why_unread(const File& file, Details::Kind kind);

/// kernel, host, api, graph, cpu, test or example, by the folders of a path within an operator;
/// empty if they do not tell.
std::string_view layer_of(std::string_view relative_path, const config::Setting& settings);

}  // namespace assay::analyze::conform
