#pragma once

#include <string>

#include "compare/api/verdict.h"

namespace assay::compare {

/// Compares a type as one declaration writes it with a type as its successor does.
class TypeMatch {
 public:
  TypeMatch(const Declared& before, const Declared& after) : before_(before), after_(after) {}

  /// An old spelling may live on as an alias. If that is a change, it is the alias's own.
  std::string as_meant_now(const std::string& was) const;
  bool is_same(const std::string& was, const std::string& is) const;

  /// For code that needs the very type, such as an override.
  Breaks for_identity(const std::string& was, const std::string& is) const;
  /// For calls that pass the old type.
  Breaks for_argument(const std::string& was, const std::string& is) const;
  /// For calls that expect the old type.
  Breaks for_result(const std::string& was, const std::string& is) const;

 private:
  std::string meant(const std::string& is) const { return canonical_type(after_, is, true); }
  bool is_same_by_defaults(const std::string& was, const std::string& is) const;
  bool still_fits(const std::string& from, const std::string& to) const;
  bool is_upcast(const std::string& from, const std::string& to) const;
  bool may_construct(const std::string& from, const std::string& to) const;

  Declared before_;
  Declared after_;
};

}  // namespace assay::compare
