#pragma once

// The forms in which `impact` prints its result.

#include <string>
#include <vector>

#include "compare/impact/impact.h"
#include "report/text_style.h"

namespace assay::report {

std::string render_impact_text(const compare::Impact& impact, const TextStyle& style);
std::string render_impact_markdown(const compare::Impact& impact);
std::string render_impact_json(const compare::Impact& impact);

/// A sentence for each thing that the list of tests may lack.
std::vector<std::string> impact_caveats(const compare::Impact& impact);

/// A path on each line.
std::string render_test_files(const compare::Impact& impact);
/// An expression for `ctest -R`. With no tests it matches none.
std::string render_ctest_pattern(const compare::Impact& impact);
/// A node id on each line.
std::string render_pytest_nodes(const compare::Impact& impact);

}  // namespace assay::report
