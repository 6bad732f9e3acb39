#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "extract/cpp/names.h"
#include "extract/cpp/parser.h"
#include "extract/fact_budget.h"
#include "support/string_map.h"

namespace assay::extract {

/// Where declarations are being read.
struct Scope {
  int parent = -1;
  int depth = 0;
  std::string prefix;            ///< "a::B::", or empty.
  std::string namespace_prefix;  ///< The part of it that names namespaces.
  std::string class_name;        ///< Not empty in a class, even an unnamed one.
  Access access = Access::kNone;
  bool is_internal = false;
  bool has_c_linkage = false;
};

/// A declaration's tokens in a Reading.
struct Extent {
  size_t first = 0;
  size_t body = 0;  ///< Zero if there is none.
  size_t end = 0;
};

/// Collects a file's symbols over all of its readings, and qualifies their names.
class SymbolTable {
 public:
  SymbolTable(ParsedFile& parsed, FactBudget& budget) : parsed_(parsed), budget_(budget) {}

  /// Completes the symbol's names and place, and returns its position. One that an earlier reading
  /// found is not added again. A function or variable that belongs to a class becomes a method or
  /// a field. Throws Error for an absurdly long name, and past the budget.
  int add(Symbol symbol, const Name& name, const Scope& scope, const Reading& tokens,
          const Extent& extent);
  void note_namespace(std::string_view name) { namespaces_.emplace(name); }

  /// The scope inside the symbol's braces.
  Scope scope_of(int symbol, const Scope& outer) const;

 private:
  std::string prefix_of(const Name& name, const Scope& scope) const;
  bool is_member(const Name& name, const Scope& scope) const;

  ParsedFile& parsed_;
  FactBudget& budget_;
  std::unordered_map<uint32_t, int> by_name_token_;
  /// Finds the definition whose head has an alternative in another #if branch.
  std::map<std::pair<uint32_t, std::string>, int> by_end_token_;
  StringSet namespaces_ = {"std"};
  StringMap<std::string> record_prefixes_;  ///< By the plain name of a class.
};

}  // namespace assay::extract
