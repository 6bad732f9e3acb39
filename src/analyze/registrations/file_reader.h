#pragma once

#include <string>
#include <vector>

#include "analyze/registrations/backend_folders.h"
#include "analyze/registrations/discovery.h"
#include "analyze/registrations/guessed_fields.h"
#include "analyze/registrations/idioms/survey.h"
#include "analyze/registrations/schemes.h"

namespace assay::analyze {

/// What is known about the tree's macros before any use is read.
struct Registrars {
  explicit Registrars(const Context& context);

  resolve::MacroTable table;
  Vocabulary vocabulary;
  StringMap<std::vector<Scheme>> schemes;
  resolve::NameSet known;  ///< The macros of the schemes, and all that lead to them.
  BackendFolders folders;
  resolve::NameSet folder_macros;
  Discovery discovery;
  resolve::NameSet relevant;  ///< Every macro that may lead to a registration.
};

struct FileSightings {
  std::vector<Sighting> sightings;
  std::vector<Unexpanded> unexpanded;
};

/// Expands the file's macro uses down to the macros that register.
FileSightings read_file(const Context& context, const Registrars& registrars, FileId file);

}  // namespace assay::analyze
