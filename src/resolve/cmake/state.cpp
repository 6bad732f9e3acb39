#include "resolve/cmake/state.h"

#include <algorithm>
#include <ranges>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

constexpr size_t kPatternCost = 50;
constexpr size_t kMaxKeptPatterns = 4096;

/// CMake has no counted repeats and no classes such as \d, and a backslash in [] is literal.
std::string to_re2_syntax(std::string_view pattern) {
  std::string result;
  size_t class_start = 0;
  for (size_t at = 0; at < pattern.size(); ++at) {
    const char c = pattern[at];
    if (class_start != 0) {
      if (c == '\\' || c == '[') result += '\\';
      if (c == ']' && at > class_start) class_start = 0;
    } else if (c == '[') {
      class_start = at + (pattern.substr(at).starts_with("[^") ? 2 : 1);
    } else if (c == '{') {
      result += '\\';
    } else if (c == '\\' && at + 1 < pattern.size()) {
      result += RE2::QuoteMeta(pattern.substr(++at, 1));
      continue;
    }
    result += c;
  }
  return result;
}

}  // namespace

Alternatives State::read(std::string_view name) {
  Alternatives possible;
  if (const Binding* binding = variables.find(name)) {
    for (const Alternative& alternative : binding->alternatives) {
      if (!allows(alternative.guard)) continue;
      work.spend_on_text(alternative.text.size());
      possible.push_back(alternative);
    }
  }
  if (possible.empty()) possible.push_back({.text = unknown(name)});
  if (possible.size() == 1) possible.front().guard = kAlways;
  return possible;
}

std::optional<std::string> State::tree_path(std::string_view word) const {
  const std::string absolute = absolute_path(source_folder, word);
  const auto rest = path_under(kSourceRoot, absolute);
  return rest ? std::optional<std::string>(*rest) : std::nullopt;
}

const Gitlink* State::gitlink_at(std::string_view word) const {
  const auto path = tree_path(word);
  return path ? folders.gitlink_at(*path) : nullptr;
}

Site State::cite(int line, std::initializer_list<std::string_view> texts) const {
  constexpr size_t kShortestPart = 3;
  const std::string described = to_lower(join({texts.begin(), texts.end()}, " "));
  const auto is_passed = [&](const std::string& word) {
    return word.size() >= kShortestPart ? contains(described, to_lower(word))
                                        : !word.empty() && word == *texts.begin();
  };
  Site site{file, line};
  for (const auto& call : std::views::reverse(calls)) {
    const auto passes = [&](const Variant& variant) {
      return std::ranges::any_of(variant.words, is_passed);
    };
    if (!std::ranges::any_of(call.variants, passes)) break;
    site = call.site;
  }
  return site;
}

const RE2* State::pattern(const std::string& text) {
  if (patterns.size() > kMaxKeptPatterns) patterns.clear();
  auto& compiled = patterns[text];
  if (!compiled) {
    work.spend(kPatternCost + text.size());
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    options.set_dot_nl(true);
    options.set_max_mem(1 << 17);
    compiled = std::make_shared<RE2>(to_re2_syntax(text), options);
  }
  return compiled->ok() ? compiled.get() : nullptr;
}

}  // namespace assay::resolve::cmake
