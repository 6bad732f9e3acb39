#pragma once

#include "model/rows.h"
#include "resolve/context.h"
#include "resolve/symbols/symbol_graph.h"

namespace assay::resolve::symbols {

/// Gives each binding its module and class, also where another function hands those in.
void name_bindings(const Tree& tree, SymbolGraph& graph);
/// As the column `parameters` of `python_bindings`; empty if they are not known.
std::string python_parameters(const Tree& tree, FileId file, const Binding& binding);
/// Adds to each Python file its uses of the names that the graph's bindings give.
void follow_bindings(const Context& context, SymbolGraph& graph);
void add_graph_rows(const Tree& tree, const SymbolGraph& graph, Rows& rows);

}  // namespace assay::resolve::symbols
