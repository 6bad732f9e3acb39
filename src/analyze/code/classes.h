#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analyze/context.h"
#include "resolve/names/lookup.h"

namespace assay::analyze {

/// The definition of a class or struct. Its position in the list is its `class_id`.
struct Class {
  FileId file = 0;
  const Symbol* symbol = nullptr;
  std::vector<const Symbol*> members;  ///< Its methods and fields.
  /// One for each base as written; nothing where it is not known which class is meant.
  std::vector<std::optional<size_t>> bases;
  int complexity = 0;  ///< Of all its methods, wherever they are defined.
  int subclasses = 0;  ///< Direct ones in source files.
  bool has_member_macro = false;
  bool is_specialised = false;  ///< A template with other definitions, which may differ from it.
  bool has_parameter_base = false;
  bool is_nested = false;

  bool has_member(Symbol::Flag flag) const;
};

/// Every class of the tree in order of file, with bases resolved by scope and includes.
std::vector<Class> find_classes(const Context& context);

}  // namespace assay::analyze
