#include <algorithm>

#include "analyze/passes.h"
#include "analyze/registrations/file_reader.h"
#include "analyze/registrations/macro_chains.h"
#include "analyze/registrations/operators.h"
#include "support/text.h"
#include "tables/registrations.h"

namespace assay::analyze {
namespace {

std::string after_aliases(std::string_view written, const config::Setting& aliases) {
  const std::string_view name = last_name_part(written);
  return aliases[name].is_set() ? aliases[name].text : std::string(name);
}

std::vector<Sighting> read_files(const Context& context, const Registrars& registrars, Rows& rows) {
  std::vector<FileSightings> files(context.tree.files.size());
  context.workers.for_each(files.size(), [&](size_t id) {
    files[id] = read_file(context, registrars, static_cast<FileId>(id));
  });
  std::vector<Sighting> sightings;
  for (size_t id = 0; id < files.size(); ++id) {
    std::ranges::move(files[id].sightings, std::back_inserter(sightings));
    for (const Unexpanded& use : files[id].unexpanded) {
      rows.add(table::UnexpandedMacro{
          .line = use.line, .macro = use.macro, .reason = use.reason, .file = id});
    }
  }
  return sightings;
}

void add_row(const Registration& registration, const config::Setting& dtype_aliases, Rows& rows) {
  Registration plain;
  for (const std::string& dtype : registration.dtypes) {
    add_dtype(plain, after_aliases(dtype, dtype_aliases));
  }
  rows.add(table::Registration{.line = registration.line,
                               .macro = registration.macro,
                               .via = registration.via,
                               .kind = registration.kind,
                               .name = registration.name,
                               .backend = registration.backend,
                               .layout = registration.layout,
                               .implementation = registration.implementation,
                               .dtypes = json_array(registration.dtypes),
                               .guard = registration.guard,
                               .device = registration.device,
                               .dtype_names = json_array(plain.dtypes),
                               .family = registration.family,
                               .origin = registration.is_discovered ? "discovered" : "profile",
                               .file = registration.file});
}

}  // namespace

void analyze_registrations(Context& context, Rows& rows) {
  const Registrars registrars(context);
  std::vector<Sighting> sightings = read_files(context, registrars, rows);
  guess_fields(sightings, context.tree, registrars.table, registrars.vocabulary);

  auto registrations = std::make_shared<Registrations>();
  for (Sighting& sighting : sightings) {
    if (sighting.registration.name.empty()) continue;
    registrations->all.push_back(std::move(sighting.registration));
  }
  link_operators(context, *registrations, rows);
  for (Registration& registration : registrations->all) {
    registration.device = after_aliases(registration.backend, context.config["backend_aliases"]);
    add_row(registration, context.config["dtype_aliases"], rows);
  }
  add_macro_chains(registrars.table, rows);
  context.registrations = std::move(registrations);
}

}  // namespace assay::analyze
