#pragma once

#include <vector>

#include "compare/impact/edits.h"
#include "compare/impact/suite.h"
#include "compare/impact/users.h"

namespace assay::compare {

/// Fills the Impact's tests, and what it says of the others. It needs its operators.
void select_tests(const store::Database& head, const Suite& suite, Users& users,
                  const std::vector<Edit>& edits, bool lists_all, Impact& impact);

}  // namespace assay::compare
