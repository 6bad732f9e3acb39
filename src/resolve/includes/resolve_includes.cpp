#include <algorithm>
#include <set>

#include "resolve/includes/include_graph.h"
#include "resolve/includes/layers.h"
#include "resolve/includes/resolver.h"
#include "resolve/passes.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/includes.h"

namespace assay::resolve {
namespace {

/// The module of each folder that has the project's own files directly in it.
StringMap<std::string_view> modules_by_folder(const Tree& tree) {
  StringMap<std::string_view> modules;
  for (const File& file : tree.files) {
    if (file.role != Role::kVendored) modules.emplace(parent_folder(file.path), file.module);
  }
  return modules;
}

class IncludeLinker {
 public:
  IncludeLinker(const Context& context, Rows& rows)
      : tree_(context.tree),
        rows_(rows),
        modules_(modules_by_folder(tree_)),
        boundaries_(declared_boundaries(tree_, context.config)) {
    graph_.includes.resize(tree_.files.size());
    graph_.included_by.resize(tree_.files.size());
    for (const Boundary& boundary : boundaries_)
      rows.add(table::Boundary{
          .source = boundary.from, .target = boundary.to, .reason = boundary.reason});
  }

  void add_file(FileId id, const std::vector<ResolvedInclude>& resolved) {
    const File& file = tree_.files[id];
    std::vector<size_t> bounds;
    for (size_t i = 0; i < boundaries_.size() && file.is_hand_written(); ++i) {
      if (matches_glob(file.path, boundaries_[i].from)) bounds.push_back(i);
    }
    if (!bounds.empty()) rows_.add(table::BoundedFile{.file_id = id});
    StringSet seen;
    for (size_t i = 0; i < resolved.size(); ++i) {
      const Include& include = file.facts.cpp->includes[i];
      const std::string& guard = file.facts.cpp->guards[include.guard];
      const std::optional<FileId> target = tree_.find(resolved[i].target);
      const size_t row =
          rows_.add(table::Include{.line = include.line,
                                   .spelling = include.spelling,
                                   .resolution = name_of(resolved[i].resolution),
                                   .guard = guard,
                                   .is_angled = include.angled,
                                   .file_id = id,
                                   .target_id = target,
                                   .outside_target = target ? "" : resolved[i].target});
      for (const std::string_view candidate : resolved[i].candidates) candidates_.insert(candidate);
      const bool is_certain =
          resolved[i].resolution != Resolution::kHeuristic || contains(include.spelling, "/");
      if (target) add_edge(id, {*target, include.line, row, is_certain});
      const std::string header = header_path(file, include, resolved[i]);
      if (header.empty() || !seen.insert(header).second) continue;
      const std::string_view module = target ? tree_.files[*target].module : module_around(header);
      if (!module.empty() && module != file.module) {
        graph_.between_modules.push_back({id, row, header, std::string(module), is_certain});
      }
      const auto broken = std::ranges::find_if(bounds, [&](size_t bound) {
        return matches_glob(header, boundaries_[bound].to) &&
               !matches_glob(header, boundaries_[bound].from);
      });
      if (broken != bounds.end())
        rows_.add(table::BoundaryViolation{.boundary_id = *broken, .include_id = row});
    }
  }

  IncludeGraph finish() {
    for (const std::string_view candidate : candidates_) {
      if (const auto file = tree_.find(candidate))
        rows_.add(table::IncludeCandidate{.file_id = *file});
    }
    return std::move(graph_);
  }

 private:
  void add_edge(FileId from, const IncludeEdge& edge) {
    graph_.includes[from].push_back(edge);
    std::vector<FileId>& includers = graph_.included_by[edge.target];
    if (includers.empty() || includers.back() != from) includers.push_back(from);
  }

  /// A header that is not in the tree still has a place there if it is spelled from the root,
  /// unless a folder around the includer, such as a subproject with its own src/, fits better.
  std::string header_path(const File& file, const Include& include,
                          const ResolvedInclude& resolved) const {
    const bool is_absent = resolved.resolution == Resolution::kGenerated ||
                           resolved.resolution == Resolution::kUnresolved;
    const std::string_view top =
        std::string_view(include.spelling).substr(0, include.spelling.find('/'));
    if (!is_absent || !tree_.folders.contains(top)) return resolved.target;
    const std::string_view spelled = parent_folder(include.spelling);
    for (auto base = parent_folder(file.path); !base.empty() && !tree_.folders.contains(spelled);
         base = parent_folder(base)) {
      if (tree_.folders.contains(path_in(base, spelled))) return path_in(base, include.spelling);
    }
    return include.spelling;
  }

  std::string_view module_around(std::string_view path) const {
    for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
      if (const auto found = modules_.find(folder); found != modules_.end()) return found->second;
    }
    return {};
  }

  const Tree& tree_;
  Rows& rows_;
  StringMap<std::string_view> modules_;
  std::vector<Boundary> boundaries_;
  std::set<std::string_view> candidates_;
  IncludeGraph graph_;
};

}  // namespace

void resolve_includes(Context& context, Rows& rows) {
  const std::vector<File>& files = context.tree.files;
  const IncludeResolver resolver(context);
  std::vector<std::vector<ResolvedInclude>> resolved(files.size());
  context.workers.for_each(files.size(), [&](size_t id) {
    if (!files[id].facts.cpp) return;
    for (const Include& include : files[id].facts.cpp->includes) {
      resolved[id].push_back(resolver.resolve(files[id].path, include));
    }
  });
  IncludeLinker linker(context, rows);
  for (FileId id = 0; id < files.size(); ++id) {
    if (!resolved[id].empty()) linker.add_file(id, resolved[id]);
  }
  context.includes = std::make_shared<IncludeGraph>(linker.finish());
}

}  // namespace assay::resolve
