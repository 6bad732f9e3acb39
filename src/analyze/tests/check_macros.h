#pragma once

#include <string_view>

#include "analyze/tests/bodies.h"
#include "support/name_map.h"

namespace assay::analyze::tests {

/// Tells the project's own assertion macros by their definitions, whatever they are called.
class CheckMacros {
 public:
  explicit CheckMacros(Linker& linker) : linker_(linker) {}

  bool contains(std::string_view name) { return is_check(name, 0); }

 private:
  bool is_check(std::string_view name, int depth);
  bool defines_check(const resolve::Macro& macro, int depth);
  bool fails_at(resolve::TokenSpan body, size_t at, int depth);

  Linker& linker_;
  NameMap<bool> known_;
};

}  // namespace assay::analyze::tests
