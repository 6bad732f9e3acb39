// A variable in each backend that lists its operators, or maps them to code.

#include <algorithm>
#include <map>

#include "analyze/registrations/idioms/survey.h"
#include "resolve/macros/arguments.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

/// A guessed table has at least this many operators that another backend has too.
constexpr size_t kFewestSharedEntries = 3;

/// Whether the name says "this backend's operators" and nothing narrower, as `int8_ops` does.
bool names_whole_table(const Survey& survey, std::string_view variable, FileId file,
                       bool has_value) {
  const Vocabulary& vocabulary = survey.vocabulary;
  Words words = name_words(variable);
  const bool is_support = vocabulary.has("support_words", words);
  const auto makes = [&](const std::string& word) {
    return is_register_word(word) || is_one_of(word, {"kernel", "kernels"}) ||
           vocabulary.is("maker_words", word);
  };
  if (!is_support && !(has_value && std::ranges::any_of(words, makes))) return false;
  vocabulary.take_backend(words);
  const Words of_folder = name_words(survey.folders.of(file)->name);
  const Words of_file = name_words(stem(survey.tree.files[file].path));
  return std::ranges::all_of(words, [&](const std::string& word) {
    return word.size() == 1 || makes(word) || vocabulary.is("support_words", word) ||
           vocabulary.is("collection_words", word) || vocabulary.names_operator({word}) ||
           std::ranges::count(of_folder, word) > 0 ||
           (word == words[0] && !of_file.empty() && word == of_file[0]);
  });
}

/// By the backend's folder, then by variable.
using VariableTables =
    std::map<std::string_view, std::map<std::string_view, std::vector<Registration>>>;

void read_entry(Survey& survey, FileId file, const KeyedCall& entry, VariableTables& guessed) {
  const resolve::MacroTokens tokens = unpack_tokens(entry.tokens);
  if (!resolve::opens_at(tokens, 1, "[")) return;
  const resolve::TokenSpan all = tokens;
  const auto close =
      static_cast<size_t>(std::ranges::find(all, "]", &MacroToken::text) - all.begin());
  const resolve::TokenSpan value = all.subspan(close + 1);
  if (value.size() == 1 && is_one_of(value[0].text, {"false", "nullptr", "NULL"})) return;
  const std::string_view variable = tokens[0].text;
  const MacroToken& key = all[close - 1];
  Registration row = survey.start("variable", variable, file, entry.line);
  row.name = resolve::is_literal(key) ? literal_content(key.text) : key.text;
  row.guard = survey.tree.files[file].facts.cpp->guards[entry.guard];
  if (!is_plain_name(row.name)) return;
  const BackendFolders::Folder* folder = survey.folders.of(file);
  if (row.backend.empty() && folder != nullptr) row.backend = folder->name;
  if (!row.is_discovered) {
    survey.keep({std::move(row)}, true);
  } else if (folder != nullptr && folder->is_sure &&
             names_whole_table(survey, variable, file, !value.empty())) {
    guessed[folder->path][variable].push_back(std::move(row));
  }
}

}  // namespace

void read_variables(Survey& survey) {
  VariableTables guessed;
  for (const FileId file : survey.own_files()) {
    const auto& macros = survey.tree.files[file].facts.macros;
    if (!macros) continue;
    for (const KeyedCall& entry : macros->dispatch.calls) read_entry(survey, file, entry, guessed);
  }
  // The first folder that has each name, or none if several have it.
  StringMap<std::string_view> homes;
  const auto note = [&](const Registration& row) {
    const BackendFolders::Folder* folder = survey.folders.of(row.file);
    const std::string_view path = folder != nullptr ? folder->path : "";
    std::string_view& home = homes.try_emplace(row.name, path).first->second;
    if (home != path) home = {};
  };
  for (const Registration& row : survey.rows) {
    if (is_one_of(row.kind, {"kernel", "operator"})) note(row);
  }
  for (const auto& [folder, tables] : guessed) {
    for (const auto& [variable, rows] : tables) std::ranges::for_each(rows, note);
  }
  for (auto& [folder, tables] : guessed) {
    for (auto& [variable, rows] : tables) {
      const size_t shared = std::ranges::count_if(
          rows, [&](const Registration& row) { return homes[row.name].empty(); });
      const bool is_evident = shared >= kFewestSharedEntries && 2 * shared > rows.size();
      survey.keep(std::move(rows), is_evident);
    }
  }
}

}  // namespace assay::analyze
