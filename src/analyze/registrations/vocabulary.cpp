#include "analyze/registrations/vocabulary.h"

#include <algorithm>

#include "support/text.h"

namespace assay::analyze {
namespace {

StringSet word_set(const config::Setting& setting) {
  const std::vector<std::string> words = setting.strings();
  return {words.begin(), words.end()};
}

}  // namespace

bool is_register_word(std::string_view word) {
  return word.starts_with("regist") && !is_one_of(word, {"registers", "registered"});
}

bool is_registry_noun(std::string_view word) {
  return is_one_of(word, {"registry", "registrar", "registerer"});
}

Vocabulary::Vocabulary(const config::Config& config)
    : excluded_(word_set(config["discovery"]["excluded_words"])),
      readers_(word_set(config["discovery"]["reader_words"])),
      hardware_(word_set(config["discovery"]["hardware_words"])),
      internal_(word_set(config["discovery"]["internal_words"])),
      backends_(word_set(config["discovery"]["backend_words"])),
      class_suffixes_(word_set(config["discovery"]["class_words"])) {
  for (const config::Setting& kind : config["discovery"]["kinds"].items) {
    for (const std::string& word : kind.strings()) kinds_[word] = kind.key;
  }
}

bool Vocabulary::has_any(const StringSet& set, const Words& words) {
  return std::ranges::any_of(words, [&](const std::string& word) { return set.contains(word); });
}

bool Vocabulary::is_excluded(const Words& words) const {
  // After the verb, a word such as "get" is part of what is registered.
  const auto verb = std::ranges::find(words, "register");
  const auto makes = [](std::string_view word) {
    return is_one_of(word, {"declare", "define", "create", "register"});
  };
  return is_about_tooling(words) || has_any(readers_, {words.begin(), verb}) ||
         (!words.empty() && is_registry_noun(words.back()) && std::ranges::any_of(words, makes));
}

bool Vocabulary::defines_creator(const Words& words) const {
  return !kind(words).empty() && is_one_of(words.back(), {"creator", "factory"}) &&
         std::ranges::any_of(words, [](std::string_view word) {
           return is_one_of(word, {"define", "add", "export", "implement"});
         });
}

bool Vocabulary::names_class(const Words& words) const {
  return words.size() > 1 && class_suffixes_.contains(words.back());
}

std::string_view Vocabulary::kind(const Words& words) const {
  std::string_view kind;
  for (std::string_view word : words) {
    if (!kind.empty() && is_one_of(word, {"with", "without", "for", "by"})) break;
    auto found = kinds_.find(word);
    if (found == kinds_.end() && word.ends_with('s')) {
      found = kinds_.find(word.substr(0, word.size() - 1));
    }
    if (found != kinds_.end()) kind = found->second;
  }
  return kind;
}

}  // namespace assay::analyze
