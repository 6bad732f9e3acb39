#include "report/review/headlines.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "report/escape.h"
#include "report/language.h"
#include "support/text.h"

namespace assay::report {
namespace {

/// A message that opens with a verb speaks of the cited symbol. One may also open with a name,
/// whose spelling must stay: that is no plain word, or is a part of the place that the finding
/// cites.
std::string as_sentence(std::string message, std::string_view place) {
  const std::string first = message.substr(0, message.find(' '));
  const bool is_plain = std::ranges::all_of(first, [](char c) { return c >= 'a' && c <= 'z'; });
  const std::string parts = "/" + replace_all(place, "::", "/") + "/";
  if (is_plain && !contains(parts, "/" + first + "/")) {
    if (first.ends_with('s') && !is_one_of(first, {"this", "its"})) {
      message.insert(0, "It ");
    } else if (first.ends_with("ed")) {
      message.insert(0, "It is ");
    } else {
      message.replace(0, 1, to_upper(first.substr(0, 1)));
    }
  }
  if (message.ends_with(';') || message.ends_with(',')) message.pop_back();
  return message.ends_with('.') || message.ends_with('?') ? message : message + '.';
}

/// The message, and the first sentence of the reason.
std::string as_chinese_sentences(const std::string& message, const std::string& reason) {
  constexpr std::string_view kStop = "。";
  const size_t stop = reason.find(kStop);
  return fmt::format("{}{}{}", message, message.ends_with("？") ? "" : kStop,
                     stop == std::string::npos ? reason : reason.substr(0, stop + kStop.size()));
}

std::string describe_apart(const store::Database& database) {
  std::vector<std::string> parts;
  for (auto row = database.query(
           "SELECT purpose, count(*) FROM findings WHERE purpose <> 'core' AND severity <> "
           "'strength' GROUP BY 1 ORDER BY 2 DESC, 1");
       row.step();) {
    parts.push_back(tr("{} in {}s", with_commas(row.real(1)), translated(row.text(0))));
  }
  if (parts.empty()) return {};
  return tr(
      "Findings outside core code make no headline: {}. To list them: assay query --name "
      "outside-core",
      join(parts, tr(", ")));
}

}  // namespace

std::vector<Headline> Headlines::of(std::string_view dimension) const {
  std::vector<Headline> own;
  std::ranges::copy_if(lines, std::back_inserter(own),
                       [&](const Headline& line) { return line.dimension == dimension; });
  return own;
}

Headlines read_headlines(const store::Database& database) {
  Headlines headlines{.apart = describe_apart(database)};
  for (auto row = database.query(
           "SELECT dimension, rule, severity, path, line, symbol, message, consequence, "
           "rule_findings, fingerprint, (SELECT reason FROM rule_results r WHERE r.rule = "
           "headlines.rule) FROM headlines ORDER BY is_strength, place, dimension");
       row.step();) {
    std::string text = as_sentence(row.text(6), row.text(3) + "/" + row.text(5));
    if (!row.text(7).empty()) text += " " + row.text(7);
    if (const std::string message = translated(row.text(1), row.text(6)); message != row.text(6))
      text = as_chinese_sentences(message,
                                  row.text(7).empty() ? "" : translated(row.text(1), row.text(10)));
    headlines.lines.push_back({row.text(0), row.text(1), row.text(2), row.text(3),
                               static_cast<int>(row.integer(4)), row.text(5), std::move(text),
                               static_cast<int>(row.integer(8)), row.text(9)});
  }
  return headlines;
}

}  // namespace assay::report
