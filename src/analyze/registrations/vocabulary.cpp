#include "analyze/registrations/vocabulary.h"

#include <algorithm>

#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

StringSet word_set(const config::Setting& setting) {
  const std::vector<std::string> words = setting.strings();
  return {words.begin(), words.end()};
}

/// `Float` from `DataType::kFloat` and `DT_Float`.
std::string_view bare_constant(std::string_view written) {
  const std::string_view name = last_name_part(written);
  if (name.size() > 1 && name[0] == 'k' && is_upper(name[1])) return name.substr(1);
  return name.starts_with("DT_") ? name.substr(3) : name;
}

bool says_device(std::string_view word) {
  return is_one_of(word, {"device", "target", "backend", "place", "provider"});
}

/// "cuda" from `kCudaExecutionProvider` and `DEVICE_CUDA`.
std::string backend_key(std::string_view text) {
  Words words = name_words(last_name_part(text));
  std::erase_if(words, [](std::string_view word) {
    return says_device(word) || is_one_of(word, {"k", "type", "rt", "context", "execution"});
  });
  // Of `CUDA_GPU` and `GENERIC_CPU`, one word is enough.
  if (words.size() == 2 && words[1] == "gpu") words.pop_back();
  if (words.size() == 2 && words[0] == "generic") words.erase(words.begin());
  return join(words, "");
}

}  // namespace

bool is_plain_name(std::string_view text) {
  const std::string_view head = text.substr(0, text.find('<'));
  return !head.empty() && (head.size() == text.size() || text.ends_with('>')) &&
         std::ranges::any_of(head, is_letter) && !contains(head, "->") &&
         std::ranges::all_of(head,
                             [](char c) { return is_word_char(c) || contains(".:-/$", {&c, 1}); });
}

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
      dtype_aliases_(config["dtype_aliases"]),
      class_suffixes_(word_set(config["discovery"]["class_words"])) {
  for (const std::string& word : config["discovery"]["backend_words"].strings())
    backends_.try_emplace(to_lower(word), word);
  for (const config::Setting& list : config["discovery"].items) {
    if (list.type != config::Setting::Type::kTable && list.type != config::Setting::Type::kBoolean)
      lists_[list.key] = word_set(list);
  }
  for (const config::Setting& kind : config["discovery"]["kinds"].items) {
    for (const std::string& word : kind.strings()) kinds_[word] = kind.key;
  }
}

bool Vocabulary::has_any(const StringSet& set, const Words& words) {
  return std::ranges::any_of(words, [&](const std::string& word) { return set.contains(word); });
}

bool Vocabulary::is(std::string_view list, std::string_view word) const {
  const auto found = lists_.find(list);
  return found != lists_.end() && found->second.contains(word);
}

bool Vocabulary::has(std::string_view list, const Words& words) const {
  const auto found = lists_.find(list);
  return found != lists_.end() && has_any(found->second, words);
}

std::string_view Vocabulary::take_backend(Words& words) const {
  for (const ptrdiff_t length : {2, 1}) {
    for (auto at = words.begin(); words.end() - at >= length; ++at) {
      const auto found = backends_.find(length == 1 ? at[0] : at[0] + at[1]);
      if (found == backends_.end()) continue;
      words.erase(at, at + length);
      return found->second;
    }
  }
  return {};
}

std::string_view Vocabulary::usual_backend(std::string_view text) const {
  if (const auto found = backends_.find(backend_key(text)); found != backends_.end())
    return found->second;
  // An enumerator that says what it is may have further words, as kDeviceTypeCodeCuda has.
  Words words = name_words(bare_constant(text));
  const bool is_type = words.size() > 2 && says_device(words[0]) && words[1] == "type";
  return is_type ? take_backend(words) : "";
}

bool Vocabulary::names_backend(std::string_view text) const {
  if (!usual_backend(text).empty()) return true;
  const std::string_view name = last_name_part(text);
  if (name.size() + 2 >= text.size() || !is_identifier(name)) return false;
  // An enum of devices, but not a namespace.
  const std::string_view scope = last_name_part(text.substr(0, text.size() - name.size() - 2));
  const Words words = name_words(scope);
  return !words.empty() && is_upper(scope[0]) && says_device(words[0]) &&
         (words.size() == 2 ? is_one_of(words[1], {"type", "kind"})
                            : words.size() == 1 && (name[0] == 'k' || is_macro_case(name)));
}

std::string Vocabulary::device_of(std::string_view backend, const config::Setting& aliases) const {
  const std::string_view written = last_name_part(backend);
  const std::string_view usual = usual_backend(written);
  const std::string_view name = usual.empty() ? bare_constant(written) : usual;
  if (aliases[written].is_set()) return aliases[written].text;
  if (aliases[name].is_set()) return aliases[name].text;
  return std::string(name);
}

bool Vocabulary::names_dtype(std::string_view text) const {
  return resolve::is_scalar_type(bare_constant(text));
}

std::string Vocabulary::dtype_of(std::string_view written) const {
  const std::string_view name = last_name_part(written);
  if (dtype_aliases_[name].is_set()) return dtype_aliases_[name].text;
  const std::string folded = to_lower(bare_constant(name));
  if (dtype_aliases_[folded].is_set()) return dtype_aliases_[folded].text;
  return names_dtype(name) ? folded : std::string(name);
}

bool Vocabulary::names_operator(const Words& words) const {
  return is_one_of(kind(words), {"kernel", "operator"});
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
