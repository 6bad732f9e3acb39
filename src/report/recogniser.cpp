#include "report/recogniser.h"

#include <algorithm>

#include <fmt/args.h>
#include <fmt/format.h>

#include "support/resources.h"
#include "support/text.h"

namespace assay::report {

Recogniser::Recogniser(std::string_view folder) {
  for (const Resource& file : resources_under(folder)) add(Catalogue(file.content));
}

void Recogniser::add(const Catalogue& catalogue) {
  for (const Catalogue::Entry& entry : catalogue.entries()) {
    Context& context = contexts_[entry.context];
    if (contains(entry.id, "{0")) {
      context.patterns.push_back(compile(entry.id, entry.forms.front()));
    } else {
      context.fixed.emplace(entry.id, entry.forms.front());
    }
  }
}

Recogniser::Pattern Recogniser::compile(std::string_view english, const std::string& wording) {
  Pattern pattern{.wording = wording};
  std::string expression = "(?s)";
  for (size_t open = english.find('{'); open != std::string_view::npos; open = english.find('{')) {
    const std::string_view field = english.substr(open, english.find('}') - open);
    pattern.shapes.emplace_back(field.substr(std::min(field.size(), std::size("{0"))));
    expression += RE2::QuoteMeta(std::string(english.substr(0, open)));
    expression += pattern.shapes.back() == "n" ? R"((\d+(?:[,.]\d+)*))" : "(.*?)";
    english.remove_prefix(open + field.size() + 1);
  }
  // Bytes, since an argument may quote a file that is not UTF-8.
  pattern.english =
      std::make_unique<RE2>(expression + RE2::QuoteMeta(std::string(english)), RE2::Latin1);
  return pattern;
}

std::optional<std::string> Recogniser::translate(std::string_view context, std::string_view english,
                                                 int depth) const {
  // An argument is a repository's text, which could be made to nest without end.
  constexpr int kDeepest = 5;
  const auto found = contexts_.find(context);
  if (found == contexts_.end() || depth > kDeepest) return std::nullopt;
  const auto& [fixed, patterns] = found->second;
  if (const auto entry = fixed.find(english); entry != fixed.end()) return entry->second;
  for (const Pattern& pattern : patterns) {
    if (std::optional<std::string> text = apply(pattern, context, english, depth)) return text;
  }
  return std::nullopt;
}

std::optional<std::string> Recogniser::apply(const Pattern& pattern, std::string_view context,
                                             std::string_view english, int depth) const {
  std::vector<re2::StringPiece> groups(pattern.shapes.size() + 1);
  if (!pattern.english->Match({english.data(), english.size()}, 0, english.size(), RE2::ANCHOR_BOTH,
                              groups.data(), static_cast<int>(groups.size())))
    return std::nullopt;
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (size_t at = 0; at < pattern.shapes.size(); ++at) {
    const std::string text(groups[at + 1]);
    const std::optional<std::string> value =
        pattern.shapes[at] == "cited" ? argument("word", std::string(groups[at]), text, depth + 1)
                                      : argument(pattern.shapes[at], context, text, depth + 1);
    if (!value) return std::nullopt;
    arguments.push_back(*value);
  }
  return fmt::vformat(pattern.wording, arguments);
}

std::optional<std::string> Recogniser::argument(std::string_view shape, std::string_view context,
                                                const std::string& value, int depth) const {
  if (shape == "say") return translate(context, value, depth);
  if (shape == "word") return translate(context, value, depth).value_or(value);
  return shape.empty() || shape == "n" ? value : translate(shape, value, depth).value_or(value);
}

}  // namespace assay::report
