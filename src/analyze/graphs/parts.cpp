#include "analyze/graphs/graphs.h"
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

void link_module_parts(const Context& context, Rows& rows) {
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
  for (FileId id = 0; id < files.size(); ++id) {
    if (parts[id].empty()) continue;
    for (const resolve::IncludeEdge& edge : context.includes->includes[id]) {
      const std::string_view target = parts[edge.target];
      // include/io and src/io are one part.
      if (!edge.is_certain || target.empty() || file_name(target) == file_name(parts[id]) ||
          files[edge.target].module != files[id].module)
        continue;
      rows.add(
          table::PartInclude{.include_id = edge.include_id, .source = parts[id], .target = target});
    }
  }
}

}  // namespace assay::analyze
