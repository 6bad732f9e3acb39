#include "analyze/registrations/folder_macros.h"

#include <map>

#include "analyze/registrations/idioms/survey.h"
#include "resolve/macros/arguments.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

/// Names on several backends, for a macro whose name says that it is about operators, and for
/// others.
constexpr size_t kFewestRecurringNamed = 1;
constexpr size_t kFewestRecurring = 3;

/// By the parent of the backends' folders, then by macro.
using FolderUses =
    std::map<std::string_view, std::map<std::string_view, std::vector<Registration>>>;

FolderUses gather_uses(const Tree& tree, const BackendFolders& folders) {
  FolderUses all;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (!file.facts.macros || folders.of(id) == nullptr || !is_frameworks_own(file)) continue;
    for (const MacroUse& use : file.facts.macros->uses) {
      if (use.variants.empty() || !is_macro_case(use.name) ||
          (use.scope != MacroUse::Scope::kNamespace && !mentions_registering(use.name))) {
        continue;
      }
      const resolve::MacroTokens tokens = unpack_tokens(use.variants[0]);
      if (tokens.size() < 4 || !tokens[1].is("(")) continue;
      const std::vector<resolve::TokenSpan> arguments = resolve::read_call(tokens, 0).arguments;
      Registration& row = all[parent_folder(folders.of(id)->path)][use.name].emplace_back();
      row.file = id;
      if (!arguments.empty()) row.name = resolve::spelling(arguments[0]);
    }
  }
  return all;
}

bool is_table(std::string_view macro, std::vector<Registration>& uses,
              const BackendFolders::Spread& spread, const Vocabulary& vocabulary) {
  const Words words = name_words(macro);
  const std::string_view kind = vocabulary.kind(words);
  const bool is_named = vocabulary.names_operator(words);
  const auto types = std::ranges::count_if(
      uses, [&](const Registration& use) { return vocabulary.names_dtype(use.name); });
  return (is_named || kind.empty()) && !vocabulary.is_excluded(words) && types == 0 &&
         spread.recurring >= (is_named ? kFewestRecurringNamed : kFewestRecurring) &&
         distinct_names(uses) > 1 && 3 * spread.cells >= 2 * uses.size() &&
         4 * spread.recurring >= distinct_names(uses);
}

}  // namespace

resolve::NameSet find_folder_macros(const Tree& tree, const BackendFolders& folders,
                                    const Vocabulary& vocabulary) {
  resolve::NameSet found;
  for (auto& [parent, macros] : gather_uses(tree, folders)) {
    std::string_view best;
    size_t most = 0;
    size_t registered = 0;
    for (auto& [macro, uses] : macros) {
      const BackendFolders::Spread spread = folders.spread(pointers_to(uses));
      if (!is_table(macro, uses, spread, vocabulary)) {
        const bool registers =
            mentions_registering(macro) && vocabulary.names_operator(name_words(macro));
        registered += registers ? spread.cells : 0;
      } else if (spread.cells > most) {
        best = macro;
        most = spread.cells;
      }
    }
    if (most > registered) found.insert(best);
  }
  return found;
}

}  // namespace assay::analyze
