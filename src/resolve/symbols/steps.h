#pragma once

#include "model/rows.h"
#include "resolve/context.h"
#include "resolve/symbols/symbol_graph.h"

namespace assay::resolve::symbols {

/// Adds to each Python file its uses of the names that the graph's bindings give.
void follow_bindings(const Context& context, SymbolGraph& graph);
void add_graph_rows(const Tree& tree, const SymbolGraph& graph, Rows& rows);

}  // namespace assay::resolve::symbols
