#include "analyze/registrations/idioms/survey.h"

#include <algorithm>

#include "support/path.h"

namespace assay::analyze {

DeclaredTable::DeclaredTable(const config::Setting& setting)
    : idiom(setting["idiom"].text),
      kind(setting["kind"].is_set() ? setting["kind"].text : "kernel"),
      backend(setting["backend"].text),
      family(setting["family"].text),
      matches(setting["match"].strings()),
      paths(setting["paths"].strings()),
      functions(setting["functions"].strings()),
      backend_folders(setting["backend_folders"].strings()) {
  if ((idiom == "sql") != setting["sql"].is_set())
    setting.fail("an operator_table has the key 'sql' if, and only if, its idiom is sql");
  if (idiom != "sql" && matches.empty())
    setting.fail("an operator_table of the idiom " + idiom + " needs the key 'match'");
}

std::string folder_matching(std::string_view path, const std::vector<std::string>& globs) {
  for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string_view::npos;) {
    const std::string_view folder = path.substr(0, slash);
    for (const std::string& glob : globs) {
      if (!matches_glob(folder, glob)) continue;
      // Of `nova-*`, the name is what the star stands for.
      const std::string_view last = file_name(glob);
      const std::string_view name = file_name(folder);
      return std::string(last.ends_with('*') ? name.substr(std::min(last.find('*'), name.size()))
                                             : name);
    }
  }
  return {};
}

const DeclaredTable* Survey::declaration(std::string_view idiom, std::string_view marker,
                                         FileId file) const {
  const auto any_matches = [](const std::vector<std::string>& globs, std::string_view text) {
    return std::ranges::any_of(globs, [&](auto& glob) { return matches_glob(text, glob); });
  };
  const DeclaredTable* last = nullptr;
  for (const DeclaredTable& table : declared) {
    if (table.idiom == idiom && any_matches(table.matches, marker) &&
        (table.paths.empty() || any_matches(table.paths, tree.files[file].path))) {
      last = &table;
    }
  }
  return last;
}

Registration Survey::start(std::string_view idiom, std::string_view marker, FileId file,
                           int line) const {
  const DeclaredTable* table = declaration(idiom, marker, file);
  Registration row;
  row.file = file;
  row.line = line;
  row.idiom = idiom;
  row.macro = marker;
  row.kind = table != nullptr ? table->kind : "kernel";
  row.is_discovered = table == nullptr;
  if (table == nullptr) return row;
  row.family = table->family;
  row.backend = folder_matching(tree.files[file].path, table->backend_folders);
  if (row.backend.empty()) row.backend = table->backend;
  return row;
}

void Survey::keep(std::vector<Registration> table, bool is_evident) {
  for (Registration& row : table) {
    if (row.kind != "none" && (!row.is_discovered || (is_evident && may_guess)))
      rows.push_back(std::move(row));
  }
}

std::vector<FileId> Survey::own_files() const {
  std::vector<FileId> files;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (is_frameworks_own(tree.files[id])) files.push_back(id);
  }
  return files;
}

std::vector<Registration*> pointers_to(std::vector<Registration>& rows) {
  std::vector<Registration*> pointers;
  pointers.reserve(rows.size());
  for (Registration& row : rows) pointers.push_back(&row);
  return pointers;
}

size_t distinct_names(const std::vector<Registration>& rows) {
  resolve::NameSet names;
  for (const Registration& row : rows) names.insert(row.name);
  return names.size();
}

}  // namespace assay::analyze
