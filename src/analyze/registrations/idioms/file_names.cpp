// A file for each operator in each backend's folder, with or without a list of them in CMake.

#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/idioms/survey.h"
#include "model/cmake_script.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

constexpr size_t kFewestListed = 2;
/// With no list, nothing else says that the files are operators.
constexpr size_t kFewestUnlisted = 5;
/// The backend of the files that lie beside the backends' folders.
constexpr std::string_view kPortable = "generic";

/// The source files, by what is left of their names without a backend's.
using FilesByKey = std::map<std::string, std::vector<FileId>>;

std::string key_of(Words words, const BackendFolders::Folder* folder) {
  std::string key = join(words, "");
  if (folder == nullptr) return key;
  const std::string backend = join(name_words(folder->name), "");
  if (key.size() > backend.size() && key.ends_with(backend))
    key.resize(key.size() - backend.size());
  if (words.size() > 1 && words[0] == backend) key.erase(0, backend.size());
  return key;
}

FilesByKey index_files(const Survey& survey) {
  FilesByKey files;
  for (const FileId id : survey.own_files()) {
    const File& file = survey.tree.files[id];
    if (file.facts.cpp && !is_header(file.path))
      files[key_of(name_words(stem(file.path)), survey.folders.of(id))].push_back(id);
  }
  return files;
}

/// The folder that holds the backends' folders, if the file lies in one or beside them.
std::string_view home_of(const Survey& survey, FileId file) {
  const BackendFolders::Folder* folder = survey.folders.of(file);
  const std::string_view path = survey.tree.files[file].path;
  return parent_folder(folder != nullptr ? folder->path : path);
}

struct Listed {
  FileId file;
  const CMakeCommand* command;
  const std::vector<FileId>* sources;
};

void read_list(Survey& survey, std::string_view command, const std::vector<Listed>& list,
               size_t calls) {
  std::map<std::string_view, size_t> homes;
  for (const Listed& entry : list) {
    for (const FileId source : *entry.sources) ++homes[home_of(survey, source)];
  }
  const std::string_view home =
      std::ranges::max_element(homes, {}, [](auto& entry) { return entry.second; })->first;
  std::vector<Registration> rows;
  for (const Listed& entry : list) {
    Registration row = survey.start("files", command, entry.file, 1);
    row.name = entry.command->arguments[0].text;
    for (const FileId source : *entry.sources) {
      if (home_of(survey, source) != home) continue;
      const BackendFolders::Folder* folder = survey.folders.of(source);
      row.file = source;
      row.backend = folder != nullptr ? std::string_view(folder->name) : kPortable;
      rows.push_back(row);
    }
  }
  // A folder that only stands beside devices must share its operators with them.
  const BackendFolders::Spread spread = survey.folders.spread(pointers_to(rows));
  std::erase_if(rows, [&](const Registration& row) {
    return row.is_discovered && row.backend != kPortable &&
           !spread.has(survey.folders.of(row.file));
  });
  std::set<std::string> backends;
  for (const Registration& row : rows) backends.insert(row.backend);
  const size_t names = distinct_names(rows);
  const std::string_view lister = parent_folder(survey.tree.files[list[0].file].path);
  const bool is_above =
      survey.folders.of(list[0].file) == nullptr && is_under(home, parent_folder(lister));
  const bool is_evident = is_above && names >= kFewestListed && 2 * names > calls &&
                          backends.size() > 1 && rows.size() > names &&
                          !survey.vocabulary.is_about_tooling(name_words(command)) &&
                          (survey.vocabulary.names_operator(name_words(command)) ||
                           survey.vocabulary.names_operator(name_words(file_name(home))));
  const size_t before = survey.rows.size();
  survey.keep(std::move(rows), is_evident);
  if (survey.rows.size() == before || backends.erase(std::string(kPortable)) == 0) return;
  for (const std::string& backend : backends) survey.falls_back_to[backend] = kPortable;
}

