#include "analyze/tests/vocabulary.h"

#include <array>
#include <limits>

#include <re2/set.h>

#include "support/name_map.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

constexpr std::array<std::string_view, Meaning::kTraitCount> kTraitKeys{
    "assertions",        "possible_assertions", "gradient_checks",     "gradient_waivers",
    "runs_everywhere",   "operator_keys",       "operator_namespaces", "skips",
    "reduced_precision", "statistical_names"};

}  // namespace

class Vocabulary::Patterns {
 public:
  void add(const config::Setting& patterns, const Meaning& meaning) {
    for (const std::string& pattern : patterns.strings()) {
      std::string error;
      if (set_.Add(pattern, &error) < 0) {
        // A merged list holds the patterns of several files.
        for (const config::Setting& item : patterns.items) {
          if (item.text == pattern) item.fail(error);
        }
        patterns.fail(error);
      }
      meanings_.push_back(meaning);
    }
  }

  bool compile() { return set_.Compile(); }

  const Meaning& of(std::string_view text) {
    const auto [meaning, is_new] = known_.insert(text);
    if (!is_new) return meaning;
    set_.Match({text.data(), text.size()}, &matches_);
    for (const int match : matches_) {
      meaning.traits |= meanings_[match].traits;
      meaning.named |= meanings_[match].named;
      meaning.needed |= meanings_[match].needed;
    }
    // A waiver's name speaks of the check that it waives.
    if (meaning.has(Meaning::kGradientWaiver)) meaning.traits &= ~(1U << Meaning::kGradientCheck);
    return meaning;
  }

 private:
  RE2::Set set_{RE2::Quiet, RE2::ANCHOR_BOTH};
  std::vector<Meaning> meanings_;  ///< By pattern.
  std::vector<int> matches_;
  NameMap<Meaning> known_;
};

Vocabulary::Vocabulary(const config::Setting& settings)
    : settings_(settings),
      names_(std::make_unique<Patterns>()),
      contexts_(std::make_unique<Patterns>()) {
  for (size_t trait = 0; trait < kTraitKeys.size(); ++trait) {
    Patterns& patterns = trait < Meaning::kReducedPrecision ? *names_ : *contexts_;
    patterns.add(settings[kTraitKeys[trait]], {.traits = 1U << trait});
  }
  for (const config::Setting& device : settings["device"].items) {
    if (device_named(device["name"].text) == 0) {
      if (devices_.size() == std::numeric_limits<Devices>::digits) device.fail("too many devices");
      devices_.push_back(device["name"].text);
    }
    const Devices bit = device_named(device["name"].text);
    names_->add(device["selectors"], {.named = bit});
    names_->add(device["conditions"], {.needed = bit});
    for (std::string& path : device["paths"].strings()) device_paths_.emplace_back(path, bit);
    if (device["is_default"].boolean_or(false)) default_devices_ |= bit;
  }
  if (!names_->compile() || !contexts_->compile()) {
    settings.fail("the patterns under `tests` are too large");
  }
}

Vocabulary::~Vocabulary() = default;

const Meaning& Vocabulary::of(std::string_view name) { return names_->of(name); }

const Meaning& Vocabulary::context_of(std::string_view text) { return contexts_->of(text); }

Devices Vocabulary::device_named(std::string_view name) const {
  for (size_t i = 0; i < devices_.size(); ++i) {
    if (to_lower(devices_[i]) == to_lower(name)) return 1U << i;
  }
  return 0;
}

Devices Vocabulary::devices_of_path(std::string_view path) const {
  Devices devices = 0;
  for (const auto& [pattern, bit] : device_paths_) devices |= matches_glob(path, pattern) ? bit : 0;
  return devices;
}

const std::string& Vocabulary::spell(Devices devices) {
  const auto [entry, is_new] = spellings_.try_emplace(devices);
  if (!is_new) return entry->second;
  std::vector<std::string> names;
  for (size_t i = 0; i < devices_.size(); ++i) {
    if ((devices >> i & 1U) != 0) names.push_back(devices_[i]);
  }
  return entry->second = json_array(names);
}

}  // namespace assay::analyze::tests
