#pragma once

#include <string>
#include <vector>

#include "analyze/conform/evidence.h"
#include "analyze/conform/vocabulary.h"

namespace assay::analyze::conform {

/// Pairing is quadratic; no operator comes near this many parameters.
constexpr size_t kMaxParameters = 256;

/// One dtype, format or other property of a parameter.
struct Trait {
  std::string kind;
  std::string value;
  int line = 0;
  std::string text;  ///< The design's words; empty in code.
  bool is_firm = true;
};

struct Parameter {
  std::string role;  ///< input, output or attribute.
  std::string name;  ///< Empty where a design speaks of the data without naming it.
  std::string alias;
  int line = 0;
  std::string text;
  std::vector<Trait> traits;
};

/// An operator's parameters as one design table or one layer of the code declares them.
struct Signature {
  Site site;  ///< Its symbol is the operator's name; its layer is empty for a design.
  std::vector<Parameter> parameters;
  bool is_table = true;  ///< Else sentences gave it, and may name parameters that were not seen.
};

/// Gives each parameter one slot across all signatures, and adds them as facts and claims. Names
/// are tried first, then similar names, then positions.
void reconcile(const std::vector<Signature>& declared, const std::vector<Signature>& designed,
               const Vocabulary& vocabulary, Evidence& evidence);

}  // namespace assay::analyze::conform
