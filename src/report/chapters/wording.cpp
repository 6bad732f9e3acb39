#include "report/chapters/wording.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "assay/error.h"
#include "report/chapters/quotes.h"
#include "report/escape.h"
#include "report/language.h"
#include "support/text.h"

namespace assay::report {
namespace {

void append_spans(Phrase& phrase, const Phrase& more) {
  for (const Span& span : more) {
    if (span.kind == Span::Kind::kText && !phrase.empty() && phrase.back().kind == span.kind) {
      phrase.back().text += span.text;
    } else {
      phrase.push_back(span);
    }
  }
}

Phrase plain_phrase(std::string_view text) { return {{Span::Kind::kText, std::string(text)}}; }

double number_in(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

/// Nothing unless the shape is one that needs no catalogue.
std::optional<Span> simple_span(std::string_view shape, const std::string& value) {
  using enum Span::Kind;
  if (shape.empty()) return Span{kText, value};
  if (shape == "strong") return Span{kStrong, value};
  if (shape == "code") return Span{kCode, value};
  if (shape == "commit") return Span{kCommit, value};
  if (shape == "file") return Span{kPlace, value};
  if (shape == "number") return Span{kText, with_commas(number_in(value))};
  if (shape == "percent") return Span{kText, as_percent(number_in(value))};
  if (shape == "score") return Span{kText, fmt::format("{:.1f}", number_in(value))};
  if (shape != "place") return std::nullopt;
  const size_t colon = value.rfind(':');
  return Span{kPlace, value.substr(0, colon), static_cast<int>(number_in(value.substr(colon + 1)))};
}

}  // namespace

Wording::Arguments Wording::parse(std::string_view object) const {
  Arguments arguments;
  for (auto row = input_.database.query("SELECT key, value FROM json_each(?)", object); row.step();)
    arguments[row.text(0)] = row.is_null(1) ? std::nullopt : std::optional(row.text(1));
  return arguments;
}

const std::string& Wording::pattern(std::string_view id, const Arguments& arguments) const {
  const auto count = arguments.find("n");
  return catalogue_.pattern(id, count != arguments.end() && count->second == "1");
}

std::vector<Phrase> Wording::cells(std::string_view id, std::string_view arguments) const {
  const Arguments parsed = parse(arguments);
  std::vector<Phrase> phrases;
  for (std::string_view cell : split(pattern(id, parsed), '|'))
    phrases.push_back(fill(cell, parsed).value_or(Phrase()));
  return phrases;
}

std::optional<Phrase> Wording::say(std::string_view id, const Arguments& arguments) const {
  std::string_view rest = pattern(id, arguments);
  return fill(rest, arguments);
}

std::optional<Phrase> Wording::fill(std::string_view& rest, const Arguments& arguments) const {
  Phrase phrase;
  bool is_whole = true;
  while (!rest.empty()) {
    const size_t stop = std::min(rest.find_first_of("{[]"), rest.size());
    if (stop > 0) append_spans(phrase, plain_phrase(rest.substr(0, stop)));
    const char mark = stop < rest.size() ? rest[stop] : ']';
    rest.remove_prefix(std::min(stop + 1, rest.size()));
    if (mark == ']') break;
    if (mark == '[') {
      append_spans(phrase, fill(rest, arguments).value_or(Phrase()));
      continue;
    }
    const std::string_view inside = rest.substr(0, rest.find('}'));
    rest.remove_prefix(std::min(inside.size() + 1, rest.size()));
    const std::optional<Phrase> value = placeholder(inside, arguments);
    is_whole = is_whole && value;
    append_spans(phrase, value.value_or(Phrase()));
  }
  return is_whole ? std::optional(phrase) : std::nullopt;
}

std::optional<Phrase> Wording::placeholder(std::string_view inside,
                                           const Arguments& arguments) const {
  const std::string_view name = inside.substr(0, inside.find(':'));
  const std::string_view shape = inside.substr(std::min(name.size() + 1, inside.size()));
  const auto found = arguments.find(name);
  if (found == arguments.end()) throw Error(fmt::format("a message lacks its argument {}", name));
  const std::optional<std::string>& value = found->second;
  if (!value) return std::nullopt;
  if (const auto owner = arguments.find("rule"); owner != arguments.end() && owner->second) {
    if (shape == "stored") return plain_phrase(translated(*owner->second, *value));
    if (shape == "unit") return plain_phrase(translated_unit(*owner->second, *value));
  }
  return shape == "say" ? say(*value, arguments) : shaped(shape, *value);
}

std::optional<Phrase> Wording::shaped(std::string_view shape, const std::string& value) const {
  if (shape.starts_with('*')) return listed(shape.substr(1), value);
  if (shape == "term") return plain_phrase(translated("term", value));
  if (shape == "quote") return quoted(value);
  if (shape == "listing") return listing(value);
  if (const std::optional<Span> span = simple_span(shape, value)) return Phrase{*span};
  return say(shape, value.starts_with('{') ? parse(value) : Arguments{{"n", value}});
}

std::optional<Phrase> Wording::listed(std::string_view shape, const std::string& array) const {
  std::vector<Phrase> items;
  for (auto row =
           input_.database.query("SELECT value FROM json_each(?) WHERE value NOT NULL", array);
       row.step();) {
    if (std::optional<Phrase> item = shaped(shape, row.text(0))) items.push_back(std::move(*item));
  }
  if (items.empty()) return std::nullopt;
  Phrase phrase = items.front();
  for (size_t at = 1; at < items.size(); ++at) {
    append_spans(phrase, plain_phrase(catalogue_.pattern(at + 1 < items.size() ? "list.comma"
                                                                               : "list.and")));
    append_spans(phrase, items[at]);
  }
  return phrase;
}

std::optional<Phrase> Wording::quoted(const std::string& candidates) const {
  for (auto row = input_.database.query(
           "SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)"
           " WHERE value ->> 1 NOT NULL AND value ->> 2 NOT NULL",
           candidates);
       row.step();) {
    const std::string how = row.text(0);
    const std::optional<std::string> source = input_.read_source(row.text(1));
    if (!source) continue;
    const auto line = static_cast<int>(row.integer(2));
    const std::string quote = how == "prose"   ? opening_prose(*source)
                              : how == "above" ? comment_above(*source, line)
                              : how == "about" ? comment_about(*source, line, row.text(3))
                                               : docstring_below(*source, line);
    if (!quote.empty()) return Phrase{{Span::Kind::kQuote, quote}};
  }
  return std::nullopt;
}

std::optional<Phrase> Wording::listing(const std::string& extent) const {
  auto row = input_.database.query("SELECT ?1 ->> 0, ?1 ->> 1, ?1 ->> 2", extent);
  const std::optional<std::string> source =
      row.step() ? input_.read_source(row.text(0)) : std::nullopt;
  if (!source) return std::nullopt;
  return Phrase{{Span::Kind::kListing, listing_at(*source, static_cast<int>(row.integer(1)),
                                                  static_cast<int>(row.integer(2)))}};
}

}  // namespace assay::report
