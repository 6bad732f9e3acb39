#include <algorithm>
#include <map>

#include "analyze/api/api_lister.h"
#include "analyze/api/passes.h"
#include "model/signatures.h"
#include "resolve/build/build_facts.h"
#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/api.h"

namespace assay::analyze {
namespace {

struct PublicHeaders {
  std::string_view origin;
  std::map<FileId, std::string> spellings;
};

bool matches_any_glob(std::string_view path, const std::vector<std::string>& globs) {
  return std::ranges::any_of(globs, [&](auto& glob) { return matches_glob(path, glob); });
}

/// The rest of a path after its first folder that has one of the names.
std::optional<std::string> path_after(std::string_view path, const StringSet& names) {
  for (size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
    const bool is_named = names.contains(to_lower(path.substr(0, slash)));
    path.remove_prefix(slash + 1);
    if (is_named) return std::string(path);
  }
  return std::nullopt;
}

PublicHeaders choose_headers(const Context& context, const StringSet& private_names) {
  const std::vector<std::string> globs = context.config["api"]["headers"].strings();
  const std::vector<std::string> excluded = context.config["api"]["exclude"].strings();
  const StringSet public_names = resolve::name_set(context.config["code"]["public_folders"]);
  PublicHeaders declared{"declared"};
  PublicHeaders installed{"installed"};
  PublicHeaders guessed{"folder"};
  for (FileId id = 0; id < context.tree.files.size(); ++id) {
    const File& file = context.tree.files[id];
    if (!is_header(file.path) || matches_any_glob(file.path, excluded)) continue;
    const auto in_public = path_after(file.path, public_names);
    const bool is_private = path_after(in_public.value_or(file.path), private_names).has_value();
    if (std::ranges::count(globs, file.path) != 0 ||
        (!is_private && matches_any_glob(file.path, globs)))
      declared.spellings[id] = in_public.value_or(file.path);
    if (is_private || file.role == Role::kVendored) continue;
    const auto copy = context.build->installed_headers.find(file.path);
    if (copy != context.build->installed_headers.end() && file.purpose != Purpose::kExample)
      installed.spellings[id] = copy->second;
    if (in_public && file.is_core()) guessed.spellings[id] = *in_public;
  }
  if (!globs.empty()) return declared;
  return installed.spellings.empty() ? guessed : installed;
}

/// Equal for the declarations of one thing in a file.
std::string overload_of(const SyntaxFacts& facts, size_t at) {
  const Symbol& symbol = facts.cpp->symbols[at];
  const Signature signature = facts.signatures->of(static_cast<int>(at)).value_or(Signature());
  std::string key = symbol.qualified_name + signature.template_head + signature.qualifiers;
  for (const auto& parameter : signature.parameters) key.append(",").append(parameter.type);
  return key.append(name_of(symbol.kind));
}

}  // namespace

void analyze_api(Context& context, Rows& rows) {
  StringSet private_names = resolve::name_set(context.config["layout"]["private_folders"]);
  private_names.merge(resolve::name_set(context.config["api"]["private_names"]));
  const PublicHeaders headers = choose_headers(context, private_names);
  const ApiLister lister(context.tree, private_names);
  for (const auto& [id, spelling] : headers.spellings) {
    if (spelling.empty()) {
      const std::string_view name = file_name(context.tree.files[id].path);
      rows.add(table::PublicHeader{.spelling = name, .origin = "elsewhere", .file = id});
      continue;
    }
    rows.add(table::PublicHeader{.spelling = spelling, .origin = headers.origin, .file = id});
    StringSet listed;
    for (const size_t at : lister.list(id)) {
      if (listed.insert(overload_of(context.tree.files[id].facts, at)).second)
        rows.add(table::ApiSymbol{.file = id, .symbol = at});
    }
  }
}

}  // namespace assay::analyze
