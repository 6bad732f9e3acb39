#pragma once

// The parts of a comparison. Each reads both revisions and fills its own fields of the Diff.

#include "compare/diff.h"
#include "compare/movement.h"
#include "store/database.h"

namespace assay::compare {

struct Sides {
  const store::Database& base;  ///< Its views show BASE.
  const store::Database& head;
  Movement& movement;
  const git::Source& base_files;
  const git::Source& head_files;
};

/// These two need the Diff's summaries.
void compare_scores(const Sides& sides, Diff& diff);
void compare_findings(const Sides& sides, Diff& diff);
/// Names the commit behind each new or worse finding, where the history can tell.
void attribute_findings(const Sides& sides, Diff& diff);

void compare_registrations(const Sides& sides, Diff& diff);
void compare_dependencies(const Sides& sides, Diff& diff);
void compare_module_edges(const Sides& sides, Diff& diff);

/// Takes back all that may stem from a changed file that a side could not read. It runs last.
void withhold_unread(const Sides& sides, Diff& diff);

/// Whether a rule says something about the code on both sides.
bool is_comparable(const Diff& diff, const std::string& rule);

}  // namespace assay::compare
