#pragma once

#include <string>
#include <vector>

#include "git/source.h"
#include "store/database.h"

namespace assay::compare {

class Surface;

struct ApiChange {
  std::string change;  ///< added, removed, changed or deprecated.
  std::string kind;    ///< As in `public_api`, or header.
  std::string qualified_name;
  std::string python_module;  ///< If that is known.
  std::string before;         ///< The signatures.
  std::string after;
  std::string reason;  ///< What differs, in words.
  std::string path;    ///< In BASE for a removal, else in HEAD.
  int line = 0;
  bool is_breaking = false;
  bool was_deprecated = false;
  bool follows_owner = false;  ///< The change of its class, enum or alias speaks for it.
};

struct ApiDiff {
  std::vector<ApiChange> changes;  ///< Those that break first.
  std::string unknown;             ///< Why the headers could not be compared, if so.
  std::vector<std::string> notices;
};

ApiDiff compare_api(const Surface& base, const Surface& head);
/// Of the revisions that the views show.
ApiDiff compare_api(const store::Database& base, const git::Source& base_files,
                    const store::Database& head, const git::Source& head_files);

/// As in "int f(int a) → int f(long a): parameter 1 has another type".
std::string describe(const ApiChange& change);

}  // namespace assay::compare
