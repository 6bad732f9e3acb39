// Tables outside C++: lists in YAML, records in TableGen, and decorators in Python.

#include <algorithm>
#include <map>

#include "analyze/registrations/idioms/survey.h"
#include "model/python_module.h"
#include "model/yaml_facts.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

StringSet names_of_kind(const std::vector<Registration>& rows, std::string_view kind) {
  StringSet names;
  for (const Registration& row : rows) {
    if (row.kind == kind) names.insert(row.name);
  }
  return names;
}

bool is_mostly_among(const std::vector<Registration>& rows, const StringSet& names) {
  const auto is_among = [&](const Registration& row) { return names.contains(row.name); };
  return 2 * std::ranges::count_if(rows, is_among) > std::ssize(rows);
}

bool is_tablegen(const File& file) { return extension(file.path) == ".td"; }

/// As in `backend: x` beside `args: (Tensor x)`: the argument decides the backend at run time.
bool names_argument(const std::vector<YamlField>& entry, const YamlField& field) {
  return std::ranges::any_of(entry, [&](const YamlField& other) {
    return other.value.starts_with('(') && contains(other.value, " " + field.value);
  });
}

/// A key such as `kernel_name: relu_out` names a kernel, and `dispatch.CPU, CUDA: relu` two.
void read_yaml_entry(const Survey& survey, FileId file, const std::vector<YamlField>& entry,
                     std::vector<Registration>& rows) {
  const Vocabulary& vocabulary = survey.vocabulary;
  const auto head = std::ranges::find_if(entry, [&](const YamlField& field) {
    return survey.declaration("yaml", field.key, file) != nullptr ||
           vocabulary.is("name_keys", field.key);
  });
  if (head == entry.end()) return;
  Registration row = survey.start("yaml", head->key, file, head->line);
  row.name = trim(std::string_view(head->value).substr(0, head->value.find('(')));
  if (!is_plain_name(row.name)) return;
  std::vector<std::string> backends;
  bool has_kernel = false;
  for (const YamlField& field : entry) {
    const std::string_view last = last_name(field.key);
    const bool is_kernel = vocabulary.has("kernel_keys", name_words(first_name(field.key)));
    if (vocabulary.is("backend_parents", last) && is_plain_name(field.value)) {
      if (!names_argument(entry, field)) backends.push_back(field.value);
    } else if (is_kernel && vocabulary.names_backend(trim(split(last, ',')[0]))) {
      for (const std::string_view backend : split(last, ',')) backends.emplace_back(trim(backend));
      has_kernel = true;
    } else if (vocabulary.has("kernel_keys", name_words(last)) && is_plain_name(field.value)) {
      if (!has_kernel) row.implementation = field.value;
      has_kernel = true;
    }
  }
  if (!has_kernel && backends.empty() && row.is_discovered) return;
  std::ranges::move(on_each_backend(row, backends), std::back_inserter(rows));
}

/// By the function's last name.
using PythonTables = std::map<std::string_view, std::vector<Registration>>;

void read_python_file(const Survey& survey, FileId file, PythonTables& tables) {
  const PythonModule& module = *survey.tree.files[file].facts.python;
  const Uses& uses = module.uses;
  const Use* previous = nullptr;
  for (const Use& use : uses.all) {
    if (use.kind != Use::Kind::kString || use.callee == 0) continue;
    const std::string_view callee = uses.text(use.callee);
    const std::string_view value = uses.text(use.value);
    const std::string_view marker = last_name(callee) == "register" ? callee : last_name(callee);
    if (!mentions_registering(marker) && survey.declaration("decorator", marker, file) == nullptr)
      continue;
    std::vector<Registration>& rows = tables[marker];
    const bool goes_on = previous != nullptr && previous->callee == use.callee &&
                         previous->owner == use.owner && use.line - previous->line <= 1;
    if (survey.vocabulary.names_backend(value)) {
      if (goes_on && !rows.back().name.empty()) {
        rows.back().backend = value;
      } else {
        rows.push_back(survey.start("decorator", marker, file, use.line));
        rows.back().backend = value;
        previous = &use;
      }
    } else if ((!goes_on || use.line != previous->line) &&
               (use.name == 0 || survey.vocabulary.is("name_keys", uses.text(use.name)))) {
      rows.push_back(survey.start("decorator", marker, file, use.line));
      rows.back().name = value;
      if (use.owner >= 0 && module.symbols[use.owner].line >= use.line)
        rows.back().implementation = module.symbols[use.owner].name;
      previous = &use;
    }
  }
}

