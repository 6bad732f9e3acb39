#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "config/setting.h"

namespace assay::analyze::tests {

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
    kSkip,
    // These two are a text's context, and the others a name's.
    kReducedPrecision,
    kStatistical,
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
  /// Apart from of(), as one automaton for all the patterns takes much longer to build than two.
  const Meaning& context_of(std::string_view text);

  Devices default_devices() const { return default_devices_; }
  Devices device_named(std::string_view name) const;
  Devices devices_of_path(std::string_view path) const;
  /// A JSON array; empty text for none.
  const std::string& spell(Devices devices);

 private:
  class Patterns;

  const config::Setting& settings_;
  std::unique_ptr<Patterns> names_;
  std::unique_ptr<Patterns> contexts_;
  std::vector<std::string> devices_;
  std::vector<std::pair<std::string, Devices>> device_paths_;
  Devices default_devices_ = 0;
  std::map<Devices, std::string> spellings_{{0, ""}};
};

}  // namespace assay::analyze::tests
