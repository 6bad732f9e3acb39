#pragma once

// Whether code that used one declaration still compiles, and means the same, with another.

#include <cstdint>
#include <string>
#include <vector>

#include "compare/api/surface.h"

namespace assay::compare {

enum class Breaks : uint8_t { kNo, kUnknown, kYes };

struct Verdict {
  std::vector<std::string> reasons;  ///< Empty if nothing changed.
  bool is_breaking = false;
  bool is_unsure = false;       ///< Whether a reason may break, for all that is known.
  size_t indirect_reasons = 0;  ///< Those that the change of a public alias or class gives.

  void add(std::string reason, bool breaks) {
    reasons.insert(breaks && !is_breaking ? reasons.begin() : reasons.end(), std::move(reason));
    is_breaking |= breaks;
  }
  void add(std::string reason, Breaks breaks) {
    add(std::move(reason), breaks == Breaks::kYes);
    is_unsure |= breaks == Breaks::kUnknown;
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
/// The names that a template head declares, in order.
std::vector<std::string> template_names(const std::string& head);
/// Equal for two declarations of one overload.
std::string overload_key(const Declared& one, bool expands_aliases);

Verdict judge(const Declared& before, const Declared& after);
Verdict judge_python_call(const PythonApi& base, const std::vector<Signature::Parameter>& were,
                          const PythonApi& head, const std::vector<Signature::Parameter>& are);

}  // namespace assay::compare
