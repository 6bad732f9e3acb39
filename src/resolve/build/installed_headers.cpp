#include "resolve/build/installed_headers.h"

#include <algorithm>

#include <re2/re2.h>

#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// The known folders of a destination that lie below the include path.
std::string below_include_path(std::string_view destination) {
  std::string folder;
  for (const std::string_view part : split(destination, '/')) {
    if (part == "include" || !cmake::is_known(part)) {
      folder.clear();
    } else if (!part.empty() && part != ".") {
      folder = path_in(folder, part);
    }
  }
  return folder;
}

/// Whether a destination is known, and is no place to include from: `share/templates`, `src`.
bool is_outside_include_path(std::string_view destination) {
  const std::string lower = to_lower(destination);
  return cmake::is_known(destination) && !lower.empty() && lower != "." &&
         std::ranges::none_of(split(lower, '/'), [](std::string_view part) {
           return part == "inc" || contains(part, "include") || contains(part, "header");
         });
}

/// Whether the PATTERN or REGEX at `at` matches the file, or with EXCLUDE a folder above it.
bool is_filtered(cmake::State& state, const cmake::Words& words, size_t at, std::string_view path,
                 bool excludes) {
  const std::string& filter = words[at + 1];
  const RE2* pattern = words[at] == "REGEX" ? state.pattern(filter) : nullptr;
  for (; !path.empty(); path = excludes ? parent_folder(path) : "") {
    const std::string whole = "/" + std::string(path);
    const bool matches =
        words[at] == "REGEX"
            ? pattern != nullptr && RE2::PartialMatch(whole, *pattern)
            : matches_wildcard(contains(filter, "/") ? std::string_view(whole) : file_name(path),
                               contains(filter, "/") ? "*/" + filter : filter);
    if (matches) return true;
  }
  return false;
}

bool passes_filters(cmake::State& state, const cmake::Words& words, std::string_view path) {
  bool is_wanted = !cmake::has_word(words, "FILES_MATCHING");
  for (size_t at = 0; at + 1 < words.size(); ++at) {
    if (words[at] != "PATTERN" && words[at] != "REGEX") continue;
    const bool excludes = at + 2 < words.size() && words[at + 2] == "EXCLUDE";
    if (!is_filtered(state, words, at, path, excludes)) continue;
    if (excludes) return false;
    is_wanted = true;
  }
  return is_wanted;
}

}  // namespace

void InstalledHeaders::add(const std::string& path, std::string_view destination,
                           const std::string& spelling) {
  std::string& kept = headers_[path];
  if (kept.empty() && !is_outside_include_path(destination)) kept = spelling;
  if (kept.empty()) elsewhere_.try_emplace(path, spelling);
}

void InstalledHeaders::finish(BuildFacts& facts) {
  // With no header in an include folder, users must be meant to include from where they are.
  const bool has_include_path =
      std::ranges::any_of(headers_, [](const auto& one) { return !one.second.empty(); });
  facts.installed_headers = std::move(has_include_path ? headers_ : elsewhere_);
}

void InstalledHeaders::add_files(const cmake::State& state, std::span<const std::string> words,
                                 std::string_view destination) {
  const std::string folder = below_include_path(destination);
  for (const std::string& word : words) {
    const auto path = is_header(word) ? state.tree_path(word) : std::nullopt;
    if (path && state.folders.find(*path))
      add(*path, destination, path_in(folder, file_name(*path)));
  }
}

void InstalledHeaders::add_folders(cmake::State& state, const cmake::Words& words) {
  const std::string_view destination = cmake::word_after(words, "DESTINATION");
  for (size_t at = 1; at < words.size() && !is_one_of(words[at], {"DESTINATION", "TYPE"}); ++at) {
    const auto folder = state.tree_path(words[at]);
    if (!folder || !state.folders.is_folder(*folder)) continue;
    // Without a final slash, the folder itself is copied too.
    const bool is_content = words[at].ends_with('/') || words[at].ends_with('.');
    const std::string_view base = is_content ? std::string_view(*folder) : parent_folder(*folder);
    const std::span<const File> files = state.folders.files_under(*folder);
    state.work.spend_on_names(files.size());
    for (const File& file : files) {
      if (!is_header(file.path)) continue;
      const std::string rest = file.path.substr(base.empty() ? 0 : base.size() + 1);
      if (passes_filters(state, words, rest))
        add(file.path, destination.empty() ? "" : path_in(destination, parent_folder(rest)),
            below_include_path(path_in(destination, rest)));
    }
  }
}

void InstalledHeaders::add_file_sets(const cmake::State& state, const cmake::Words& words) {
  bool is_public = false;
  bool is_in_set = false;
  for (const std::string& word : words) {
    if (is_one_of(word, {"PUBLIC", "INTERFACE", "PRIVATE"})) {
      is_public = word != "PRIVATE";
      is_in_set = false;
    }
    is_in_set |= word == "FILE_SET";
    if (is_public && is_in_set) add_files(state, {&word, 1}, "");
  }
}

bool InstalledHeaders::see(cmake::State& state, const CMakeCommand& command) {
  if (state.reach == Reach::kNo) return false;
  const auto says = [&](std::string_view word) {
    return std::ranges::count(command.arguments, word, &CMakeArgument::text) != 0;
  };
  const size_t known = headers_.size();
  if (command.name == "install" && says("FILES")) {
    // Each list may have its own conditions, and their combinations do not matter.
    const cmake::Words words = expand_flat(state, command.arguments);
    add_files(state, words, cmake::word_after(words, "DESTINATION"));
  } else if (command.name == "install" && says("DIRECTORY")) {
    for (const cmake::Variant& variant : expand(state, command.arguments))
      add_folders(state, variant.words);
  } else if (is_one_of(command.name, {"set_target_properties", "set_property"}) &&
             says("PUBLIC_HEADER")) {
    cmake::Words paths;
    bool is_public = false;
    for (const std::string& word : expand_flat(state, command.arguments)) {
      if (is_macro_case(word)) is_public = word == "PUBLIC_HEADER";
      if (is_public) cmake::split_list(word, paths);
    }
    add_files(state, paths, "");
  } else if (command.name == "target_sources" && says("FILE_SET")) {
    add_file_sets(state, expand_flat(state, command.arguments));
  }
  return headers_.size() > known;
}

}  // namespace assay::resolve
