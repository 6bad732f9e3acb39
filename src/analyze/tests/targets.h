#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analyze/context.h"
#include "analyze/tests/vocabulary.h"
#include "support/name_map.h"

namespace assay::analyze::tests {

using TargetId = uint32_t;

// clang-format off
/// Why a test is thought to exercise a target, strongest first. The view `test_links` explains each.
enum class LinkKind : uint8_t {
  kDeclared, kAlias, kImplementation, kSubject,
  kCall, kApi, kUse, kString, kPath,
  kIndirect, kVariant, kMention
};
// clang-format on
std::string_view name_of(LinkKind kind);
/// From 3 down to 1.
int strength_of(LinkKind kind);

struct Link {
  TargetId target;
  LinkKind kind;

  auto operator<=>(const Link&) const = default;
};

/// A registered name of one kind, or a symbol.
struct Target {
  std::string_view kind;
  std::string name;
  FileId file = 0;
  int line = 0;
  Devices devices = 0;     ///< Those that it is registered for.
  bool is_judged = false;  ///< It should have a test.
};

/// "ns::Kernel<T>" gives "Kernel".
std::string_view bare_name(std::string_view name);
/// In lower case and without underscores, so that `BatchNorm` is `batch_norm`.
std::string fold_name(std::string_view name);
/// Whether a name has more than one word, which makes a chance match unlikely.
bool is_compound(std::string_view name);
/// Whether a word of a name only marks a test.
bool is_test_word(std::string_view word);
/// A file's folded stem without the words that mark a test: "test_Foo_bar.cc" gives "foobar".
std::string subject_of(std::string_view path);

/// The length of the longest of the suffixes that the name has after something else, or 0.
size_t suffix_length(std::string_view name, const std::vector<std::string>& suffixes);

/// All that a test can be linked to. Registered names come first.
class Targets {
 public:
  Targets(const Context& context, const Vocabulary& vocabulary);

  const Target& operator[](TargetId id) const { return all_[id]; }
  size_t size() const { return all_.size(); }
  size_t registered_count() const { return registered_count_; }
  /// By position in Registrations::all.
  TargetId of_registration(size_t registration) const { return of_registration_[registration]; }
  TargetId of_symbol(FileId file, int symbol);

  /// What is registered under this name (kDeclared), has it as an alias (kAlias), or is called by
  /// it (kVariant).
  std::span<const Link> registered_as(std::string_view name) const { return get(names_, name); }
  std::span<const Link> implemented_by(std::string_view name) const;
  /// By any of those spellings, folded, and by the words that are left without the fillers.
  std::span<const Link> spelled_like(std::string_view folded) const { return get(folded_, folded); }

  /// Whether a word in a name only says what sort of thing it is.
  bool is_filler(std::string_view word) const { return fillers_.contains(word); }

 private:
  using Index = NameMap<std::vector<Link>>;

  static std::span<const Link> get(const Index& index, std::string_view name);
  void add(Index& index, std::string_view spelling, Link link);
  void add_core(std::string_view name, TargetId target);
  void add_variant(TargetId target, const std::vector<std::string>& prefixes,
                   const std::vector<std::string>& suffixes);
  void add_aliases(const StringMap<std::vector<std::string>>& aliases);

  const Tree& tree_;
  std::vector<Target> all_;
  size_t registered_count_ = 0;
  std::vector<TargetId> of_registration_;
  std::unordered_map<uint64_t, TargetId> of_symbol_;  ///< By file and symbol.
  StringSet fillers_;
  Index names_;
  Index implementations_;
  Index folded_;
};

}  // namespace assay::analyze::tests
