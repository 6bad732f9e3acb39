#pragma once

#include <string_view>
#include <vector>

#include "model/cpp_structure.h"
#include "model/tree.h"

namespace assay::analyze {

/// Tells which symbols of a public header its users can reach.
class ApiLister {
 public:
  ApiLister(const Tree& tree, const StringSet& private_names);

  /// Their positions in the file, in order.
  std::vector<size_t> list(FileId id) const;

 private:
  bool is_public_macro(std::string_view name) const;
  bool is_private_scope(std::string_view name) const;
  bool is_usable(const Symbol& symbol, const Symbol* parent) const;

  const Tree& tree_;
  const StringSet& private_names_;
  StringSet records_;
  StringSet private_records_;
};

}  // namespace assay::analyze
