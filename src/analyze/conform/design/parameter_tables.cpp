#include "analyze/conform/design/parameter_tables.h"

#include <algorithm>
#include <optional>

#include "analyze/conform/design/parameter_cells.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// Title rows may stand above the header.
constexpr size_t kMaxHeaderRow = 4;
constexpr size_t kMaxTables = 64;
constexpr size_t kMaxNamesInCell = 8;
constexpr size_t kMaxNotes = 64;
constexpr size_t kMaxQuoteCharacters = 300;

struct Columns {
  size_t header_row = 0;
  size_t name = 0;
  std::optional<size_t> role, type, format, default_value, description;
};

std::optional<Columns> columns_of(const DesignTable& table, const Vocabulary& vocabulary) {
  for (size_t row = 0; row < std::min(table.rows.size(), kMaxHeaderRow); ++row) {
    const auto column = [&](std::string_view key) -> std::optional<size_t> {
      for (size_t i = 0; i < table.rows[row].size(); ++i) {
        const std::string title = replace_all(fold(table.rows[row][i].text), "`", "");
        if (vocabulary.pattern(key).matches(title)) return i;
      }
      return std::nullopt;
    };
    const auto name = column("name_column");
    if (!name) continue;
    Columns columns{row,
                    *name,
                    column("role_column"),
                    column("dtype_column"),
                    column("format_column"),
                    column("default_column"),
                    column("description_column")};
    if (!columns.type) columns.type = column("type_column");
    const bool is_parameters =
        columns.type || columns.default_value || (columns.role && columns.description);
    if (!columns.role && *name > 0) columns.role = 0;
    if (is_parameters) return columns;
  }
  return std::nullopt;
}

/// "x1, x2" names two parameters; "x (self)" names one, with an alias.
std::vector<Parameter> parameters_named(const Cell& cell, const Vocabulary& vocabulary) {
  const std::string text = fold(cell.text);
  const size_t bracket = std::min(text.find('('), text.size());
  const std::vector<std::string_view> aliases = words_of(std::string_view(text).substr(bracket));
  std::vector<Parameter> parameters;
  // A name among other words is the title of a group of rows.
  if (std::any_of(text.begin(), text.begin() + bracket, [](unsigned char c) { return c >= 0x80; }))
    return parameters;
  for (const std::string_view name : words_of(std::string_view(text).substr(0, bracket))) {
    if (!is_identifier(name) || vocabulary.is("plumbing_parameters", name)) continue;
    Parameter& parameter = parameters.emplace_back();
    parameter.name = name;
    if (aliases.size() == 1) parameter.alias = aliases[0];
    parameter.line = cell.line;
    if (text.find_first_of(",/") > bracket || parameters.size() == kMaxNamesInCell) break;
  }
  return parameters;
}

std::vector<Parameter> read_row(const std::vector<Cell>& row, const Columns& columns,
                                std::string_view table_role, const Vocabulary& vocabulary) {
  const auto cell = [&](std::optional<size_t> i) {
    return i && *i < row.size() ? row[*i] : Cell();
  };
  std::string_view role = role_in(fold(cell(columns.role).text), vocabulary);
  if (role.empty()) role = table_role;
  if (role.empty()) return {};
  std::vector<Parameter> parameters = parameters_named(cell(columns.name), vocabulary);
  for (Parameter& parameter : parameters) {
    parameter.role = role;
    parameter.text = abbreviate(row_text(row), kMaxQuoteCharacters);
    read_type_cell(cell(columns.type), vocabulary, parameter);
    if (!columns.type) read_type_in_prose(cell(columns.description), vocabulary, parameter);
    read_format_cell(cell(columns.format), vocabulary, parameter);
    const Cell stated = cell(columns.default_value);
    if (!words_of(stated.text).empty()) {
      parameter.traits.push_back(
          {"default", canonical_literal(fold(stated.text)), stated.line, parameter.text, true});
    }
    for (const Cell& remark : row) read_remarks(remark, vocabulary, parameter);
  }
  return parameters;
}

