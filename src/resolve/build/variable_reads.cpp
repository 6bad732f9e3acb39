#include "resolve/build/variable_reads.h"

#include <algorithm>

#include "model/format.h"
#include "model/text_facts.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

constexpr size_t kMaxPatterns = 500;
/// A pattern with fewer known characters, such as ${${name}}, takes its name from a mention.
constexpr size_t kShortestPattern = 4;

}  // namespace

void VariableReads::watch(const std::string& name, Site declaration) {
  if (!computed_reads_.contains(name)) unread_.insert(name);
  declarations_.insert(declaration);
}

void VariableReads::read_word(std::string_view word) {
  if (const auto found = unread_.find(word); found != unread_.end()) unread_.erase(found);
}

void VariableReads::read_words(std::string_view text) {
  while (!text.empty() && !unread_.empty()) {
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_word_char));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (!word.empty()) read_word(word);
  }
}

void VariableReads::note_outside_project(FileId file, const CMakeCommand& command) {
  const std::string& name = command.name;
  if (name.starts_with("fetchcontent_") || name.starts_with("cpm")) hosts_.insert(file);
  if (command.arguments.empty()) return;
  const std::string& first = command.arguments.front().text;
  if (name == "find_package") outside_names_.insert(to_lower(first));
  if (name != "add_subdirectory") return;
  const auto folder = resolve_path(parent_folder(folders_.tree().files[file].path), first);
  if (!folders_.find(folder.value_or("") + "/CMakeLists.txt")) hosts_.insert(file);
}

void VariableReads::note_patterns(std::string_view text) {
  std::string pattern = cmake::as_pattern(text);
  const auto fits = [](char c) { return is_word_char(c) || c == '*'; };
  if (contains(pattern, "*") && std::ranges::all_of(pattern, fits) &&
      patterns_.size() < kMaxPatterns &&
      static_cast<size_t>(std::ranges::count_if(pattern, is_word_char)) >= kShortestPattern) {
    patterns_.insert(std::move(pattern));
  }
}

void VariableReads::read_script(FileId file, const CMakeScript& script) {
  for (const CMakeCommand& command : script.commands) {
    const std::string& name = command.name;
    if (name.starts_with("end") || name == "else" || name == "mark_as_advanced") continue;
    const bool sets_first =
        name == "set" || name == "unset" || declarations_.contains({file, command.line});
    note_outside_project(file, command);
    for (const CMakeArgument& argument : command.arguments) {
      const std::string_view text = argument.text;
      const bool is_set = sets_first && &argument == command.arguments.data();
      if (!is_set || contains(text, "$")) read_words(text);
      if (!is_set) read_word(text);
      if (name == "if" || name == "elseif") note_patterns(text);
      if (text.starts_with("${") && text.ends_with('}'))
        note_patterns(text.substr(2, text.size() - 3));
    }
  }
}

void VariableReads::search(const CodeSearch& search_code) {
  const Tree& tree = folders_.tree();
  for (const Gitlink& gitlink : tree.gitlinks)
    outside_names_.insert(to_lower(file_name(gitlink.path)));
  for (const File& file : tree.files) {
    if (file.facts.cmake) read_script(folders_.id_of(file), *file.facts.cmake);
  }
  for (const File& file : tree.files) {
    if (unread_.empty()) return;
    const bool has_words = file.facts.text && !file.facts.text->words.empty();
    if (has_words && format_of(file.path) == Format::kTemplate) read_words(file.facts.text->words);
  }
  for (const std::string& name : search_code(unread_)) unread_.erase(name);
}

std::optional<bool> VariableReads::is_read(const std::string& name, FileId file,
                                           bool is_option) const {
  if (!unread_.contains(name)) return true;
  const bool is_cmakes = name.starts_with("CMAKE_") || name.starts_with("CPACK_") ||
                         name.starts_with("CPM_") || name.starts_with("FETCHCONTENT_") ||
                         name.starts_with("HUNTER_") ||
                         is_one_of(name, {"BUILD_SHARED_LIBS", "BUILD_TESTING"});
  const std::string prefix = to_lower(name.substr(0, name.find('_')));
  const bool is_passed_on = is_option && (hosts_.contains(file) || outside_names_.contains(prefix));
  const auto covers = [&](const std::string& pattern) { return matches_wildcard(name, pattern); };
  if (is_cmakes || is_passed_on || !folders_.tree().subfolder.empty() ||
      std::ranges::any_of(patterns_, covers))
    return std::nullopt;
  return false;
}

}  // namespace assay::resolve
