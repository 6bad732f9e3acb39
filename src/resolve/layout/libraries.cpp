#include "resolve/layout/libraries.h"

#include <algorithm>

#include "model/cpp_structure.h"
#include "model/format.h"
#include "model/text_facts.h"
#include "resolve/layout/homes.h"
#include "resolve/layout/written_targets.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

bool is_bazel_library(const File& file) {
  return file.language == Language::kBazel && file.facts.text &&
         format_of(file.path) == Format::kBazelPackage &&
         contains(file.facts.text->words, "_library ");
}

/// Numbers names from 1, in the order of their first use.
class Numbering {
 public:
  uint32_t operator()(std::string name) {
    return numbers_.try_emplace(std::move(name), numbers_.size() + 1).first->second;
  }

 private:
  StringMap<uint32_t> numbers_;
};

/// A header goes with the source file of its name.
std::string pair_key(const Homes& homes, const File& file) {
  return path_in(homes.of(parent_folder(file.path)), stem(file.path));
}

}  // namespace

bool is_program_entry(const File& file) {
  // One under an #if is a library's self-test.
  return file.facts.cpp && !is_header(file.path) &&
         std::ranges::any_of(file.facts.cpp->symbols, [](const Symbol& symbol) {
           return symbol.qualified_name == "main" && symbol.kind == SymbolKind::kFunction &&
                  symbol.has(Symbol::kDefinition) && symbol.guard == 0;
         });
}

Libraries find_libraries(const Tree& tree) {
  const Homes homes(tree);
  Libraries libraries;
  Numbering number;
  StringMap<uint32_t> target_of_pair;
  StringMap<uint32_t> only_target;  // Of a folder; 0 if it has several.
  for (const File& file : tree.files) {
    if (!is_bazel_library(file)) continue;
    const std::string_view folder = parent_folder(file.path);
    libraries.folders.emplace(folder, file_name(folder));
    // Bazel allows no cycle among targets, so files that a package lists one by one are apart.
    for (const std::string& word : file.facts.text->path_words) {
      const auto listed = tree.find(path_in(folder, word));
      if (!listed || !tree.files[*listed].facts.cpp) continue;
      const std::string key = pair_key(homes, tree.files[*listed]);
      target_of_pair.emplace(key, number("pair " + key));
    }
  }
  for (const WrittenTarget& target : find_written_targets(tree)) {
    const uint32_t id = number("target " + path_in(target.folder, target.name));
    libraries.folders.emplace(target.folder, target.name);
    if (auto [entry, is_new] = only_target.emplace(target.folder, id); entry->second != id)
      entry->second = 0;
    for (const FileId source : target.sources)
      target_of_pair.emplace(pair_key(homes, tree.files[source]), id);
  }
  for (const File& file : tree.files) {
    std::string_view folder = homes.of(parent_folder(file.path));
    while (!folder.empty() && !libraries.folders.contains(folder)) folder = parent_folder(folder);
    const bool is_program = is_program_entry(file);
    const uint32_t library = number(is_program ? file.path : std::string(folder) + "/");
    uint32_t target = 0;
    if (const auto only = only_target.find(folder); only != only_target.end())
      target = only->second;
    if (const auto named = target_of_pair.find(pair_key(homes, file));
        named != target_of_pair.end())
      target = named->second;
    libraries.by_folder.push_back(library);
    libraries.by_target.push_back(is_program || target == 0 ? library : target);
  }
  return libraries;
}

}  // namespace assay::resolve
