#pragma once

// The steps of analyze_code. Those that need to know where names occur first add the names to
// `Mentions`, so that one walk over the tree's identifiers serves them all.

#include "analyze/code/classes.h"
#include "analyze/context.h"
#include "model/rows.h"

namespace assay::analyze {

void want_deprecated_names(const Tree& tree, resolve::Mentions& mentions);
void want_unreferenced_names(const Tree& tree, resolve::Mentions& mentions);

void add_hierarchy(const std::vector<Class>& classes, Rows& rows);
void add_twins(const Context& context, const std::vector<Class>& classes, Rows& rows);
void add_dispatches(const Context& context, Rows& rows);
void add_singletons(const Context& context, Rows& rows);
void add_deprecations(const Context& context, const resolve::Mentions& mentions, Rows& rows);
void add_unused_functions(const Context& context, const resolve::Mentions& mentions, Rows& rows);
void add_unused_headers(const Context& context, Rows& rows);

}  // namespace assay::analyze
