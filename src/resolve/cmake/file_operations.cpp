#include <algorithm>

#include <re2/re2.h>

#include "model/text_facts.h"
#include "resolve/cmake/operations.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

using Text = std::optional<std::string>;

constexpr size_t kReadCost = 100;

std::string relative_path(std::string_view folder, std::string_view path) {
  std::string up;
  for (; !folder.empty() && !is_under(path, folder); folder = parent_folder(folder)) up += "../";
  return up.append(path.substr(std::min(path.size(), folder.size() + 1)));
}

/// What is outside the scanned tree, or may be downloaded into it, is not known.
Text glob(const Operation& operation) {
  State& state = operation.state;
  const std::string base(word_after(operation.words, "RELATIVE"));
  const std::string base_folder = absolute_path(state.source_folder, base);
  Words matches;
  for (size_t at = 2; at < operation.words.size(); ++at) {
    const std::string& word = operation.word(at);
    if (is_one_of(word, {"RELATIVE", "LIST_DIRECTORIES"})) ++at;
    if (is_macro_case(word)) continue;
    const auto pattern = state.tree_path(word);
    if (!pattern || !is_known(word) || state.folders.gitlink_at(*pattern) != nullptr)
      return std::nullopt;
    size_t tried = 0;
    const auto paths = state.folders.glob(*pattern, operation.word(0) == "GLOB_RECURSE", tried);
    state.work.spend_on_names(tried);
    if (paths.empty() && !contains(word, "*")) return std::nullopt;
    for (const std::string_view path : paths) {
      const std::string absolute = std::string(kSourceRoot).append("/").append(path);
      matches.push_back(base.empty() ? absolute : relative_path(base_folder, absolute));
    }
  }
  return join_list(matches);
}

Text read_file(const Operation& operation) {
  State& state = operation.state;
  const auto path = state.tree_path(operation.word(1));
  const auto file = path ? state.folders.find(*path) : std::nullopt;
  const TextFacts* facts = file ? state.folders.tree().files[*file].facts.text.get() : nullptr;
  if (facts == nullptr || has_word(operation.words, "HEX")) return std::nullopt;
  // Versions are read from headers and text files. Scripts that scan every source give only code.
  if (is_c_family(language_of(*path)) && !is_header(*path)) return std::nullopt;
  state.work.spend(kReadCost);
  const Text& content = facts->content;
  if (!content) return std::nullopt;
  state.work.spend_on_text(content->size());
  if (operation.word(0) == "READ") return content;
  const RE2* filter = state.pattern(std::string(word_after(operation.words, "REGEX")));
  if (filter == nullptr) return std::nullopt;
  Words lines;
  for (const std::string_view line : split_lines(*content)) {
    if (RE2::PartialMatch(line, *filter)) lines.push_back(replace_all(line, ";", "\\;"));
  }
  return join_list(lines);
}

}  // namespace

void apply_file(Operation& operation) {
  const std::string& mode = operation.word(0);
  if (mode.starts_with("GLOB")) {
    operation.set_if_known(operation.word(1), glob(operation));
  } else if (mode == "READ" || mode == "STRINGS") {
    operation.set_if_known(operation.word(2), read_file(operation));
  } else if (mode == "TO_NATIVE_PATH" || mode == "TO_CMAKE_PATH") {
    operation.set(operation.word(2), operation.word(1));
  } else if (mode == "REAL_PATH") {
    operation.set(operation.word(2),
                  absolute_path(operation.state.source_folder, operation.word(1)));
  } else if (mode == "RELATIVE_PATH" && is_known(operation.word(2)) &&
             is_known(operation.word(3))) {
    operation.set(operation.word(1), relative_path(absolute_path("/", operation.word(2)),
                                                   absolute_path("/", operation.word(3))));
  } else {
    operation.set_if_known(operation.word(mode == "RELATIVE_PATH" ? 1 : 2), std::nullopt);
  }
}

void apply_filename_component(Operation& operation) {
  const std::string& path = operation.word(1);
  const std::string& mode = operation.word(2);
  const std::string_view name = file_name(path);
  Text result;
  if (mode == "ABSOLUTE" || mode == "REALPATH") {
    const std::string& folder = operation.state.source_folder;
    const std::string base = absolute_path(folder, word_after(operation.words, "BASE_DIR"));
    if (is_known(base)) result = absolute_path(base, path);
  } else if (is_known(name) || !name.ends_with('}')) {
    if (mode == "DIRECTORY" || mode == "PATH") result = parent_folder(path);
    if (mode == "NAME") result = name;
    if (mode == "NAME_WE") result = stem(name);
    if (mode == "EXT") result = name.substr(stem(name).size());
    if (mode == "NAME_WLE") result = name.substr(0, name.size() - extension(name).size());
    if (mode == "LAST_EXT") result = extension(name);
  }
  operation.set_if_known(operation.word(0), result);
}

}  // namespace assay::resolve::cmake
