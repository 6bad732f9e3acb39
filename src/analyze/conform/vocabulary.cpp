#include "analyze/conform/vocabulary.h"

#include <algorithm>

#include <re2/re2.h>

#include "analyze/conform/evidence.h"
#include "support/text.h"

namespace assay::analyze::conform {

Pattern::Pattern(const config::Setting& setting) {
  if (!setting.is_set()) return;
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  expression_ = std::make_shared<RE2>("(?:" + join(setting.strings(), ")|(?:") + ")", options);
  if (!expression_->ok()) setting.fail("not a regular expression: " + expression_->error());
}

bool Pattern::matches(std::string_view text) const {
  return expression_ && RE2::PartialMatch(text, *expression_);
}

std::optional<Pattern::Match> Pattern::find(std::string_view text, size_t from) const {
  if (!expression_ || from >= text.size()) return std::nullopt;
  std::vector<re2::StringPiece> pieces(expression_->NumberOfCapturingGroups() + 1);
  if (!expression_->Match(text, from, text.size(), RE2::UNANCHORED, pieces.data(),
                          static_cast<int>(pieces.size()))) {
    return std::nullopt;
  }
  Match match;
  match.text = {pieces[0].data(), pieces[0].size()};
  match.begin = match.text.data() - text.data();
  match.end = match.begin + match.text.size();
  size_t filled = 0;
  for (size_t i = 1; i < pieces.size() && filled < match.groups.size(); ++i) {
    if (!pieces[i].empty()) match.groups[filled++] = {pieces[i].data(), pieces[i].size()};
  }
  return match;
}

std::vector<Pattern::Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (size_t from = 0; const auto match = find(text, from);) {
    matches.push_back(*match);
    from = std::max(match->end, match->begin + 1);
  }
  return matches;
}

void Vocabulary::Spellings::load(const config::Setting& table, const config::Setting& prefix_list) {
  prefixes = prefix_list.strings();
  for (const config::Setting& entry : table.items) {
    canonical[name_key(entry.key)] = entry.key;
    for (const std::string& spelling : entry.strings()) canonical[name_key(spelling)] = entry.key;
  }
}

std::string_view Vocabulary::Spellings::find(std::string_view word, bool needs_prefix) const {
  const auto prefix = std::ranges::find_if(prefixes, [&](auto& p) { return word.starts_with(p); });
  if (prefix != prefixes.end()) {
    word.remove_prefix(prefix->size());
  } else if (needs_prefix) {
    return {};
  }
  const auto found = canonical.find(name_key(word));
  return found == canonical.end() ? std::string_view() : found->second;
}

Vocabulary::Vocabulary(const config::Setting& settings) : settings_(settings) {
  for (const config::Setting& entry : settings["patterns"].items) {
    patterns_.emplace(entry.key, Pattern(entry));
  }
  for (const config::Setting& entry : settings["words"].items) {
    const std::vector<std::string> list = entry.strings();
    words_[entry.key].insert(list.begin(), list.end());
  }
  for (const config::Setting& entry : settings["phrase"].items) {
    phrases_.push_back({entry["claim"].text, entry["value"].text, Pattern(entry["pattern"])});
  }
  for (const config::Setting& entry : settings["marker"].items) {
    markers_.push_back({entry["fact"].text, entry["value"].text, entry["layers"].strings(),
                        entry["names"].strings(), Pattern(entry["pattern"])});
  }
  dtypes_.load(settings["dtypes"], settings["dtype_prefixes"]);
  formats_.load(settings["formats"], settings["format_prefixes"]);
  attribute_types_.load(settings["attribute_types"], {});
}

const Pattern& Vocabulary::pattern(std::string_view key) const {
  static const Pattern kNone;
  const auto found = patterns_.find(key);
  return found == patterns_.end() ? kNone : found->second;
}

const StringSet& Vocabulary::words(std::string_view key) const {
  static const StringSet kNone;
  const auto found = words_.find(key);
  return found == words_.end() ? kNone : found->second;
}

std::string_view Vocabulary::dtype(std::string_view word) const {
  // In code and in prose these are any integer; in capitals they name the 32-bit types.
  if (is_one_of(word, {"int", "uint"})) return {};
  return dtypes_.find(word, false);
}

std::string_view Vocabulary::format(std::string_view word) const {
  return formats_.find(word, false);
}

std::string_view Vocabulary::dtype_enumerator(std::string_view word) const {
  return dtypes_.find(word, true);
}

std::string_view Vocabulary::format_enumerator(std::string_view word) const {
  return formats_.find(word, true);
}

std::string_view Vocabulary::attribute_type(std::string_view word) const {
  return attribute_types_.find(word, false);
}

std::vector<std::string> Vocabulary::dtypes_in(std::string_view text) const {
  std::vector<std::string> found;
  for (const std::string_view word : words_of(text)) {
    const std::string_view name = dtype(word);
    if (!name.empty() && std::ranges::count(found, name) == 0) found.emplace_back(name);
  }
  return found;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t end = 0; end < text.size(); ++end) {
    const size_t begin = end;
    while (end < text.size() && is_word_char(text[end])) ++end;
    if (end > begin) words.push_back(text.substr(begin, end - begin));
  }
  return words;
}

}  // namespace assay::analyze::conform
