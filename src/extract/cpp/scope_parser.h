#pragma once

#include "extract/cpp/head_reader.h"
#include "extract/cpp/symbol_table.h"

namespace assay::extract {

/// Finds the declarations of one reading. A method that takes `at` returns where reading goes on.
class ScopeParser {
 public:
  ScopeParser(const Reading& tokens, SymbolTable& table) : tokens_(tokens), table_(table) {}

  void parse_members(size_t begin, size_t end, const Scope& outer);

 private:
  // scope_parser.cpp
  /// The scope one level deeper. Throws Error if that is absurdly deep.
  static Scope deeper(Scope scope);
  size_t parse_statement(size_t at, Scope& scope);
  size_t parse_block(size_t open, const Scope& scope);
  size_t parse_namespace(size_t at, const Scope& scope);
  size_t parse_using(size_t first, size_t at, const Scope& scope);
  size_t after_label(size_t at, Scope& scope) const;
  size_t after_statement(size_t at) const;

  // scope_parser_declarations.cpp
  size_t parse_declaration(size_t at, const Scope& scope);
  size_t parse_variable(const Head& head, size_t at, const Scope& scope);
  void parse_function(const Head& head, const Scope& scope);
  void parse_local_records(size_t begin, size_t end, const Scope& scope);
  void parse_record(const Head& head, const Scope& scope);
  void parse_enumerators(size_t open, const Scope& scope);

  // scope_parser_blocks.cpp
  size_t parse_hidden_block(size_t first, const HiddenBlock& block, const Scope& scope);
  /// Returns `at` for a statement that reads as C does.
  size_t parse_glsl(size_t at, const Scope& scope);

  // scope_parser_objective_c.cpp
  size_t parse_objective_c(size_t at, const Scope& scope);
  size_t parse_objective_c_method(size_t at, const Scope& scope);

  const Reading& tokens_;
  SymbolTable& table_;
};

}  // namespace assay::extract
