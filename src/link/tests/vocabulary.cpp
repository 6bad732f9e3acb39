#include "link/tests/vocabulary.h"

#include <array>
#include <limits>

#include <re2/set.h>

#include "support/path.h"
#include "support/text.h"

namespace assay::link::tests {
namespace {

constexpr std::array<std::string_view, Meaning::kTraitCount> kTraitKeys{
    "assertions",          "possible_assertions",
    "gradient_checks",     "gradient_waivers",
    "runs_everywhere",     "operator_keys",
    "operator_namespaces", "reduced_precision",
    "statistical_names",   "skips"};

}  // namespace

struct Vocabulary::Patterns {
  RE2::Set set{RE2::Quiet, RE2::ANCHOR_BOTH};
  std::vector<Meaning> meanings;
};

Vocabulary::Vocabulary(const config::Setting& settings)
    : settings_(settings), patterns_(std::make_unique<Patterns>()) {
  for (size_t trait = 0; trait < kTraitKeys.size(); ++trait) {
    add(settings[kTraitKeys[trait]], {.traits = 1U << trait});
  }
  for (const config::Setting& device : settings["device"].items) {
    if (device_named(device["name"].text) == 0) {
      if (devices_.size() == std::numeric_limits<Devices>::digits) device.fail("too many devices");
      devices_.push_back(device["name"].text);
    }
    const Devices bit = device_named(device["name"].text);
    add(device["selectors"], {.named = bit});
    add(device["conditions"], {.needed = bit});
    for (std::string& path : device["paths"].strings()) device_paths_.emplace_back(path, bit);
    if (device["is_default"].boolean_or(false)) default_devices_ |= bit;
  }
  if (!patterns_->set.Compile()) settings.fail("the patterns under `tests` are too large");
}

Vocabulary::~Vocabulary() = default;

void Vocabulary::add(const config::Setting& patterns, const Meaning& meaning) {
  for (const std::string& pattern : patterns.strings()) {
    std::string error;
    if (patterns_->set.Add(pattern, &error) < 0) {
      // A merged list holds the patterns of several files.
      for (const config::Setting& item : patterns.items) {
        if (item.text == pattern) item.fail(error);
      }
      patterns.fail(error);
    }
    patterns_->meanings.push_back(meaning);
  }
}

const Meaning& Vocabulary::of(std::string_view name) {
  if (const auto found = known_.find(name); found != known_.end()) return found->second;
  Meaning meaning;
  std::vector<int> matches;
  patterns_->set.Match({name.data(), name.size()}, &matches);
  for (const int match : matches) {
    meaning.traits |= patterns_->meanings[match].traits;
    meaning.named |= patterns_->meanings[match].named;
    meaning.needed |= patterns_->meanings[match].needed;
  }
  // A waiver's name speaks of the check that it waives.
  if (meaning.has(Meaning::kGradientWaiver)) meaning.traits &= ~(1U << Meaning::kGradientCheck);
  return known_.emplace(name, meaning).first->second;
}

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

std::string Vocabulary::spell(Devices devices) const {
  std::vector<std::string> names;
  for (size_t i = 0; i < devices_.size(); ++i) {
    if ((devices >> i & 1U) != 0) names.push_back(devices_[i]);
  }
  return names.empty() ? "" : json_array(names);
}

}  // namespace assay::link::tests
