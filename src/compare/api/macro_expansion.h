#pragma once

#include <map>
#include <string>

#include "extract/headers/header_facts.h"
#include "resolve/macros/macro_table.h"

namespace assay::compare {

struct Expansion {
  std::string text;  ///< The header with each line where it was; empty if nothing was expanded.
  std::map<int, std::string> macros;  ///< The first that was expanded on each line.
};

/// Expands the macros outside functions' bodies that may declare something, open a scope or qualify
/// a function. Those that name a type, a value or a namespace stay as they are written.
Expansion expand_declarations(std::string_view source, const extract::HeaderFacts& header,
                              const resolve::MacroTable& table, resolve::FileMacros visible);

}  // namespace assay::compare
