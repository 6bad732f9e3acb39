#include "rules/sql_header.h"

#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::rules {

std::string SqlFile::optional(std::string_view key) const {
  const auto field = std::ranges::find(fields, key, &Field::key);
  return field == fields.end() ? "" : field->value;
}

std::string SqlFile::required(std::string_view key) const {
  std::string value = optional(key);
  if (value.empty()) fail(1, fmt::format("the header lacks '-- {}: ...'", key));
  return value;
}

std::string SqlFile::one_of(std::string_view key, const std::vector<std::string>& choices) const {
  const auto field = std::ranges::find(fields, key, &Field::key);
  if (field == fields.end()) return choices.front();
  std::string value = to_lower(field->value);
  if (std::ranges::find(choices, value) == choices.end()) {
    fail(field->line,
         fmt::format("'{}' cannot be '{}'; use {}", key, field->value, join(choices, ", ")));
  }
  return value;
}

void SqlFile::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const Field& field : fields) {
    if (is_one_of(field.key, keys)) continue;
    fail(field.line, fmt::format("unknown header '{}'; there are {}", field.key,
                                 join({keys.begin(), keys.end()}, ", ")));
  }
}

void SqlFile::fail(int line, std::string_view message) const {
  throw Error(fmt::format("{}:{}: {}", file, line, message));
}

SqlFile parse_sql_file(std::string_view text, std::string file) {
  SqlFile parsed{.file = std::move(file)};
  text = without_bom(text);
  bool continues = false;
  for (; !text.empty(); ++parsed.sql_line) {
    const size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    const std::string_view line = trim(text.substr(0, end));
    if (!line.empty() && !line.starts_with("--")) break;
    text.remove_prefix(end);
    const std::string_view comment = line.substr(std::min<size_t>(2, line.size()));
    const size_t colon = comment.find(':');
    const std::string_view key = trim(comment.substr(0, colon));
    if (continues && (comment.starts_with("  ") || comment.starts_with('\t'))) {
      parsed.fields.back().value.append(" ").append(trim(comment));
      continue;
    }
    // Any other comment is a remark on the SQL.
    continues = colon != std::string_view::npos && is_identifier(key);
    if (continues)
      parsed.fields.push_back(
          {to_lower(key), std::string(trim(comment.substr(colon + 1))), parsed.sql_line});
  }
  parsed.sql = text;
  return parsed;
}

}  // namespace assay::rules
