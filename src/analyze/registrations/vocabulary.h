#pragma once

#include <string>
#include <vector>

#include "config/config.h"
#include "support/string_map.h"

namespace assay::analyze {

/// The parts of a name, in lower case.
using Words = std::vector<std::string>;

/// "register", "registry", "registrar" and so on, but not a processor's "registers".
bool is_register_word(std::string_view word);

/// "registry", "registrar" or "registerer".
bool is_registry_noun(std::string_view word);

/// What the words in names mean to discovery: the `discovery` settings.
class Vocabulary {
 public:
  explicit Vocabulary(const config::Config& config);

  bool is_about_tooling(const Words& words) const { return has_any(excluded_, words); }
  /// A macro for tests or flags, or one that makes or reads a registry instead of filling it.
  bool is_excluded(const Words& words) const;
  bool is_about_hardware(const Words& words) const { return has_any(hardware_, words); }
  bool is_internal(const Words& words) const { return has_any(internal_, words); }
  /// As in DEFINE_LAYER_CREATOR.
  bool defines_creator(const Words& words) const;
  bool is_backend(std::string_view word) const { return backends_.contains(word); }
  bool names_class(const Words& words) const;
  /// By the last noun that it knows; empty if there is none.
  std::string_view kind(const Words& words) const;

 private:
  static bool has_any(const StringSet& set, const Words& words);

  StringSet excluded_;
  StringSet readers_;
  StringSet hardware_;
  StringSet internal_;
  StringSet backends_;
  StringSet class_suffixes_;
  StringMap<std::string> kinds_;
};

}  // namespace assay::analyze
