#pragma once

#include "analyze/registrations/idioms/survey.h"

namespace assay::analyze {

/// Gives macros' rows the backends of their folders, and the kinds that their tables show.
void place_macro_rows(Survey& survey, const resolve::NameSet& folder_macros);
/// Reads a guessed macro that names no backend in the light of those that do.
void compare_macros(Survey& survey);
/// A small guessed table that shares neither names nor a folder with the others is about something
/// else, such as the modes of one operator. Its rows get the kind `other`.
void set_side_tables_apart(Survey& survey);
/// Gives every row its device, under one spelling.
void name_devices(Survey& survey, const config::Setting& aliases);
/// Adds a row of the kind `fallback` for each kernel that a backend takes from another.
void add_fallbacks(Survey& survey);
/// Notes the backends that may have more kernels than were found, by device.
void find_unread_backends(Survey& survey, const config::Setting& aliases);

}  // namespace assay::analyze
