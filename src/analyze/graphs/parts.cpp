#include "analyze/graphs/graphs.h"
#include "analyze/graphs/layering.h"
#include "resolve/includes/include_graph.h"
#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/includes.h"

namespace assay::analyze {
namespace {

/// The first folder on the way from the file's module down to the file whose name `fits`, or "".
std::string_view folder_below_module(const File& file, const auto& fits) {
  if (!is_under(file.path, file.module)) return {};
  const std::string_view path = file.path;
  for (size_t end = file.module.size();
       (end = path.find('/', end + 1)) != std::string_view::npos;) {
    if (fits(to_lower(file_name(path.substr(0, end))))) return path.substr(0, end);
  }
  return {};
}

}  // namespace

void link_module_parts(const Context& context, const resolve::Libraries& libraries, Rows& rows) {
  const std::vector<File>& files = context.tree.files;
  const StringSet private_names = resolve::name_set(context.config["layout"]["private_folders"]);
  const StringSet containers = resolve::name_set(context.config["layout"]["container_folders"]);
  std::vector<std::string_view> parts(files.size());
  for (FileId id = 0; id < files.size(); ++id) {
    const File& file = files[id];
    if (file.role != Role::kSource || !file.facts.cpp) continue;
    const std::string_view hidden = folder_below_module(
        file, [&](const std::string& name) { return private_names.contains(name); });
    if (!hidden.empty() && is_header(file.path))
      rows.add(table::PrivateHeader{.folder = hidden, .file_id = id});
    const std::string_view part = folder_below_module(
        file, [&](const std::string& name) { return !containers.contains(name); });
    if (part != hidden) parts[id] = part;
  }
  // include/io and src/io are one part.
  StringMap<size_t> numbers;
  const auto number_of = [&](FileId id) {
    return numbers.try_emplace(path_in(files[id].module, file_name(parts[id])), numbers.size())
        .first->second;
  };
  std::vector<GroupedInclude> grouped;
  std::vector<size_t> include_ids;
  for (FileId id = 0; id < files.size(); ++id) {
    if (parts[id].empty()) continue;
    for (const resolve::IncludeEdge& edge : context.includes->includes[id]) {
      if (!edge.is_certain || parts[edge.target].empty() ||
          files[edge.target].module != files[id].module)
        continue;
      grouped.push_back({id, edge.target, number_of(id), number_of(edge.target)});
      include_ids.push_back(edge.include_id);
    }
  }
  const std::vector<bool> in_cycle = find_cyclic_includes(grouped, libraries.by_target);
  for (size_t i = 0; i < grouped.size(); ++i) {
    if (grouped[i].from_group == grouped[i].to_group) continue;
    rows.add(table::PartInclude{.include_id = include_ids[i],
                                .source = parts[grouped[i].from],
                                .target = parts[grouped[i].to],
                                .in_cycle = static_cast<bool>(in_cycle[i])});
  }
}

}  // namespace assay::analyze
