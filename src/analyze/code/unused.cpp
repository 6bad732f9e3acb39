#include <algorithm>
#include <map>

#include "analyze/code/steps.h"
#include "model/cmake_script.h"
#include "model/code_marks.h"
#include "model/text_facts.h"
#include "resolve/includes/include_graph.h"
#include "resolve/symbols/symbol_graph.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

struct Folder {
  size_t headers = 0;
  std::vector<FileId> unused;
  bool has_sources = false;

  /// Several headers with no includer, where they are over a third of all or the folder is a
  /// header-only library, have their users outside the repository.
  bool serves_outsiders() const {
    return unused.size() >= 3 && (unused.size() * 3 > headers || !has_sources);
  }
};

/// Whether nothing but the file itself and what it includes can name its internal functions.
bool is_closed_unit(const Context& context, FileId id) {
  const File& file = context.tree.files[id];
  return file.role == Role::kSource && !is_header(file.path) &&
         file.facts.status == FileStatus::kIndexed && !file.facts.marks->has_computed_include &&
         !is_device_language(file.language) && context.includes->included_by[id].empty();
}

/// The includes that did not resolve to one file of the tree.
std::vector<const Include*> open_includes(const Context& context, FileId id) {
  std::vector<const Include*> open;
  for (const Include& include : context.tree.files[id].facts.cpp->includes) {
    if (!std::ranges::binary_search(context.includes->includes[id], include.line, {},
                                    &resolve::IncludeEdge::line)) {
      open.push_back(&include);
    }
  }
  return open;
}

/// The lower-case file names that an open include, a string or a macro may mean.
StringSet names_in_code(const Context& context) {
  StringSet names;
  for (const FileId id : resolve::parsed_files(context.tree)) {
    for (const Include* include : open_includes(context, id)) {
      names.insert(to_lower(file_name(replace_all(include->spelling, "\\", "/"))));
    }
    for (const std::string& name : context.tree.files[id].facts.marks->named_headers) {
      names.insert(to_lower(name));
    }
  }
  return names;
}

/// Adds the headers that build files install or feed to a tool, that generators write includes
/// for, and that documents tell users to include.
void add_names_in_other_files(const Tree& tree, StringSet& names) {
  for (const File& file : tree.files) {
    // A symbolic link is not read, and mostly publishes a header of its own name.
    if (is_header(file.path) && !file.facts.cpp) names.insert(to_lower(file_name(file.path)));
    if (!file.facts.text || (file.role == Role::kTest && file.language == Language::kPython))
      continue;
    names.insert(file.facts.text->named_headers.begin(), file.facts.text->named_headers.end());
  }
}

/// The words that CMake code hands to the project's own commands, which may add an extension.
StringSet stems_in_build(const Tree& tree) {
  StringSet commands;
  std::vector<const CMakeCommand*> calls;
  for (const File& file : tree.files) {
    if (!file.facts.cmake) continue;
    for (const CMakeCommand& command : file.facts.cmake->commands) {
      if (command.arguments.empty()) continue;
      calls.push_back(&command);
      if (is_one_of(command.name, {"function", "macro"}))
        commands.insert(to_lower(command.arguments.front().text));
    }
  }
  StringSet stems;
  for (const CMakeCommand* call : calls) {
    if (!commands.contains(call->name)) continue;
    for (const CMakeArgument& argument : call->arguments) stems.emplace(file_name(argument.text));
  }
  return stems;
}

/// The first thing that a header defines; null for an umbrella, and for a header that only declares
/// what other files define, which a build may gather into an umbrella.
const Symbol* first_definition(const CppStructure& header) {
  const auto symbol = std::ranges::find_if(header.symbols, [](const Symbol& candidate) {
    return (candidate.is_callable() || candidate.is_record()) && candidate.has(Symbol::kDefinition);
  });
  return symbol == header.symbols.end() ? nullptr : &*symbol;
}

