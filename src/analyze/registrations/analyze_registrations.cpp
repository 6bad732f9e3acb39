#include <algorithm>

#include "analyze/passes.h"
#include "analyze/registrations/bodies.h"
#include "analyze/registrations/cells.h"
#include "analyze/registrations/file_reader.h"
#include "analyze/registrations/macro_chains.h"
#include "analyze/registrations/operators.h"
#include "support/text.h"
#include "tables/registrations.h"

namespace assay::analyze {
namespace {

std::vector<Registration> read_macro_uses(const Context& context, const Registrars& registrars,
                                          std::vector<Unexpanded>& unexpanded) {
  std::vector<FileSightings> files(context.tree.files.size());
  context.workers.for_each(files.size(), [&](size_t id) {
    files[id] = read_file(context, registrars, static_cast<FileId>(id));
  });
  std::vector<Sighting> sightings;
  for (FileSightings& file : files) {
    std::ranges::move(file.sightings, std::back_inserter(sightings));
    std::ranges::move(file.unexpanded, std::back_inserter(unexpanded));
  }
  guess_fields(sightings, context.tree, registrars.table, registrars.vocabulary);
  std::vector<Registration> found;
  for (const Sighting& sighting : sightings) {
    const Registration& row = sighting.registration;
    if (sighting.has_computed_name)
      unexpanded.push_back({row.file, row.line, row.macro, kComputedName});
    if (row.name.empty()) continue;
    std::ranges::move(on_each_backend(row, sighting.chain.backends), std::back_inserter(found));
  }
  return found;
}

void add_row(const Registration& registration, const Survey& survey, Rows& rows) {
  Registration plain;
  for (const std::string& dtype : registration.dtypes) {
    add_dtype(plain, survey.vocabulary.dtype_of(dtype));
  }
  const bool takes_every = std::erase(plain.dtypes, "*") > 0 || registration.takes_every_dtype;
  const char* scope = plain.dtypes.empty() ? "unknown" : "listed";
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
                               .file = registration.file,
                               .idiom = registration.idiom,
                               .dtype_scope = takes_every ? "every" : scope,
                               .is_own = is_frameworks_own(survey.tree.files[registration.file])});
}

}  // namespace

void analyze_registrations(Context& context, Rows& rows) {
  const Registrars registrars(context);
  std::vector<Unexpanded> unexpanded;
  auto registrations = std::make_shared<Registrations>();
  registrations->all = read_macro_uses(context, registrars, unexpanded);
  link_operators(context, *registrations, rows);

  Survey survey{.tree = context.tree,
                .vocabulary = registrars.vocabulary,
                .folders = registrars.folders,
                .macros = registrars.table,
                .may_guess = registrars.discovery.is_enabled(),
                .rows = std::move(registrations->all),
                .unexpanded = std::move(unexpanded)};
  for (const config::Setting& table : context.config["operator_table"].items)
    survey.declared.emplace_back(table);
  for (const config::Setting& format : context.config["operator_yaml"].items) {
    std::ranges::move(format["paths"].strings(), std::back_inserter(survey.described_yaml));
  }
  place_macro_rows(survey, registrars.folder_macros);
  compare_macros(survey);
  for (const auto read :
       {read_calls, read_base_classes, read_device_methods, read_variables, read_switches,
        read_yaml_lists, read_tablegen, read_decorators, read_file_names}) {
    read(survey);
  }
  set_side_tables_apart(survey);
  mark_stubs(survey);
  add_fallbacks(survey);
  name_devices(survey, context.config["backend_aliases"]);
  find_unread_backends(survey, context.config["backend_aliases"]);

  for (const Registration& registration : survey.rows) add_row(registration, survey, rows);
  for (const Unexpanded& use : survey.unexpanded) {
    rows.add(table::UnexpandedMacro{
        .line = use.line, .macro = use.macro, .reason = use.reason, .file = use.file});
  }
  for (const UnreadBackend& unread : survey.unread) {
    if (unread.backend.empty()) continue;
    rows.add(table::UnreadBackend{.device = unread.backend,
                                  .line = unread.line,
                                  .reason = unread.reason,
                                  .file = unread.file});
  }
  add_macro_chains(registrars.table, rows);
  registrations->all = std::move(survey.rows);
  context.registrations = std::move(registrations);
}

}  // namespace assay::analyze
