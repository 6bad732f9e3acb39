#include "analyze/tests/targets.h"

#include <algorithm>
#include <array>
#include <map>

#include "analyze/registrations/registrations.h"
#include "model/cpp_structure.h"
#include "model/python_module.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

/// A class that serves more names than this is a shared shell, and says nothing of any one.
constexpr size_t kMostNamesOfImplementation = 6;
/// Bounds the links that one word can make.
constexpr size_t kMostTargetsOfSpelling = 64;

}  // namespace

std::string_view name_of(LinkKind kind) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"declared", "alias", "implementation", "subject", "call", "api", "use", "string", "path",
       "indirect", "variant", "mention"});
  return kNames[static_cast<size_t>(kind)];
}

int strength_of(LinkKind kind) {
  return kind < LinkKind::kCall ? 3 : kind < LinkKind::kIndirect ? 2 : 1;
}

std::string_view bare_name(std::string_view name) {
  size_t start = 0;
  size_t end = 0;
  for (; end < name.size() && name[end] != '<' && name[end] != '(' && name[end] != ','; ++end) {
    if (name[end] == ':' || name[end] == '&') start = end + 1;
  }
  return trim(name.substr(start, end - start));
}

std::string fold_name(std::string_view name) {
  std::string folded(name);
  size_t size = 0;
  for (const char c : name) {
    if (c != '_' && c != '-') folded[size++] = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  }
  folded.resize(size);
  return folded;
}

bool is_compound(std::string_view name) {
  for (size_t i = 1; i + 1 < name.size(); ++i) {
    if (name[i - 1] != '_' && (name[i] == '_' || (is_upper(name[i]) && is_lower(name[i - 1])))) {
      return true;
    }
  }
  return false;
}

bool is_test_word(std::string_view word) {
  return is_one_of(word, {"test", "tests", "tester", "unittest", "unittests", "unit", "gtest", "ut",
                          "tst", "spec", "utest"});
}

std::string subject_of(std::string_view path) {
  std::string subject;
  for (const std::string& word : name_words(stem(path))) {
    if (!is_test_word(word)) subject += word;
  }
  return subject;
}

size_t suffix_length(std::string_view name, const std::vector<std::string>& suffixes) {
  size_t longest = 0;
  for (const std::string& suffix : suffixes) {
    if (name.ends_with(suffix) && suffix.size() < name.size()) {
      longest = std::max(longest, suffix.size());
    }
  }
  return longest;
}

Targets::Targets(const Context& context, const Vocabulary& vocabulary) : tree_(context.tree) {
  for (std::string& word : vocabulary["filler_words"].strings()) fillers_.insert(std::move(word));
  const std::vector<std::string> patterns = vocabulary["implementation_names"].strings();
  const std::vector<std::string> kinds = vocabulary["registration_kinds"].strings();
  const bool has_profile =
      !std::ranges::all_of(context.registrations->all, &Registration::is_discovered);
  std::map<std::pair<std::string_view, std::string_view>, TargetId> ids;
  for (const Registration& registration : context.registrations->all) {
    const auto [entry, is_new] =
        ids.try_emplace({registration.kind, registration.name}, static_cast<TargetId>(all_.size()));
    const TargetId id = entry->second;
    of_registration_.push_back(id);
    if (is_new) {
      all_.push_back({registration.kind, registration.name, registration.file, registration.line});
      add(names_, registration.name, {id, LinkKind::kDeclared});
      for (const std::string& pattern : patterns) {
        add(implementations_, replace_all(pattern, "{}", registration.name),
            {id, LinkKind::kImplementation});
      }
    }
    if (tree_.files[registration.file].role == Role::kSource) {
      if (tree_.files[all_[id].file].role != Role::kSource) {
        all_[id].file = registration.file;
        all_[id].line = registration.line;
      }
      all_[id].is_judged |=
          std::ranges::count(kinds, registration.kind) > 0 &&
          (!registration.is_discovered || (!has_profile && is_identifier(registration.name)));
      all_[id].devices |= vocabulary.device_named(registration.device);
    }
    if (const auto name = bare_name(registration.implementation); is_compound(name)) {
      add(implementations_, name, {id, LinkKind::kImplementation});
      if (is_new) add_core(name, id);
    }
  }
  registered_count_ = all_.size();
  add_aliases(context.registrations->aliases);
  const std::vector<std::string> prefixes = vocabulary["variant_prefixes"].strings();
  const std::vector<std::string> suffixes = vocabulary["variant_suffixes"].strings();
  for (TargetId id = 0; id < registered_count_; ++id) {
    add_core(all_[id].name, id);
    add_variant(id, prefixes, suffixes);
  }
}

void Targets::add_core(std::string_view name, TargetId target) {
  std::vector<std::string> words = name_words(name);
  std::erase_if(words, [&](const std::string& word) { return is_filler(word); });
  if (words.size() > 1) add(folded_, join(words, ""), {target, LinkKind::kMention});
}

void Targets::add_variant(TargetId target, const std::vector<std::string>& prefixes,
                          const std::vector<std::string>& suffixes) {
  const std::string_view name = all_[target].name;
  std::string_view base = name;
  while (const size_t length = suffix_length(base, suffixes)) base.remove_suffix(length);
  if (base == name) return;
  for (const std::string& prefix : prefixes) {
    add(names_, std::string(prefix).append(base), {target, LinkKind::kVariant});
  }
  if (!registered_as(base).empty()) return;
  // It is reached through a name that is not known.
  all_[target].is_judged = false;
  add(folded_, fold_name(base), {target, LinkKind::kMention});
}

void Targets::add_aliases(const StringMap<std::vector<std::string>>& aliases) {
  std::vector<std::pair<std::string_view, TargetId>> pairs;
  for (const auto& [alias, names] : aliases) {
    for (const std::string& name : names) {
      for (const Link& link : registered_as(name)) pairs.emplace_back(alias, link.target);
    }
  }
  std::ranges::sort(pairs);
  for (const auto& [alias, target] : pairs) add(names_, alias, {target, LinkKind::kAlias});
}

void Targets::add(Index& index, std::string_view spelling, Link link) {
  for (auto* links : {&index[spelling], &folded_[fold_name(spelling)]}) {
    if (links->size() < kMostTargetsOfSpelling &&
        std::ranges::count(*links, link.target, &Link::target) == 0) {
      links->push_back(link);
    }
  }
}

std::span<const Link> Targets::get(const Index& index, std::string_view name) {
  const std::vector<Link>* found = index.find(name);
  return found == nullptr ? std::span<const Link>() : *found;
}

std::span<const Link> Targets::implemented_by(std::string_view name) const {
  const std::span<const Link> links = get(implementations_, name);
  return links.size() > kMostNamesOfImplementation ? std::span<const Link>() : links;
}

TargetId Targets::of_symbol(FileId file, int symbol) {
  const uint64_t key = uint64_t{file} << 32U | static_cast<uint32_t>(symbol);
  const auto [entry, is_new] = of_symbol_.try_emplace(key, all_.size());
  if (!is_new) return entry->second;
  const SyntaxFacts& facts = tree_.files[file].facts;
  if (facts.python) {
    all_.push_back(
        {"symbol", facts.python->qualified_name(symbol), file, facts.python->symbols[symbol].line});
  } else {
    const Symbol& defined = facts.cpp->symbols[symbol];
    all_.push_back({"symbol", defined.qualified_name, file, defined.line});
  }
  return entry->second;
}

}  // namespace assay::analyze::tests