std::vector<FileId> headers_with_no_includer(const Context& context) {
  const Tree& tree = context.tree;
  const StringSet named = names_in_code(context);
  StringSet computed_folders;
  std::map<std::string_view, Folder> folders;
  for (const FileId id : resolve::parsed_files(tree)) {
    const File& file = tree.files[id];
    if (file.facts.marks->has_computed_include) computed_folders.emplace(parent_folder(file.path));
    if (file.role != Role::kSource) continue;
    Folder& folder = folders[parent_folder(file.path)];
    if (!is_header(file.path)) {
      folder.has_sources = true;
      continue;
    }
    ++folder.headers;
    if (context.includes->included_by[id].empty() &&
        !named.contains(to_lower(file_name(file.path)))) {
      folder.unused.push_back(id);
    }
  }
  std::vector<FileId> headers;
  for (const auto& [folder, content] : folders) {
    if (content.serves_outsiders()) continue;
    const std::vector<FileId>& unused = content.unused;
    std::string_view above = folder;
    while (!above.empty() && !computed_folders.contains(above)) above = parent_folder(above);
    if (!computed_folders.contains(above))
      headers.insert(headers.end(), unused.begin(), unused.end());
  }
  return headers;
}

/// Whether the file has a use of the name that it cannot resolve by itself, or that means a
/// namesake.
bool may_use_name(const Context& context, FileId file, std::string_view name) {
  const resolve::FileReferences& uses = context.symbols->files[file];
  return std::ranges::binary_search(uses.open_uses, name, {}, &resolve::OpenUse::name) ||
         std::ranges::any_of(uses.references, [&](const resolve::Reference& use) {
           return use.target.in(context.tree).name == name;
         });
}

}  // namespace

void add_unused_functions(const Context& context, Rows& rows) {
  const Tree& tree = context.tree;
  const std::vector<FileId> parsed = resolve::parsed_files(tree);
  resolve::IncludeReach included(*context.includes);
  for (const FileId id : resolve::parsed_files(tree)) {
    const SyntaxFacts& facts = tree.files[id].facts;
    if (facts.marks->unreferenced_functions.empty() || !is_closed_unit(context, id)) continue;
    const std::vector<const Include*> open = open_includes(context, id);
    for (const int index : facts.marks->unreferenced_functions) {
      const Symbol& function = facts.cpp->symbols[index];
      // Generated code that is included further down may call it.
      if (!open.empty() && open.back()->line > function.line) continue;
      const bool is_named = std::ranges::any_of(parsed, [&](FileId other) {
        return other != id && included.reaches(id, other) &&
               may_use_name(context, other, function.name);
      });
      if (!is_named)
        rows.add(table::Unused{.line = function.line,
                               .symbol = function.qualified_name,
                               .kind = "function",
                               .file_id = id});
    }
  }
}

void add_unused_headers(const Context& context, Rows& rows) {
  const Tree& tree = context.tree;
  if (!tree.subfolder.empty()) return;
  const resolve::CodeVocabulary public_folders(context.config, "public_folders");
  std::vector<FileId> headers = headers_with_no_includer(context);
  std::erase_if(headers, [&](FileId id) {
    const File& file = tree.files[id];
    return !is_one_of(extension(file.path), {".h", ".hh", ".hpp", ".hxx", ".cuh"}) ||
           !public_folders.find_in(file.path).empty() || file.purpose == Purpose::kExample ||
           !first_definition(*file.facts.cpp) || !file.facts.marks->deprecations.empty();
  });
  if (headers.empty()) return;
  StringSet named;
  add_names_in_other_files(tree, named);
  const StringSet stems = stems_in_build(tree);
  for (const FileId id : headers) {
    const File& file = tree.files[id];
    if (named.contains(to_lower(file_name(file.path))) || stems.contains(stem(file.path))) continue;
    const Symbol& first = *first_definition(*file.facts.cpp);
    rows.add(table::Unused{
        .line = first.line, .symbol = first.qualified_name, .kind = "header", .file_id = id});
  }
}

}  // namespace assay::analyze
