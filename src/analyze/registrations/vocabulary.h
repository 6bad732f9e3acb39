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

/// Whether it can be what something is registered as, and is no piece of an expression.
bool is_plain_name(std::string_view text);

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
  /// The backend that one word or two name, in its usual spelling; empty if there is none.
  std::string_view backend_among(Words words) const { return take_backend(words); }
  /// The same, and takes those words out.
  std::string_view take_backend(Words& words) const;
  /// Whether it is nothing but a backend's name, as kCUDA, DEVICE_GPU and `Device::kNova` are.
  bool names_backend(std::string_view text) const;
  /// One name for every spelling of a backend, after the aliases.
  std::string device_of(std::string_view backend, const config::Setting& aliases) const;
  bool names_dtype(std::string_view text) const;
  /// One name for every spelling of a dtype; `*` for one that stands for all.
  std::string dtype_of(std::string_view written) const;
  /// Whether its last noun says "kernel" or "operator".
  bool names_operator(const Words& words) const;
  /// Whether the word, or any of the words, is in the list `discovery.LIST`.
  bool is(std::string_view list, std::string_view word) const;
  bool has(std::string_view list, const Words& words) const;
  bool names_class(const Words& words) const;
  /// By the last noun that it knows; empty if there is none.
  std::string_view kind(const Words& words) const;

 private:
  /// The spelling that the settings have for it, or empty.
  std::string_view usual_backend(std::string_view text) const;
  static bool has_any(const StringSet& set, const Words& words);

  StringSet excluded_;
  StringSet readers_;
  StringSet hardware_;
  StringSet internal_;
  StringMap<std::string> backends_;  ///< The usual spellings, by their lower case.
  StringMap<StringSet> lists_;
  const config::Setting& dtype_aliases_;
  StringSet class_suffixes_;
  StringMap<std::string> kinds_;
};

}  // namespace assay::analyze
