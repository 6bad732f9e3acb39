#include "rules/named_query.h"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "assay/error.h"
#include "rules/known_names.h"
#include "rules/sql_header.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::rules {
namespace {

NamedQuery::Parameter parse_parameter(std::string_view text) {
  const size_t dashes = std::min(text.find("--"), text.size());
  const std::string_view assignment = text.substr(0, dashes);
  const size_t equals = assignment.find('=');
  NamedQuery::Parameter parameter{
      .name = std::string(trim(assignment.substr(0, equals))),
      .description = std::string(trim(text.substr(std::min(dashes + 2, text.size()))))};
  if (const size_t colon = parameter.name.find(':'); colon != std::string::npos) {
    parameter.kind = trim(std::string_view(parameter.name).substr(colon + 1));
    parameter.name.resize(colon);
  }
  if (equals != std::string_view::npos) parameter.fallback = trim(assignment.substr(equals + 1));
  return parameter;
}

/// A whole number is bound as one; an empty value is empty text and not NULL.
Value to_value(const std::string& text) {
  int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  if (std::to_string(number) == text) return number;
  Value value;
  value.type = Value::Type::kText;
  value.text = text;
  return value;
}

bool is_number(const std::string& text) { return to_value(text).type == Value::Type::kInteger; }

std::vector<NamedQuery> queries_under(std::string_view folder) {
  std::vector<NamedQuery> queries;
  for (const Resource& file : resources_under(folder)) {
    const SqlFile source = parse_sql_file(file.content, std::string(file.name));
    NamedQuery& query = queries.emplace_back(NamedQuery{.name = std::string(stem(file.name)),
                                                        .title = source.required("title"),
                                                        .sql = source.sql});
    for (const SqlFile::Field& field : source.fields) {
      if (field.key == "parameter") query.parameters.push_back(parse_parameter(field.value));
    }
  }
  return queries;
}

}  // namespace

std::string NamedQuery::usage() const {
  std::vector<std::string> parts;
  parts.reserve(parameters.size());
  for (const Parameter& parameter : parameters) {
    parts.push_back(parameter.fallback ? fmt::format("[{}={}]", parameter.name, *parameter.fallback)
                                       : parameter.name);
  }
  return join(parts, " ");
}

std::vector<NamedQuery> named_queries() { return queries_under("queries/named"); }

std::optional<NamedQuery> find_format1_query(std::string_view name) {
  for (NamedQuery& query : queries_under("queries/format1")) {
    if (query.name == name) return std::move(query);
  }
  return std::nullopt;
}

NamedQuery find_named_query(std::string_view name) {
  std::vector<std::string> names;
  for (NamedQuery& query : named_queries()) {
    if (query.name == replace_all(name, "_", "-")) return std::move(query);
    names.push_back(query.name);
  }
  throw Error(fmt::format("there is no query named '{}'; there are {}", name, join(names, ", ")));
}

store::Statement prepare_query(const store::Database& database, const NamedQuery& query,
                               const std::vector<std::string>& arguments) {
  std::string_view script = query.sql;
  auto statement = database.prepare_next(script);
  if (!statement) throw Error("the query is empty");
  if (database.prepare_next(script)) throw Error("give one SQL statement at a time");

  std::map<std::string, std::string, std::less<>> given;
  size_t position = 0;
  for (const std::string& argument : arguments) {
    const size_t equals = argument.find('=');
    if (equals != std::string::npos && is_identifier(argument.substr(0, equals))) {
      given[argument.substr(0, equals)] = argument.substr(equals + 1);
    } else if (position < query.parameters.size()) {
      given[query.parameters[position++].name] = argument;
    } else {
      throw Error(fmt::format("the query has no parameter left for '{}'", argument));
    }
  }
  for (const NamedQuery::Parameter& parameter : query.parameters) {
    if (!parameter.fallback) continue;
    const std::string& value = given.emplace(parameter.name, *parameter.fallback).first->second;
    if (is_number(*parameter.fallback) && !is_number(value))
      throw Error(fmt::format("'{}' takes a whole number, not '{}'", parameter.name, value));
  }
  std::vector<std::string_view> used;
  for (int parameter = 1; parameter <= statement->parameter_count(); ++parameter)
    used.push_back(statement->parameter_name(parameter));
  for (const auto& entry : given) {
    if (std::ranges::count(used, entry.first) == 0)
      throw Error(
          fmt::format("the query has no parameter '{}'; it takes: {}", entry.first, query.usage()));
  }
  for (size_t i = 0; i < used.size(); ++i) {
    const auto value = given.find(used[i]);
    if (value == given.end()) throw Error(fmt::format("the query needs --param {}=VALUE", used[i]));
    statement->bind(static_cast<int>(i) + 1, to_value(value->second));
  }
  for (const NamedQuery::Parameter& parameter : query.parameters) {
    const std::string& value = given[parameter.name];
    if (!parameter.kind.empty() && value != parameter.fallback)
      require_known(database, parameter.kind, value);
  }
  return std::move(*statement);
}

}  // namespace assay::rules
