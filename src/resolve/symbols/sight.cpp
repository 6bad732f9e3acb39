#include "resolve/symbols/sight.h"

#include <algorithm>

#include "resolve/includes/include_graph.h"

namespace assay::resolve::symbols {
namespace {

constexpr size_t kMostNominated = 64;

}  // namespace

Sight::Sight(const Context& context, const Entities& entities, FileId file)
    : tree_(context.tree), file_(file), is_seen_(context.tree.files.size()) {
  std::vector<FileId> waiting = {file};
  is_seen_[file] = true;
  // A header that only one file includes has what that file has, as an -inl.h does.
  if (const auto& includers = context.includes->included_by[file];
      includers.size() == 1 && includers[0] != file && entities.is_header(includers[0])) {
    waiting.push_back(includers[0]);
    is_seen_[includers[0]] = true;
  }
  while (!waiting.empty()) {
    const FileId next = waiting.back();
    waiting.pop_back();
    const std::span<const Nomination> own = entities.nominations(next);
    nominations_.insert(nominations_.end(), own.begin(), own.end());
    for (const IncludeEdge& edge : context.includes->includes[next]) {
      if (is_seen_[edge.target]) continue;
      is_seen_[edge.target] = true;
      waiting.push_back(edge.target);
    }
  }
  const auto key = [](const Nomination& one) { return std::pair(one.scope, one.nominated); };
  std::ranges::sort(nominations_, {}, key);
  nominations_.erase(std::ranges::unique(nominations_, {}, key).begin(), nominations_.end());
}

void Sight::add_nominated(EntityId scope, std::vector<EntityId>& nominated) const {
  for (const Nomination& one :
       std::ranges::equal_range(nominations_, scope, {}, &Nomination::scope)) {
    if (nominated.size() >= kMostNominated) return;
    if (std::ranges::find(nominated, one.nominated) != nominated.end()) continue;
    nominated.push_back(one.nominated);
    add_nominated(one.nominated, nominated);
  }
}

size_t Sight::nearness(FileId other) const {
  const std::string& own = tree_.files[file_].path;
  return static_cast<size_t>(std::ranges::mismatch(own, tree_.files[other].path).in1 - own.begin());
}

}  // namespace assay::resolve::symbols
