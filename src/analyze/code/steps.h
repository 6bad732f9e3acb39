#pragma once

#include "analyze/code/classes.h"
#include "analyze/context.h"
#include "model/rows.h"

namespace assay::analyze {

void add_hierarchy(const std::vector<Class>& classes, Rows& rows);
void add_twins(const Context& context, const std::vector<Class>& classes, Rows& rows);
void add_dispatches(const Context& context, Rows& rows);
void add_singletons(const Context& context, Rows& rows);
void add_deprecations(const Context& context, Rows& rows);
void add_unused_functions(const Context& context, Rows& rows);
void add_unused_headers(const Context& context, Rows& rows);

}  // namespace assay::analyze
