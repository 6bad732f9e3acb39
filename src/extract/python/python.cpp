// The block structure of a Python module.

#include <algorithm>
#include <set>

#include "assay/error.h"
#include "extract/extractors.h"
#include "extract/fact_budget.h"
#include "extract/python/bindings.h"
#include "extract/python/statement_uses.h"
#include "support/text.h"

namespace assay::extract {
namespace python {
namespace {

using Kind = PythonSymbol::Kind;

struct Block {
  enum class Type : uint8_t { kDefinition, kIf, kOther };

  int indent = -1;  ///< Of its head.
  Type type = Type::kDefinition;
  Place place;
  uint32_t otherwise = 0;  ///< What is required where an `if` or `elif` is not taken.
  int statements = 0;      ///< Those that do something.
  size_t head = 0;         ///< Where its condition is among the statements.
};

bool opens_block(std::string_view word) {
  return is_one_of(word,
                   {"if", "for", "else", "with", "elif", "try", "except", "finally", "while"});
}

bool does_nothing(Tokens statement) {
  return statement[0].is("pass") || statement[0].is('.') ||
         (statement[0].kind == Token::Kind::kString && statement.size() == 1);
}

bool returns_result(Tokens statement) {
  return statement.size() > 1 && statement[0].is("return") &&
         !is_one_of(statement[1].text, {"True", "False", "None"});
}

bool leaves_block(const Token& first) {
  return first.is("return") || first.is("continue") ||
         (first.kind == Token::Kind::kName && last_name(first.text).starts_with("skip"));
}

bool is_negation(const Token& token) { return token.is("not") || token.text.starts_with('!'); }

bool names_failure(const Token& token) {
  const std::string name = to_lower(token.text);
  return contains(name, "raise") || contains(name, "warn") || contains(name, "assert");
}

class StructureReader {
 public:
  PythonModule run(std::string_view text, const TokenizedModule& source) {
    for (const LogicalLine& line : source.lines) {
      close_blocks(line.indent);
      end_line_ = line.end_line;
      read_line(Tokens(source.tokens).subspan(line.first, line.size), line.indent);
    }
    close_blocks(0);
    read_remarks(text);
    record_uses(statements_, recorder_, module_);
    return std::move(module_);
  }

 private:
  Place& place() { return blocks_.back().place; }

  void read_remarks(std::string_view text) {
    std::vector<std::string_view> lines;
    int read_to = 0;
    for (PythonSymbol& symbol : module_.symbols) {
      if (!symbol.is_callable() || !symbol.name.starts_with("test") || symbol.line <= read_to)
        continue;
      if (lines.empty()) lines = split(text, '\n');
      read_to = std::min(symbol.end_line, static_cast<int>(lines.size()));
      symbol.only_runs |=
          says_running_is_enough({lines[symbol.line - 1].begin(), lines[read_to - 1].end()});
    }
  }

  void close_blocks(int indent) {
    otherwise_ = 0;
    while (blocks_.back().indent >= indent) {
      const Block& block = blocks_.back();
      if (block.type == Block::Type::kDefinition) {
        PythonSymbol& symbol = module_.symbols[block.place.owner];
        symbol.end_line = end_line_;
        symbol.is_empty = block.statements == 0;
        symbol.returns_first &= !symbol.is_empty;
      }
      otherwise_ = block.otherwise;
      blocks_.pop_back();
    }
  }

  void open_block(const Block& block) {
    if (blocks_.size() > kMostNesting) {
      throw Error("blocks nested more than " + std::to_string(kMostNesting) + " deep");
    }
    ++blocks_.back().statements;
    blocks_.push_back(block);
  }

  void read_line(Tokens tokens, int indent) {
    if (tokens.size() > 1 && tokens[0].is("async")) tokens = tokens.subspan(1);
    const Token& first = tokens[0];
    if (first.is('@')) {
      if (tokens.size() > 1) decorators_.push_back(tokens.subspan(1));
      return;
    }
    const bool defines = (first.is("def") || first.is("class")) && tokens.size() > 1 &&
                         tokens[1].kind == Token::Kind::kName;
    if (defines || tokens.back().is(':') ||
        (first.kind == Token::Kind::kName && opens_block(first.text))) {
      const size_t colon = find_outside_brackets(tokens, ":");
      if (defines) {
        read_definition(tokens.first(colon), indent);
      } else if (colon > 0) {
        read_block_head(tokens.first(colon), indent);
      }
      tokens = tokens.subspan(std::min(colon + 1, tokens.size()));
    }
    decorators_.clear();
    while (!tokens.empty()) {
      const size_t end = find_outside_brackets(tokens, ";");
      if (end > 0) read_statement(tokens.first(end));
      tokens = tokens.subspan(std::min(end + 1, tokens.size()));
    }
  }

  bool is_in(Kind kind) {
    return place().owner >= 0 && module_.symbols[place().owner].kind == kind;
  }