/// Removes and returns the uses whose only string is their backend.
std::vector<Registration> take_unnamed(std::vector<Registration>& rows) {
  const auto is_unnamed = [](const Registration& row) {
    return row.name.empty() || row.name == row.backend;
  };
  std::vector<Registration> unnamed;
  std::ranges::copy_if(rows, std::back_inserter(unnamed), is_unnamed);
  std::erase_if(rows, is_unnamed);
  return unnamed;
}

}  // namespace

void read_yaml_lists(Survey& survey) {
  const StringSet registered = names_of_kind(survey.rows, "kernel");
  for (const FileId id : survey.own_files()) {
    const File& file = survey.tree.files[id];
    const auto describes = [&](const std::string& glob) { return matches_glob(file.path, glob); };
    if (!file.facts.yaml || is_tablegen(file) ||
        std::ranges::any_of(survey.described_yaml, describes)) {
      continue;
    }
    // Data has no role that says it belongs to a test.
    if (survey.vocabulary.is_about_tooling(name_words(parent_folder(file.path)))) continue;
    std::vector<Registration> rows;
    for (const auto& entry : file.facts.yaml->entries) read_yaml_entry(survey, id, entry, rows);
    if (rows.empty()) continue;
    // A list that names kernels which C++ registers only refers to them.
    const bool is_evident =
        (rows[0].macro != "name" || survey.vocabulary.names_operator(name_words(file.path))) &&
        std::ranges::any_of(rows,
                            [&](const Registration& row) {
                              return !row.backend.empty() ||
                                     !registered.contains(row.implementation);
                            }) &&
        !(is_mostly_among(rows, registered) && rows[0].backend.empty());
    const BackendFolders::Folder* folder = survey.folders.of(id);
    for (Registration& row : rows) {
      if (!row.backend.empty()) continue;
      row.backend = folder != nullptr && folder->is_sure ? std::string_view(folder->name)
                                                         : file_name(parent_folder(file.path));
    }
    survey.keep(std::move(rows), is_evident);
  }
}

void read_tablegen(Survey& survey) {
  for (const FileId id : survey.own_files()) {
    const File& file = survey.tree.files[id];
    if (!file.facts.yaml || !is_tablegen(file)) continue;
    std::vector<Registration> rows;
    for (const std::vector<YamlField>& record : file.facts.yaml->entries) {
      const auto& [def, base, key] = std::tie(record[0], record[1], record[2]);
      Registration row = survey.start("tablegen", base.value, id, def.line);
      const Words words = name_words(base.value);
      if (row.is_discovered && (words.empty() || !survey.vocabulary.names_operator({words.back()})))
        continue;
      row.name = key.value.empty() ? def.value : key.value;
      row.implementation = def.value;
      if (row.backend.empty()) row.backend = survey.vocabulary.backend_among(words);
      rows.push_back(std::move(row));
    }
    survey.folders.assign(pointers_to(rows));
    for (Registration& row : rows) {
      // With no backend, a record only says what the operator is.
      if (row.is_discovered && row.backend.empty()) row.kind = "operator";
    }
    survey.keep(std::move(rows), true);
  }
}

void read_decorators(Survey& survey) {
  PythonTables tables;
  for (const FileId file : survey.own_files()) {
    if (survey.tree.files[file].facts.python) read_python_file(survey, file, tables);
  }
  const StringSet operators = names_of_kind(survey.rows, "operator");
  const auto placed = std::ranges::count_if(survey.rows, [](const Registration& row) {
    return row.kind == "kernel" && !row.backend.empty();
  });
  for (auto& [marker, rows] : tables) {
    survey.folders.assign(pointers_to(rows));
    const std::vector<Registration> unnamed = take_unnamed(rows);
    const Words words = name_words(marker);
    const std::string_view kind = survey.vocabulary.kind(words);
    const bool has_backends =
        std::ranges::any_of(rows, [](auto& row) { return !row.backend.empty(); });
    const bool says_kernel = kind == "kernel" || (kind == "operator" && has_backends);
    const bool ends_in_noun = !words.empty() && !survey.vocabulary.kind({words.back()}).empty();
    const bool is_evident =
        distinct_names(rows) > 1 &&
        // Beside a larger table by device, a guess for every device would hide its gaps.
        (has_backends || placed < std::ssize(rows)) && !survey.vocabulary.is_about_tooling(words) &&
        ((says_kernel && ends_in_noun) || (kind.empty() && is_mostly_among(rows, operators)));
    for (Registration& row : rows) {
      // What gives an operator its computation without naming a device gives it for all.
      if (row.backend.empty() && !has_backends) row.backend = "*";
    }
    const size_t before = survey.rows.size();
    survey.keep(std::move(rows), is_evident);
    if (survey.rows.size() == before || !has_backends) continue;
    for (const Registration& row : unnamed) {
      survey.unexpanded.push_back({row.file, row.line, row.macro, kComputedName, row.backend});
    }
  }
}

}  // namespace assay::analyze
