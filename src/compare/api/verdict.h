#pragma once

// Whether code that used one declaration still compiles, and means the same, with another.

#include <string>
#include <vector>

#include "compare/api/surface.h"

namespace assay::compare {

struct Verdict {
  std::vector<std::string> reasons;  ///< Empty if nothing changed.
  bool is_breaking = false;
  size_t indirect_reasons = 0;  ///< Those that the change of a public alias or class gives.

  void add(std::string reason, bool breaks) {
    reasons.insert(breaks && !is_breaking ? reasons.begin() : reasons.end(), std::move(reason));
    is_breaking |= breaks;
  }
};

struct Declared {
  const Surface& surface;
  const Declaration& declaration;
};

/// A type as it is meant, however it is spelled. Its aliases are expanded only if asked.
std::string canonical_type(const Declared& where, const std::string& type, bool expands_aliases);
/// Whether the type names an alias that users can reach.
bool names_public_alias(const Declared& where, const std::string& type);
/// Equal for two declarations of one overload.
std::string overload_key(const Declared& one, bool expands_aliases);

Verdict judge(const Declared& before, const Declared& after);
Verdict judge_python_call(const PythonApi& base, const std::vector<Signature::Parameter>& were,
                          const PythonApi& head, const std::vector<Signature::Parameter>& are);

}  // namespace assay::compare
