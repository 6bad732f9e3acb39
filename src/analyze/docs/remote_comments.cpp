#include "analyze/docs/remote_comments.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "model/comment_facts.h"
#include "model/cpp_structure.h"
#include "resolve/includes/include_graph.h"
#include "resolve/symbols/symbol_graph.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/docs.h"

namespace assay::analyze {
namespace {

bool has_own_comments(const File& file) {
  return file.role == Role::kSource && file.facts.cpp && file.facts.comments;
}

class RemoteComments {
 public:
  explicit RemoteComments(const Context& context)
      : context_(context), at_bodies_(context.tree.files.size()) {
    for (FileId id = 0; id < context.tree.files.size(); ++id) {
      if (!has_own_comments(context.tree.files[id])) continue;
      const CommentCoverage& coverage = context.tree.files[id].facts.comments->coverage;
      for (const int body : coverage.commented_bodies) {
        const resolve::SymbolId first = context.symbols->first_declaration({id, body});
        if (first.file != id)
          at_bodies_[first.file].emplace(first.in(context.tree).qualified_name, id);
      }
      for (const std::string& subject : coverage.subjects) by_command_[subject].push_back(id);
    }
  }

  /// The file that explains a name which the header declares.
  std::optional<FileId> find(FileId header, std::string_view name) const {
    if (const auto body = at_bodies_[header].find(name); body != at_bodies_[header].end())
      return body->second;
    // A command leaves out the namespaces around it, so its file must see the header.
    for (std::string_view rest = name;; rest.remove_prefix(rest.find("::") + 2)) {
      if (const auto files = by_command_.find(rest); files != by_command_.end()) {
        const auto file =
            std::ranges::find_if(files->second, [&](FileId id) { return sees(id, header); });
        if (file != files->second.end()) return *file;
      }
      if (!contains(rest, "::")) return std::nullopt;
    }
  }

 private:
  /// A header's own source file may include it by way of another.
  bool sees(FileId file, FileId header) const {
    const std::vector<File>& files = context_.tree.files;
    return stem(files[file].path) == stem(files[header].path) ||
           std::ranges::count(context_.includes->includes[file], header,
                              &resolve::IncludeEdge::target) > 0;
  }

  const Context& context_;
  /// For each header, by the names that it declares.
  std::vector<std::unordered_map<std::string_view, FileId>> at_bodies_;
  std::unordered_map<std::string_view, std::vector<FileId>> by_command_;
};

}  // namespace

void add_remote_comments(const Context& context, Rows& rows) {
  const RemoteComments comments(context);
  const std::vector<File>& files = context.tree.files;
  for (FileId id = 0; id < files.size(); ++id) {
    if (!has_own_comments(files[id]) || !is_header(files[id].path)) continue;
    for (const int bare : files[id].facts.comments->coverage.bare) {
      const Symbol& symbol = files[id].facts.cpp->symbols[bare];
      if (const std::optional<FileId> home = comments.find(id, symbol.qualified_name)) {
        rows.add(table::RemoteComment{.line = symbol.line,
                                      .symbol = symbol.qualified_name,
                                      .comment_path = files[*home].path,
                                      .file_id = id});
      }
    }
  }
}

}  // namespace assay::analyze
