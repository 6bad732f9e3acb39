#include "model/starlark.h"

#include "assay/error.h"
#include "extract/extractors.h"
#include "extract/python/tokenizer.h"
#include "support/text.h"

namespace assay::extract {
namespace {

using Node = StarlarkNode;
using python::Tokens;

constexpr size_t kMostNodeDepth = 100;
constexpr size_t kMostSuffixes = 16;

Node parse_expression(Tokens tokens, size_t depth);

Node wrap(Node::Kind kind, Node child, std::string_view text = "") {
  Node node{kind, child.line, std::string(text)};
  node.children.push_back(std::move(child));
  return node;
}

void add_arguments(Tokens list, size_t depth, Node& owner) {
  for (const Tokens argument : python::split_at(list, ",")) {
    const bool is_spread = argument.size() > 2 && argument[0].is('*') && argument[1].is('*');
    const bool is_named = argument.size() > 2 && argument[1].is('=');
    Node& node = owner.children.emplace_back(
        parse_expression(argument.subspan(is_spread || is_named ? 2 : 0), depth + 1));
    node.keyword = is_spread ? "**" : is_named ? argument[0].text : "";
  }
}

/// A loop whose one statement is the item. One with a filter or with several variables is unknown.
Node parse_comprehension(Tokens content, size_t depth) {
  const size_t keyword = python::find_outside_brackets(content, "for");
  const Tokens clause = content.subspan(keyword + 1);
  if (clause.size() < 3 || !clause[1].is("in") ||
      python::find_outside_brackets(clause, "for") < clause.size() ||
      python::find_outside_brackets(clause, "if") < clause.size())
    return {};
  Node loop =
      wrap(Node::Kind::kLoop, parse_expression(clause.subspan(2), depth + 1), clause[0].text);
  loop.children.push_back(parse_expression(content.first(keyword), depth + 1));
  return loop;
}

/// As a call of the method ":", in which a bound that is left out is the empty string.
Node parse_slice(Node owner, Tokens bounds, size_t depth) {
  const size_t colon = python::find_outside_brackets(bounds, ":");
  Node call = wrap(Node::Kind::kCall, wrap(Node::Kind::kMember, std::move(owner), ":"));
  for (const Tokens bound : {bounds.first(colon), bounds.subspan(colon + 1)})
    call.children.push_back(bound.empty() ? Node{Node::Kind::kString}
                                          : parse_expression(bound, depth));
  return call;
}

Node parse_brackets(Tokens tokens, size_t depth) {
  const Tokens content = python::inside(tokens, 0);
  const auto has = [&](std::string_view word) {
    return python::find_outside_brackets(content, word) < content.size();
  };
  if (has("for")) return tokens[0].is('[') ? parse_comprehension(content, depth) : Node();
  if (tokens[0].is('(') && !has(",")) return parse_expression(content, depth + 1);
  Node node{tokens[0].is('{') ? Node::Kind::kDictionary : Node::Kind::kList, tokens[0].line};
  for (const Tokens item : python::split_at(content, ",")) {
    const std::vector<Tokens> parts = python::split_at(item, ":");
    if (parts.size() != (tokens[0].is('{') ? 2 : 1)) return {};
    for (const Tokens part : parts) node.children.push_back(parse_expression(part, depth + 1));
  }
  return node;
}

/// An operand with its members, calls and indexes.
Node parse_operand(Tokens tokens, size_t depth) {
  using Kind = python::Token::Kind;
  const python::Token& first = tokens[0];
  if (first.is('-') && tokens.size() == 2 && tokens[1].kind == Kind::kNumber)
    return {Node::Kind::kString, first.line, "-" + std::string(tokens[1].text)};
  if (first.kind == Kind::kOperator) return {};
  Node node{Node::Kind::kString, first.line, std::string(first.text)};
  if (first.kind == Kind::kOpen) node = parse_brackets(tokens, depth);
  size_t suffixes = 0;
  for (size_t at = first.kind == Kind::kName ? 0 : first.length; at < tokens.size();
       at += tokens[at].length) {
    const python::Token& token = tokens[at];
    if (token.kind == Kind::kName && (at == 0 || token.text.starts_with('.'))) {
      const std::vector<std::string_view> parts = split(token.text, '.');
      if (at == 0) node = {Node::Kind::kName, first.line, std::string(parts[0])};
      if ((suffixes += parts.size()) > kMostSuffixes) return {};
      for (const std::string_view part : std::span(parts).subspan(1))
        node = wrap(Node::Kind::kMember, std::move(node), part);
    } else if ((token.is('(') || token.is('[')) && ++suffixes <= kMostSuffixes) {
      const Tokens content = python::inside(tokens, at);
      if (token.is('[') && python::find_outside_brackets(content, ":") < content.size()) {
        node = parse_slice(std::move(node), content, depth + kMostSuffixes / 2);
        continue;
      }
      node = wrap(token.is('(') ? Node::Kind::kCall : Node::Kind::kIndex, std::move(node));
      add_arguments(content, depth + kMostSuffixes / 2, node);
    } else {
      return {};
    }
  }
  return node;
}

Node parse_expression(Tokens tokens, size_t depth) {
  if (tokens.empty() || depth > kMostNodeDepth) return {};
  for (const char* word : {"if", "or", "and", "not", "lambda"}) {
    if (python::find_outside_brackets(tokens, word) < tokens.size()) return {};
  }
  for (const auto& [sign, kind] :
       {std::pair("+", Node::Kind::kSum), std::pair("%", Node::Kind::kPercent)}) {
    const std::vector<Tokens> parts = python::split_at(tokens, sign);
    if (parts.size() < 2) continue;
    Node node{kind, tokens[0].line};
    for (const Tokens part : parts) node.children.push_back(parse_expression(part, depth + 1));
    return node;
  }
  return parse_operand(tokens, depth);
}

Node parse_function_head(Tokens tokens) {
  Node parameters{Node::Kind::kList, tokens[0].line};
  add_arguments(python::inside(tokens, 2), 0, parameters);
  for (Node& parameter : parameters.children) {
    if (parameter.keyword.empty()) parameter = {.keyword = parameter.text};
  }
  return wrap(Node::Kind::kFunction, std::move(parameters), tokens[1].text);
}

Node parse_statement(Tokens tokens) {
  const python::Token& first = tokens[0];
  if (first.is("def") && tokens.size() > 2 && tokens[2].is('(')) return parse_function_head(tokens);
  if (first.is("for") && tokens.size() > 4 && tokens[2].is("in")) {
    return wrap(Node::Kind::kLoop, parse_expression(tokens.subspan(3, tokens.size() - 4), 0),
                tokens[1].text);
  }
  if (tokens.back().is(':')) return {Node::Kind::kBlock, first.line};
  if (first.is("return")) return wrap(Node::Kind::kReturn, parse_expression(tokens.subspan(1), 0));
  if (tokens.size() > 2 && (tokens[1].is('=') || tokens[1].is("+="))) {
    Node value = parse_expression(tokens.subspan(2), 0);
    if (tokens[1].is("+=")) {
      Node sum = wrap(Node::Kind::kSum, {Node::Kind::kName, first.line, std::string(first.text)});
      sum.children.push_back(std::move(value));
      value = std::move(sum);
    }
    return wrap(Node::Kind::kAssignment, std::move(value), first.text);
  }
  Node expression = parse_expression(tokens, 0);
  const bool may_declare =
      expression.kind == Node::Kind::kCall || expression.kind == Node::Kind::kLoop;
  return may_declare ? std::move(expression) : Node();
}

}  // namespace

StarlarkFile extract_starlark(std::string_view text, std::string& problem) {
  const python::TokenizedModule module = python::tokenize_module(text);
  problem = module.problem;
  StarlarkFile file;
  std::vector<std::pair<int, std::vector<Node>*>> open = {{-1, &file.statements}};
  for (const python::LogicalLine& line : module.lines) {
    while (open.back().first >= line.indent) open.pop_back();
    Node statement = parse_statement(std::span(module.tokens).subspan(line.first, line.size));
    if (statement.kind == Node::Kind::kUnknown) continue;
    Node& added = open.back().second->emplace_back(std::move(statement));
    if (added.kind >= Node::Kind::kBlock) open.emplace_back(line.indent, &added.children);
    if (open.size() > kMostNodeDepth)
      throw Error("blocks nest more than " + std::to_string(kMostNodeDepth) + " deep");
  }
  return file;
}

}  // namespace assay::extract
