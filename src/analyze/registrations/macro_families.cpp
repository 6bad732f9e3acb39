// What the guessed macros of one framework say about each other.

#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/cells.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

using Tables = std::map<std::string_view, std::vector<Registration*>>;

/// Each word of the name, by the name with a star in its place.
std::map<std::string, std::string_view> words_by_frame(std::string_view macro) {
  std::map<std::string, std::string_view> words;
  for (const std::string_view word : split(macro, '_')) {
    const auto at = static_cast<size_t>(word.data() - macro.data());
    words.emplace(std::string(macro).replace(at, word.size(), "*"), word);
  }
  return words;
}

bool is_unplaced(const std::vector<Registration*>& rows) {
  return std::ranges::all_of(rows, &std::string::empty, &Registration::backend);
}

/// Beside `REGISTER_CUDA_KERNEL`, the `REGISTER_NATIVE_KERNEL` of the folder native/ is a
/// backend's.
void place_by_siblings(const Survey& survey, const Tables& tables) {
  StringSet frames;
  for (const auto& [macro, rows] : tables) {
    for (const auto& [frame, word] : words_by_frame(macro)) {
      if (survey.vocabulary.is_backend(to_lower(word))) frames.insert(frame);
    }
  }
  for (const auto& [macro, rows] : tables) {
    if (!is_unplaced(rows)) continue;
    for (const auto& [frame, word] : words_by_frame(macro)) {
      if (!frames.contains(frame)) continue;
      const std::string folder = to_lower(word);
      for (Registration* row : rows) {
        if (contains("/" + to_lower(survey.tree.files[row->file].path), "/" + folder + "/"))
          row->backend = folder;
      }
    }
  }
}

std::string without_noun(std::string_view name, const Vocabulary& vocabulary) {
  Words words = name_words(name);
  if (words.size() > 1 && vocabulary.names_operator({words.back()})) words.pop_back();
  return join(words, "");
}

/// A macro that gives neither backend nor code to what the backends implement only declares it.
void tell_keys(const Survey& survey, const Tables& tables) {
  StringMap<std::set<std::string_view>> backends;
  for (const Registration& row : survey.rows) {
    if (row.kind == "kernel" && !row.backend.empty())
      backends[without_noun(row.name, survey.vocabulary)].insert(row.backend);
  }
  const auto is_key = [&](const Registration* row) {
    return row->implementation.empty() && row->dtypes.empty() &&
           backends[without_noun(row->name, survey.vocabulary)].size() > 1;
  };
  for (const auto& [macro, rows] : tables) {
    if (!is_unplaced(rows) || 2 * std::ranges::count_if(rows, is_key) <= std::ssize(rows)) continue;
    for (Registration* row : rows) row->kind = "operator";
  }
}

}  // namespace

void compare_macros(Survey& survey) {
  Tables tables;
  for (Registration& row : survey.rows) {
    if (row.is_discovered && row.kind == "kernel") tables[row.macro].push_back(&row);
  }
  place_by_siblings(survey, tables);
  tell_keys(survey, tables);
}

}  // namespace assay::analyze