/// A long table may repeat its header, in the same words or others, above each group of rows.
bool is_header_again(const std::vector<Cell>& row, const Columns& columns,
                     const Vocabulary& vocabulary) {
  const auto is_title = [&](std::optional<size_t> i, std::string_view key) {
    return i && *i < row.size() &&
           vocabulary.pattern(key).matches(replace_all(fold(row[*i].text), "`", ""));
  };
  const bool has_type_title =
      is_title(columns.type, "type_column") ||
      (is_title(columns.type, "dtype_column") && words_of(row[*columns.type].text).size() <= 2 &&
       vocabulary.dtypes_in(row[*columns.type].text).empty() && !is_title(columns.type, "same_as"));
  return is_title(columns.name, "name_column") &&
         (has_type_title || is_title(columns.description, "description_column") ||
          is_title(columns.default_value, "default_column"));
}

Signature read_table(const DesignDocument& document, const DesignTable& table,
                     const Vocabulary& vocabulary) {
  const Columns columns = *columns_of(table, vocabulary);
  std::string_view role;
  if (!columns.role) {
    role = role_in(fold(table.rows[columns.header_row][columns.name].text), vocabulary);
    if (role.empty()) role = role_in(document.sections[table.section].heading, vocabulary);
  }
  Signature signature;
  signature.site.path = document.path;
  for (size_t row = columns.header_row + 1; row < std::min(table.rows.size(), kMaxParameters);
       ++row) {
    if (is_header_again(table.rows[row], columns, vocabulary)) continue;
    for (Parameter& parameter : read_row(table.rows[row], columns, role, vocabulary)) {
      const auto same = std::ranges::find_if(signature.parameters, [&](const Parameter& known) {
        return known.name == parameter.name && known.role == parameter.role;
      });
      if (same != signature.parameters.end()) {
        same->traits.insert(same->traits.end(), parameter.traits.begin(), parameter.traits.end());
      } else if (signature.parameters.size() < kMaxParameters) {
        signature.parameters.push_back(std::move(parameter));
      }
    }
  }
  return signature;
}

/// Inputs, outputs and attributes may each have a table of their own.
bool continues(const Signature& earlier, const Signature& later) {
  return std::ranges::none_of(later.parameters, [&](const Parameter& parameter) {
    return std::ranges::count(earlier.parameters, parameter.role, &Parameter::role) != 0;
  });
}

/// "- Input x: float16 or float32", or "- x: ..." under the heading "Inputs".
std::optional<Parameter> list_item(const DesignDocument& document, const Sentence& sentence,
                                   const Vocabulary& vocabulary) {
  const auto item = vocabulary.pattern("parameter_item").find(sentence.text);
  if (!item || item->groups[0].empty() || vocabulary.is("plumbing_parameters", item->groups[0]))
    return std::nullopt;
  const std::string_view name = item->groups[0];
  std::string around(item->text);
  around.replace(name.data() - item->text.data(), name.size(), " ");
  std::string_view role = role_in(around, vocabulary);
  if (role.empty()) role = role_in(document.sections[sentence.section].heading, vocabulary);
  if (role.empty() || vocabulary.pattern("dtype_column").matches(name)) return std::nullopt;
  return Parameter{std::string(role),   std::string(name),   "",
                   sentence.quote.line, sentence.quote.text, {}};
}