void read_lists(Survey& survey, const FilesByKey& files) {
  std::map<std::string_view, std::vector<Listed>> lists;
  std::map<std::string_view, size_t> calls;
  for (const FileId id : survey.own_files()) {
    const auto& script = survey.tree.files[id].facts.cmake;
    if (!script) continue;
    for (const CMakeCommand& command : script->commands) {
      if (command.arguments.empty() || !is_identifier(command.arguments[0].text)) continue;
      ++calls[command.name];
      const auto sources = files.find(key_of(name_words(command.arguments[0].text), nullptr));
      if (sources != files.end()) lists[command.name].push_back({id, &command, &sources->second});
    }
  }
  StringSet registered;
  std::set<FileId> registering;
  for (const Registration& row : survey.rows) {
    if (row.kind != "kernel") continue;
    registered.insert(to_lower(row.name));
    registering.insert(row.file);
  }
  // The lists of the operators' tests and benchmarks name the same files, but fewer of them.
  std::vector<std::string_view> commands;
  for (const auto& [command, list] : lists) commands.push_back(command);
  std::ranges::stable_sort(commands, std::greater(),
                           [&](auto command) { return lists[command].size(); });
  for (const std::string_view command : commands) {
    const std::vector<Listed>& list = lists[command];
    // Where the sources register themselves, the list only builds them.
    const auto known = std::ranges::count_if(list, [&](const Listed& entry) {
      return registered.contains(to_lower(entry.command->arguments[0].text)) ||
             std::ranges::any_of(*entry.sources,
                                 [&](FileId id) { return registering.contains(id); });
    });
    if (2 * known >= std::ssize(list) &&
        survey.declaration("files", command, list[0].file) == nullptr)
      continue;
    const size_t before = survey.rows.size();
    read_list(survey, command, list, calls[command]);
    for (size_t i = before; i < survey.rows.size(); ++i)
      registered.insert(to_lower(survey.rows[i].name));
  }
}

/// Files count only under a folder named for operators, such as kernels/cuda or cuda/ops.
void read_unlisted(Survey& survey, const FilesByKey& files) {
  std::vector<Registration> rows;
  for (const auto& [key, sources] : files) {
    for (const FileId source : sources) {
      const BackendFolders::Folder* folder = survey.folders.of(source);
      const std::string_view path = survey.tree.files[source].path;
      if (folder == nullptr || !folder->is_sure) continue;
      const std::string_view noun = parent_folder(path) == folder->path
                                        ? file_name(parent_folder(folder->path))
                                        : parent_folder(path).substr(folder->path.size() + 1);
      Words words = name_words(stem(path));
      std::erase(words, to_lower(folder->name));
      if (contains(noun, "/") || !survey.vocabulary.names_operator(name_words(noun)) ||
          words.empty() || survey.vocabulary.is("shared_folders", words.back())) {
        continue;
      }
      rows.push_back(survey.start("files", noun, source, 1));
      rows.back().name = join(words, "_");
      rows.back().backend = folder->name;
    }
  }
  const size_t recurring = survey.folders.spread(pointers_to(rows)).recurring;
  const bool is_evident = recurring >= kFewestUnlisted && 2 * recurring > distinct_names(rows);
  survey.keep(std::move(rows), is_evident);
}

/// As in ops/pool_cpu.cc and ops/pool_gpu.cu.
void read_suffixed(Survey& survey, const FilesByKey& files) {
  std::vector<Registration> rows;
  std::map<std::string, std::set<std::string>> backends;
  for (const auto& [key, sources] : files) {
    for (const FileId source : sources) {
      const std::string_view path = survey.tree.files[source].path;
      const std::string_view noun = file_name(parent_folder(path));
      if (!survey.vocabulary.names_operator(name_words(noun))) continue;
      Registration row = survey.start("files", noun, source, 1);
      std::string_view name = stem(path);
      for (size_t cut = 0; (cut = name.rfind('_')) != std::string_view::npos &&
                           survey.vocabulary.is_backend(to_lower(name.substr(cut + 1)));) {
        if (row.backend.empty()) row.backend = name.substr(cut + 1);
        name = name.substr(0, cut);
      }
      row.name = name;
      if (row.backend.empty()) continue;
      backends[row.name].insert(row.backend);
      rows.push_back(std::move(row));
    }
  }
  const size_t recurring =
      std::ranges::count_if(backends, [](auto& entry) { return entry.second.size() > 1; });
  survey.keep(std::move(rows), recurring >= kFewestUnlisted && 2 * recurring > backends.size());
}

}  // namespace

void read_file_names(Survey& survey) {
  const FilesByKey files = index_files(survey);
  read_lists(survey, files);
  for (const auto read : {read_unlisted, read_suffixed}) {
    if (std::ranges::count(survey.rows, "kernel", &Registration::kind) == 0) read(survey, files);
  }
}

}  // namespace assay::analyze
