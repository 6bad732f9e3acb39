#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/setting.h"
#include "support/string_map.h"

namespace re2 {
class RE2;
}

namespace assay::analyze::conform {

/// Alternative regular expressions that ignore case. With none, nothing matches.
class Pattern {
 public:
  struct Match {
    size_t begin = 0;
    size_t end = 0;
    std::string_view text;
    std::array<std::string_view, 2> groups;  ///< The first two that took part.
  };

  Pattern() = default;
  /// Throws Error with the place of an expression that is not valid.
  explicit Pattern(const config::Setting& setting);

  bool matches(std::string_view text) const;
  std::optional<Match> find(std::string_view text, size_t from = 0) const;
  std::vector<Match> find_all(std::string_view text) const;

 private:
  std::shared_ptr<const re2::RE2> expression_;
};

/// Wording that makes a claim.
struct Phrase {
  std::string claim;
  std::string value;
  Pattern pattern;
};

/// Names in code whose presence is a fact.
struct Marker {
  std::string fact;
  std::string value;
  std::vector<std::string> layers;
  std::vector<std::string> names;
  Pattern pattern;
};

/// The `conform` table of the configuration, compiled. queries/settings/conform.toml has the keys.
class Vocabulary {
 public:
  explicit Vocabulary(const config::Setting& settings);

  const config::Setting& settings() const { return settings_; }
  const Pattern& pattern(std::string_view key) const;
  const StringSet& words(std::string_view key) const;
  bool is(std::string_view key, std::string_view word) const { return words(key).contains(word); }
  const std::vector<Phrase>& phrases() const { return phrases_; }
  const std::vector<Marker>& markers() const { return markers_; }

  /// The canonical name for any spelling of a dtype or a format; empty if the word is none.
  std::string_view dtype(std::string_view word) const;
  std::string_view format(std::string_view word) const;
  /// The same for an enumerator such as DT_FLOAT, which must have its prefix.
  std::string_view dtype_enumerator(std::string_view word) const;
  std::string_view format_enumerator(std::string_view word) const;
  /// int, float, bool or string; empty if the word names no attribute type.
  std::string_view attribute_type(std::string_view word) const;
  /// The distinct dtypes that the text names, in order.
  std::vector<std::string> dtypes_in(std::string_view text) const;

 private:
  struct Spellings {
    StringMap<std::string> canonical;
    std::vector<std::string> prefixes;

    void load(const config::Setting& table, const config::Setting& prefix_list);
    std::string_view find(std::string_view word, bool needs_prefix) const;
  };

  const config::Setting& settings_;
  StringMap<Pattern> patterns_;
  StringMap<StringSet> words_;
  std::vector<Phrase> phrases_;
  std::vector<Marker> markers_;
  Spellings dtypes_;
  Spellings formats_;
  Spellings attribute_types_;
};

/// The runs of ASCII letters, digits and underscores.
std::vector<std::string_view> words_of(std::string_view text);

}  // namespace assay::analyze::conform