  void read_definition(Tokens head, int indent) {
    const Place body{static_cast<int>(module_.symbols.size())};
    PythonSymbol symbol;
    symbol.kind = head[0].is("class")   ? Kind::kClass
                  : is_in(Kind::kClass) ? Kind::kMethod
                                        : Kind::kFunction;
    symbol.name = head[1].text.substr(0, kLongestText);
    symbol.line = head[0].line;
    symbol.parent = place().owner;
    if (symbol.name == "__getattr__" && symbol.parent < 0) module_.is_dynamic = true;
    for (const Tokens decorator : decorators_) {
      symbol.is_deprecated |= to_lower(last_name(decorator[0].text)) == "deprecated";
      statements_.push_back({decorator, body, true});
    }
    if (const size_t open = find_outside_brackets(head, "("); open < head.size()) {
      const Tokens list = inside(head, open);
      if (symbol.kind == Kind::kClass) {
        symbol.bases = base_names(list);
      } else {
        symbol.parameters = parameter_names(list);
        statements_.push_back({list, body});
      }
    }
    add_symbol(std::move(symbol));
    open_block({indent, Block::Type::kDefinition, body});
  }

  void read_block_head(Tokens head, int indent) {
    Block block{indent, Block::Type::kOther, place()};
    const Token& keyword = head[0];
    block.place.is_conditional |= !keyword.is("with");
    block.place.expects_error |=
        keyword.is("try") || (keyword.is("with") && std::ranges::any_of(head, names_failure));
    if ((keyword.is("else") || keyword.is("elif")) && otherwise_ != 0) {
      block.place.requirement = otherwise_;
    }
    block.head = statements_.size();
    statements_.push_back({head.subspan(1), place()});
    if (keyword.is("if") || keyword.is("elif")) {
      const uint32_t outer = block.place.requirement;
      block.place.requirement = requirements_of(head.subspan(1), true, outer, recorder_);
      block.otherwise = requirements_of(head.subspan(1), false, outer, recorder_);
      if (keyword.is("if")) block.type = Block::Type::kIf;
    }
    open_block(block);
  }

  void read_statement(Tokens statement) {
    Block& block = blocks_.back();
    const Token& first = statement[0];
    if (does_nothing(statement)) return;
    if (first.is("return") && statement.size() == 1 && block.type == Block::Type::kDefinition) {
      if (block.place.owner >= 0 && block.statements == 0) {
        module_.symbols[block.place.owner].returns_first = true;
      }
      return;
    }
    // What hands back a result is a helper, or has a runner that checks the result.
    if (returns_result(statement) && block.type == Block::Type::kDefinition &&
        block.place.owner >= 0)
      module_.symbols[block.place.owner].only_runs = true;
    ++block.statements;
    if (first.is("import") || first.is("from")) {
      read_import(statement, block.place.owner, module_.imports, budget_);
      return;
    }
    if (first.kind == Token::Kind::kName && first_name(first.text) == "__all__") {
      read_exports(statement, module_);
      return;
    }
    if (block.place.owner < 0 || is_in(Kind::kClass)) read_variables(statement);
    statements_.push_back({statement, block.place, false, true});
    if (block.type != Block::Type::kDefinition && leaves_block(first)) {
      Place& after = blocks_[blocks_.size() - 2].place;
      after.is_conditional = true;
      if (block.type == Block::Type::kIf) after.requirement = block.otherwise;
      if (block.type == Block::Type::kIf && block.statements == 1 &&
          (statement.size() == 1 || !first.is("return"))) {
        Statement& condition = statements_[block.head];
        condition.place.is_ruled_out = std::ranges::none_of(condition.tokens, is_negation);
      }
    }
  }

  void read_variables(Tokens statement) {
    for (PythonSymbol& variable : assigned_variables(statement)) {
      if (!variables_.emplace(place().owner, variable.name).second) continue;
      variable.parent = place().owner;
      variable.end_line = end_line_;
      add_symbol(std::move(variable));
    }
  }

  void add_symbol(PythonSymbol symbol) {
    budget_.add(module_.qualified_name(symbol.parent).size() + symbol.name.size());
    module_.symbols.push_back(std::move(symbol));
  }

  PythonModule module_;
  FactBudget budget_;
  UseRecorder recorder_;
  std::vector<Block> blocks_{Block{}};
  std::vector<Tokens> decorators_;
  std::vector<Statement> statements_;
  std::set<std::pair<int, std::string>> variables_;
  uint32_t otherwise_ = 0;  ///< Of the block that has just ended.
  int end_line_ = 0;
};

}  // namespace
}  // namespace python

PythonModule extract_python(std::string_view text, std::string& problem) {
  const python::TokenizedModule source = python::tokenize_module(text);
  problem = source.problem;
  return python::StructureReader().run(text, source);
}

}  // namespace assay::extract
