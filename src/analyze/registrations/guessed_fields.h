#pragma once

#include <string>
#include <vector>

#include "analyze/registrations/chains.h"
#include "analyze/registrations/registrations.h"
#include "analyze/registrations/vocabulary.h"
#include "resolve/macros/arguments.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze {

struct WrittenArgument {
  std::string text;  ///< The content of its string literal, if it has one.
  bool is_literal = false;
  bool is_code = false;  ///< More than a name: an expression, a lambda or a template's instance.
  bool is_parameter = false;  ///< Of the function around the use.

  bool operator==(const WrittenArgument&) const = default;
};

/// A registration, and for a discovered macro what its fields are to be told from.
struct Sighting {
  Registration registration;
  std::vector<WrittenArgument> arguments;
  Chain chain;
  const resolve::PlacedMacro* definition = nullptr;
  bool has_computed_name = false;
};

Sighting sight(const resolve::MacroCall& call, const resolve::PlacedMacro* definition,
               const Vocabulary& vocabulary);

/// Fills the fields of the discovered ones. All uses of a macro vote on which argument is the name.
void guess_fields(std::vector<Sighting>& sightings, const Tree& tree,
                  const resolve::MacroTable& table, const Vocabulary& vocabulary);

}  // namespace assay::analyze