/// The sentences after an item may go on to list its dtypes.
Signature listed_parameters(const DesignDocument& document, const std::vector<Sentence>& sentences,
                            const Vocabulary& vocabulary) {
  Signature signature;
  signature.site.path = document.path;
  signature.is_table = false;
  std::optional<size_t> open_section;
  for (const Sentence& sentence : sentences) {
    if (sentence.is_aside || signature.parameters.size() >= kMaxParameters) continue;
    if (auto item = list_item(document, sentence, vocabulary)) {
      open_section.reset();
      if (std::ranges::count(signature.parameters, item->name, &Parameter::name) != 0) continue;
      signature.parameters.push_back(std::move(*item));
      open_section = sentence.section;
    }
    if (open_section != sentence.section) continue;
    Parameter& parameter = signature.parameters.back();
    const Cell words{sentence.quote.text, sentence.quote.line};
    const bool is_first = parameter.line == words.line && parameter.text == words.text;
    if (is_first || vocabulary.pattern("dtype_statement").matches(sentence.text)) {
      read_type_cell(words, vocabulary, parameter);
    }
    if (parameter.line == words.line) read_remarks(words, vocabulary, parameter);
  }
  const auto count = [&](std::string_view role) {
    return std::ranges::count(signature.parameters, role, &Parameter::role);
  };
  if (count("input") == 0 || count("output") == 0) signature.parameters.clear();
  return signature;
}

/// "Supported dtypes: float16, float32", or a column of that title, speaks of the first input.
Signature stated_dtypes(const DesignDocument& document, const std::vector<Sentence>& sentences,
                        const Vocabulary& vocabulary) {
  Parameter parameter;
  parameter.role = "input";
  for (const Sentence& sentence : sentences) {
    if (sentence.is_aside || !vocabulary.pattern("dtype_statement").matches(sentence.text))
      continue;
    read_type_cell({sentence.quote.text, sentence.quote.line}, vocabulary, parameter);
  }
  for (const DesignTable& table : document.tables) {
    if (table.rows.empty() ||
        is_under_heading(document, table.section, vocabulary.pattern("aside_heading")))
      continue;
    const auto title = std::ranges::find_if(table.rows[0], [&](const Cell& cell) {
      return vocabulary.pattern("input_dtype_column").matches(fold(cell.text));
    });
    const size_t column = title - table.rows[0].begin();
    for (size_t row = 1; row < table.rows.size() && title != table.rows[0].end(); ++row) {
      if (column < table.rows[row].size())
        read_type_cell(table.rows[row][column], vocabulary, parameter);
    }
  }
  if (parameter.traits.empty()) return {};
  return {{document.path, 0, "", ""}, {parameter}, false};
}

}  // namespace

std::vector<const DesignTable*> parameter_tables(const DesignDocument& document,
                                                 const Vocabulary& vocabulary) {
  std::vector<const DesignTable*> tables;
  std::vector<const DesignTable*> asides;
  for (const DesignTable& table : document.tables) {
    if (tables.size() + asides.size() >= kMaxTables || !columns_of(table, vocabulary) ||
        read_table(document, table, vocabulary).parameters.empty()) {
      continue;
    }
    const bool is_aside =
        is_under_heading(document, table.section, vocabulary.pattern("aside_heading"));
    (is_aside ? asides : tables).push_back(&table);
  }
  return tables.empty() ? asides : tables;
}

std::vector<Signature> designed_signatures(const DesignDocument& document,
                                           const std::vector<const DesignTable*>& tables,
                                           const std::vector<Sentence>& sentences,
                                           const Vocabulary& vocabulary) {
  std::vector<Signature> signatures;
  for (const DesignTable* table : tables) {
    Signature signature = read_table(document, *table, vocabulary);
    if (!signatures.empty() && continues(signatures.back(), signature)) {
      std::ranges::move(signature.parameters, std::back_inserter(signatures.back().parameters));
    } else {
      signatures.push_back(std::move(signature));
    }
    std::vector<const Sentence*> notes;
    for (const Sentence& sentence : sentences) {
      if (sentence.section == table->section && notes.size() < kMaxNotes)
        notes.push_back(&sentence);
    }
    resolve_references(signatures.back(), notes, vocabulary);
  }
  for (const auto read : {listed_parameters, stated_dtypes}) {
    if (!signatures.empty()) break;
    Signature signature = read(document, sentences, vocabulary);
    resolve_references(signature, {}, vocabulary);
    if (!signature.parameters.empty()) signatures.push_back(std::move(signature));
  }
  return signatures;
}

}  // namespace assay::analyze::conform
