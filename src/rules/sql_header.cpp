#include "rules/sql_header.h"

#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::rules {
namespace {

/// Puts queries/shared/NAME.sql in place of each line `INCLUDE NAME;`. It goes on that one line,
/// so that errors cite the lines of the including file.
std::string with_includes(std::string_view sql, const SqlFile& file) {
  constexpr std::string_view kInclude = "INCLUDE ";
  std::string whole;
  for (int number = file.sql_line; !sql.empty(); ++number) {
    const std::string_view line = sql.substr(0, std::min(sql.find('\n'), sql.size() - 1) + 1);
    sql.remove_prefix(line.size());
    if (!line.starts_with(kInclude) || !trim(line).ends_with(';')) {
      whole += line;
      continue;
    }
    const std::string_view name = line.substr(kInclude.size(), line.find(';') - kInclude.size());
    const std::vector<Resource> all = resources_under("queries/shared");
    const auto shared =
        std::ranges::find(all, fmt::format("queries/shared/{}.sql", trim(name)), &Resource::name);
    if (shared == all.end()) file.fail(number, fmt::format("there is no shared SQL '{}'", name));
    for (const std::string_view part : split_lines(shared->content)) {
      if (!trim(part).starts_with("--")) whole.append(part).push_back(' ');
    }
    whole += '\n';
  }
  return whole;
}

}  // namespace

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
  parsed.sql = with_includes(text, parsed);
  return parsed;
}

}  // namespace assay::rules
