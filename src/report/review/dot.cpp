#include <fmt/format.h>

#include "report/escape.h"
#include "report/review/formats.h"
#include "report/review/module_map.h"
#include "support/text.h"

namespace assay::report {
namespace {

/// Graphviz reads backslash escapes and HTML entities in a quoted string.
std::string dot_text(std::string_view text) {
  return replace_all(replace_all(replace_all(for_terminal(text), "\\", "\\\\"), "\"", "\\\""), "&",
                     "&amp;");
}

}  // namespace

std::string render_dot(const ReportInput& input) {
  const ModuleMap map = read_module_map(input.database);
  std::string graph = "digraph modules {\n  node [shape=box, style=rounded];\n";
  for (const ModuleMap::Node& node : map.nodes) {
    graph +=
        fmt::format("  \"{}\" [label=\"{}\\n{} lines\"];\n", dot_text(node.name),
                    dot_text(node.label()), with_commas(static_cast<double>(node.source_lines)));
  }
  for (const ModuleMap::Edge& edge : map.edges) {
    graph +=
        fmt::format("  \"{}\" -> \"{}\" [label=\" {} \"{}{}];\n",
                    dot_text(map.nodes[edge.source].name), dot_text(map.nodes[edge.target].name),
                    edge.label(), edge.violations > 0 ? ", color=red, penwidth=2" : "",
                    edge.closes_cycle ? ", style=dashed, constraint=false" : "");
  }
  return graph + "}\n";
}

}  // namespace assay::report
