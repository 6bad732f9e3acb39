#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "config/setting.h"
#include "support/string_map.h"

namespace assay::link::tests {

/// A bit for each `[[tests.device]]`.
using Devices = uint32_t;

/// What the settings under `tests` say of one name.
struct Meaning {
  enum Trait : uint8_t {
    kAssertion,
    kPossibleAssertion,
    kGradientCheck,
    kGradientWaiver,
    kRunsEverywhere,
    kOperatorKey,
    kOperatorNamespace,
    kReducedPrecision,
    kStatistical,
    kSkip,
    kTraitCount
  };

  uint32_t traits = 0;
  Devices named = 0;   ///< It selects these devices.
  Devices needed = 0;  ///< As a condition, it is true only where these are present.

  bool has(Trait trait) const { return (traits >> trait & 1U) != 0; }
};

/// The settings under `tests`. Not for several threads: it remembers the names it has judged.
class Vocabulary {
 public:
  /// Throws Error with the file and line of a pattern that is not a regular expression.
  explicit Vocabulary(const config::Setting& settings);
  ~Vocabulary();

  const config::Setting& operator[](std::string_view key) const { return settings_[key]; }
  const Meaning& of(std::string_view name);

  Devices default_devices() const { return default_devices_; }
  Devices device_named(std::string_view name) const;
  Devices devices_of_path(std::string_view path) const;
  /// A JSON array; empty text for none.
  std::string spell(Devices devices) const;

 private:
  struct Patterns;

  void add(const config::Setting& patterns, const Meaning& meaning);

  const config::Setting& settings_;
  std::unique_ptr<Patterns> patterns_;
  std::vector<std::string> devices_;
  std::vector<std::pair<std::string, Devices>> device_paths_;
  Devices default_devices_ = 0;
  StringMap<Meaning> known_;
};

}  // namespace assay::link::tests
