// A class for each operator, which registers itself by deriving from a template.

#include <algorithm>

#include "analyze/registrations/bodies.h"
#include "analyze/registrations/idioms/survey.h"
#include "support/path.h"

namespace assay::analyze {
namespace {

/// How far below a registrar such a template may be.
constexpr int kMostSteps = 2;

resolve::NameSet registering_templates(const Survey& survey) {
  std::vector<const Symbol*> templates;
  for (const FileId file : survey.own_files()) {
    const auto& cpp = survey.tree.files[file].facts.cpp;
    if (!cpp) continue;
    for (const Symbol& symbol : cpp->symbols) {
      if (symbol.has(Symbol::kTemplate) && !symbol.bases.empty()) templates.push_back(&symbol);
    }
  }
  resolve::NameSet found;
  for (int step = 0; step < kMostSteps; ++step) {
    const resolve::NameSet known = found;
    for (const Symbol* symbol : templates) {
      const auto registers = [&](const BaseClass& base) {
        return mentions_registering(plain_name(base.name)) || known.contains(plain_name(base.name));
      };
      if (std::ranges::any_of(symbol->bases, registers)) found.insert(plain_name(symbol->name));
    }
  }
  return found;
}

}  // namespace

void read_base_classes(Survey& survey) {
  const resolve::NameSet templates = registering_templates(survey);
  StringSet known;
  resolve::NameSet homes;
  for (const Registration& row : survey.rows) {
    known.emplace(plain_name(row.name));
    if (row.kind == "kernel") homes.insert(parent_folder(survey.tree.files[row.file].path));
  }
  std::vector<Registration> rows;
  size_t at_home = 0;
  for (const FileId id : survey.own_files()) {
    const File& file = survey.tree.files[id];
    if (!file.facts.cpp) continue;
    for (const Symbol& symbol : file.facts.cpp->symbols) {
      if (symbol.has(Symbol::kTemplate) || known.contains(symbol.name)) continue;
      for (const BaseClass& base : symbol.bases) {
        Registration row = survey.start("base", plain_name(base.name), id, symbol.line);
        if (row.is_discovered && !templates.contains(row.macro)) continue;
        row.name = row.implementation = symbol.name;
        row.guard = file.facts.cpp->guards[symbol.guard];
        rows.push_back(std::move(row));
        at_home += homes.contains(parent_folder(file.path)) ? 1 : 0;
      }
    }
  }
  survey.folders.assign(pointers_to(rows));
  // They are kernels if they stand among kernels.
  const bool is_evident = 2 * at_home > rows.size();
  survey.keep(std::move(rows), is_evident);
}

}  // namespace assay::analyze
