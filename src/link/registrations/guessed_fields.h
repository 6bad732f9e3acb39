#pragma once

#include <string>
#include <vector>

#include "link/registrations/arguments.h"
#include "link/registrations/macro_table.h"
#include "link/registrations/registrations.h"
#include "link/registrations/vocabulary.h"

namespace assay::link {

struct WrittenArgument {
  std::string text;  ///< The content of its string literal, if it has one.
  bool is_literal = false;
  bool is_code = false;  ///< More than a name: an expression, a lambda or a template's instance.

  bool operator==(const WrittenArgument&) const = default;
};

/// A registration, and for a discovered macro what its fields are to be told from.
struct Sighting {
  Registration registration;
  std::vector<WrittenArgument> arguments;
  std::string chained_backend;
  const PlacedMacro* definition = nullptr;
};

Sighting sight(const MacroCall& call, const PlacedMacro* definition, const Vocabulary& vocabulary);

/// Fills the fields of the discovered ones. All uses of a macro vote on which argument is the name.
void guess_fields(std::vector<Sighting>& sightings, const Tree& tree, const MacroTable& table,
                  const Vocabulary& vocabulary);

}  // namespace assay::link
