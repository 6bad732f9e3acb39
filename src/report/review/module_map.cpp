#include "report/review/module_map.h"

#include <algorithm>

#include <fmt/core.h>

#include "report/escape.h"
#include "support/resources.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::report {
namespace {

constexpr size_t kMermaidModules = 14;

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

ModuleMap read_module_map(const store::Database& database) {
  ModuleMap map;
  StringMap<size_t> positions;
  for (auto row = database.query("SELECT module, source_lines FROM modules WHERE source_lines > 0 "
                                 "ORDER BY source_lines DESC, module");
       row.step();) {
    positions.emplace(row.text(0), map.nodes.size());
    map.nodes.push_back({row.text(0), row.integer(1)});
  }
  for (auto row = database.query(resource("reports/data/edges.sql")); row.step();) {
    const auto column = [&](std::string_view name) { return row.find_column(name).value(); };
    const auto source = positions.find(row.text(column("source")));
    const auto target = positions.find(row.text(column("target")));
    const int64_t violations = row.integer(column("violations"));
    const bool is_structural = row.integer(column("source_includes")) > 0 || violations > 0;
    if (source == positions.end() || target == positions.end() || !is_structural) continue;
    map.edges.push_back({source->second, target->second, row.integer(column("includes")),
                         violations, row.integer(column("closes_cycle")) != 0});
  }
  return map;
}

std::string as_mermaid(const ModuleMap& map) {
  std::string chart = "flowchart TD\n";
  for (size_t at = 0; at < std::min(map.nodes.size(), kMermaidModules); ++at) {
    chart += fmt::format("  m{}[\"{}\"]\n", at, mermaid_text(map.nodes[at].label()));
  }
  std::vector<ModuleMap::Edge> edges = map.edges;
  std::erase_if(edges, [](const ModuleMap::Edge& edge) {
    return std::max(edge.source, edge.target) >= kMermaidModules;
  });
  for (const ModuleMap::Edge& edge : edges) {
    if (!edge.is_marked() && is_implied(edge, edges)) continue;
    chart += fmt::format("  m{} {}|\"{}\"| m{}\n", edge.source, edge.is_marked() ? "-.->" : "-->",
                         edge.label(), edge.target);
  }
  return chart;
}

}  // namespace assay::report
