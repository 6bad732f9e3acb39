#include "report/review/module_map.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "report/escape.h"
#include "report/language.h"
#include "support/resources.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::report {
namespace {

struct Branch {
  std::string name;
  std::string parent;
  int64_t own_lines = 0;
  int64_t lines = 0;
  size_t children = 0;  ///< Those with source.
  bool is_open = false;
};

/// The largest first, and a parent before its children.
std::vector<Branch> open_branches(const store::Database& database, size_t most) {
  std::vector<Branch> branches;
  StringMap<size_t> positions;
  for (auto row = database.query("SELECT module, parent, source_lines,"
                                 " coalesce(total_source_lines, source_lines) FROM modules"
                                 " ORDER BY 4 DESC, depth, module");
       row.step();) {
    positions.emplace(row.text(0), branches.size());
    branches.push_back({row.text(0), row.text(1), row.integer(2), row.integer(3)});
    if (const auto parent = positions.find(row.text(1)); parent != positions.end())
      branches[parent->second].children += row.integer(3) > 0 ? 1 : 0;
  }
  size_t nodes = 1;
  for (Branch& branch : branches) {
    const auto parent = positions.find(branch.parent);
    if (branch.children == 0 || (parent != positions.end() && !branches[parent->second].is_open))
      continue;
    const size_t with_it = nodes + branch.children - (branch.own_lines > 0 ? 0 : 1);
    // What holds nearly everything says nothing as one box.
    branch.is_open = with_it <= most || 4 * branch.lines > 3 * branches.front().lines;
    if (branch.is_open) nodes = with_it;
  }
  return branches;
}

/// Returns the node of each module that is drawn, alone or within another.
StringMap<size_t> add_nodes(const std::vector<Branch>& branches, ModuleMap& map) {
  StringMap<std::string> box_of;
  StringSet open;
  for (const Branch& branch : branches) {
    const bool is_drawn = branch.parent.empty() || open.contains(branch.parent);
    box_of[branch.name] = is_drawn ? branch.name : std::string(box_of[branch.parent]);
    if (branch.is_open) open.insert(branch.name);
    const int64_t lines = branch.is_open ? branch.own_lines : branch.lines;
    if (is_drawn && lines > 0) map.nodes.push_back({branch.name, lines});
  }
  std::ranges::sort(map.nodes, {}, [](const ModuleMap::Node& node) {
    return std::pair(-node.source_lines, std::string_view(node.name));
  });
  StringMap<size_t> positions;
  for (const ModuleMap::Node& node : map.nodes) positions.emplace(node.name, positions.size());
  for (const auto& [module, box] : box_of) {
    if (const auto node = positions.find(box); node != positions.end())
      positions.emplace(module, node->second);
  }
  return positions;
}

/// Mermaid reads Markdown in labels, so punctuation is written as an entity, except for a slash and
/// what joins two words.
std::string mermaid_text(std::string_view name) {
  const std::string text = for_terminal(name);
  const auto is_in_word = [&](size_t at) {
    return at < text.size() &&
           (is_letter(text[at]) || is_digit(text[at]) || (text[at] & 0x80) != 0);
  };
  std::string escaped;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool joins =
        contains("-_ ", {&c, 1}) && at > 0 && is_in_word(at - 1) && is_in_word(at + 1);
    escaped += is_in_word(at) || joins || c == '/' ? std::string(1, c)
                                                   : fmt::format("#{};", static_cast<int>(c));
  }
  return escaped;
}

/// Whether a longer way leads to the same module, over edges that are about as heavy.
bool is_implied(const ModuleMap::Edge& edge, const std::vector<ModuleMap::Edge>& edges) {
  std::vector<size_t> reached{edge.source};
  for (size_t at = 0; at < reached.size(); ++at) {
    for (const ModuleMap::Edge& next : edges) {
      if (&next != &edge && !next.is_marked() && 2 * next.includes >= edge.includes &&
          next.source == reached[at] && std::ranges::count(reached, next.target) == 0) {
        reached.push_back(next.target);
      }
    }
  }
  return std::ranges::count(reached, edge.target) > 0;
}

}  // namespace

std::string ModuleMap::Edge::label() const {
  std::string text = with_commas(static_cast<double>(includes));
  if (violations > 0 && violations < includes) text += fmt::format(", of which {}", violations);
  if (violations > 0) text += " across a layer";
  return closes_cycle ? text + ", closes a cycle" : text;
}

ModuleMap read_module_map(const store::Database& database, size_t most) {
  ModuleMap map;
  const StringMap<size_t> positions = add_nodes(open_branches(database, most), map);
  std::map<std::pair<size_t, size_t>, size_t> edges;
  for (auto row = database.query(resource("reports/data/edges.sql")); row.step();) {
    const auto column = [&](std::string_view name) { return row.find_column(name).value(); };
    const auto source = positions.find(row.text(column("source")));
    const auto target = positions.find(row.text(column("target")));
    const int64_t violations = row.integer(column("violations"));
    const bool is_structural = row.integer(column("source_includes")) > 0 || violations > 0;
    if (source == positions.end() || target == positions.end() || !is_structural) continue;
    if (source->second == target->second) continue;
    const auto [entry, is_new] = edges.try_emplace({source->second, target->second}, edges.size());
    if (is_new) map.edges.push_back({source->second, target->second});
    ModuleMap::Edge& edge = map.edges[entry->second];
    edge.includes += row.integer(column("includes"));
    edge.violations += violations;
    edge.closes_cycle |= row.integer(column("closes_cycle")) != 0;
  }
  std::ranges::stable_sort(map.edges, std::greater<>(), &ModuleMap::Edge::includes);
  return map;
}

std::string as_mermaid(const ModuleMap& map) {
  std::string chart = "flowchart TD\n";
  for (size_t at = 0; at < std::min(map.nodes.size(), kMermaidModules); ++at) {
    chart +=
        fmt::format("  m{}[\"{}\"]\n", at,
                    mermaid_text(map.nodes[at].name == "." ? tr("the root") : map.nodes[at].name));
  }
  std::vector<ModuleMap::Edge> edges = map.edges;
  std::erase_if(edges, [](const ModuleMap::Edge& edge) {
    return std::max(edge.source, edge.target) >= kMermaidModules;
  });
  for (const ModuleMap::Edge& edge : edges) {
    if (!edge.is_marked() && is_implied(edge, edges)) continue;
    chart += fmt::format("  m{} {}|\"{}\"| m{}\n", edge.source, edge.is_marked() ? "-.->" : "-->",
                         translated(edge.label()), edge.target);
  }
  return chart;
}

}  // namespace assay::report
