#include "analyze/conform/signature.h"

#include <algorithm>
#include <optional>

#include "support/text.h"

namespace assay::analyze::conform {
namespace {

struct Slot {
  std::string role;
  std::vector<std::string> keys;
};

struct Pairing {
  std::optional<int> slot;
  std::string_view basis;  ///< name, affix, similar, position, guess, or empty for a new slot.
};

class Aligner {
 public:
  Aligner(std::vector<Slot>& slots, const Signature& signature, const Vocabulary& vocabulary)
      : slots_(slots),
        parameters_(signature.parameters),
        vocabulary_(vocabulary),
        pairings_(std::min(parameters_.size(), kMaxParameters)),
        taken_(slots.size()) {}

  std::vector<Pairing> align() {
    pair_where("name",
               [](auto& p, auto& slot) { return p.role == slot.role && is_named(p, slot); });
    pair_where("name",
               [](auto& p, auto& slot) { return may_stand_for(p, slot) && is_named(p, slot); });
    pair_where("affix", [&](auto& p, auto& slot) { return differs_by_affix(p, slot); });
    pair_where("similar", [&](auto& p, auto& slot) { return is_similar(p, slot); });
    pair_by_position("input");
    pair_by_position("output");
    for (size_t i = 0; i < pairings_.size(); ++i) {
      if (pairings_[i].slot || slots_.size() >= kMaxParameters) continue;
      pairings_[i].slot = static_cast<int>(slots_.size());
      slots_.push_back({parameters_[i].role, {name_key(parameters_[i].name)}});
    }
    return pairings_;
  }

 private:
  static bool is_named(const Parameter& parameter, const Slot& slot) {
    return std::ranges::count(slot.keys, name_key(parameter.name)) != 0 ||
           (!parameter.alias.empty() &&
            std::ranges::count(slot.keys, name_key(parameter.alias)) != 0);
  }

  /// What one layer takes as an attribute, another may take as an input.
  static bool may_stand_for(const Parameter& parameter, const Slot& slot) {
    return parameter.role != "output" && slot.role != "output";
  }

  /// As `reductionOptional` and `reduction` do.
  bool differs_by_affix(const Parameter& parameter, const Slot& slot) const {
    const auto bare = [&](std::string key) {
      const auto affix = vocabulary_.pattern("name_affix").find(key);
      return affix ? key.erase(affix->begin, affix->end - affix->begin) : key;
    };
    const std::string key = bare(name_key(parameter.name));
    return !key.empty() && (parameter.role == slot.role || may_stand_for(parameter, slot)) &&
           std::ranges::any_of(slot.keys,
                               [&](const std::string& other) { return bare(other) == key; });
  }

  bool is_similar(const Parameter& parameter, const Slot& slot) const {
    if (!may_stand_for(parameter, slot)) return false;
    const std::string key = name_key(parameter.name);
    const std::string& other = slot.keys.front();
    const Pattern& axis = vocabulary_.pattern("axis_name");
    if (axis.matches(key) && axis.matches(other)) return true;
    const auto [shorter, longer] = std::minmax({key.size(), other.size()});
    if (shorter >= 4 && (key.ends_with(other) || other.ends_with(key))) return true;
    return shorter >= 3 && longer - shorter <= 2 && (contains(key, other) || contains(other, key));
  }

  void pair(size_t parameter, size_t slot, std::string_view basis) {
    pairings_[parameter] = {static_cast<int>(slot), basis};
    taken_[slot] = true;
  }

  void pair_where(std::string_view basis, const auto& fits) {
    for (size_t i = 0; i < pairings_.size(); ++i) {
      for (size_t slot = 0; slot < taken_.size() && !pairings_[i].slot; ++slot) {
        if (!taken_[slot] && fits(parameters_[i], slots_[slot])) pair(i, slot, basis);
      }
    }
  }

  void pair_by_position(std::string_view role) {
    std::vector<size_t> parameters;
    std::vector<size_t> slots;
    for (size_t i = 0; i < pairings_.size(); ++i) {
      if (!pairings_[i].slot && parameters_[i].role == role) parameters.push_back(i);
    }
    for (size_t slot = 0; slot < taken_.size(); ++slot) {
      if (!taken_[slot] && slots_[slot].role == role) slots.push_back(slot);
    }
    for (size_t i = 0; i < std::min(parameters.size(), slots.size()); ++i) {
      const bool is_sure =
          parameters.size() == slots.size() || (parameters[i] == 0 && slots[i] == 0);
      pair(parameters[i], slots[i], is_sure ? "position" : "guess");
    }
  }

  std::vector<Slot>& slots_;
  const std::vector<Parameter>& parameters_;
  const Vocabulary& vocabulary_;
  std::vector<Pairing> pairings_;
  std::vector<bool> taken_;
};

void add_facts(const Signature& signature, const Parameter& parameter, int slot, int position,
               Evidence& evidence) {
  Site site = signature.site;
  site.line = parameter.line;
  Fact& fact = evidence.fact(site, "parameter", parameter.name, parameter.role);
  fact.slot = slot;
  fact.qualifier = std::to_string(position);
  for (const Trait& trait : parameter.traits) {
    site.line = trait.line;
    evidence.fact(site, trait.kind, parameter.name, trait.value).slot = slot;
  }
}

void add_claims(const Signature& signature, const Parameter& parameter, const Pairing& pairing,
                Evidence& evidence) {
  const std::string& path = signature.site.path;
  if (!parameter.name.empty()) {
    Claim& claim = evidence.claim({path, parameter.line, parameter.text}, "parameter",
                                  parameter.name, parameter.role);
    claim.slot = pairing.slot;
    claim.qualifier = pairing.basis;
    claim.is_firm = signature.is_table;
  }
  for (const Trait& trait : parameter.traits) {
    Claim& claim =
        evidence.claim({path, trait.line, trait.text}, trait.kind,
                       parameter.name.empty() ? "the input" : parameter.name, trait.value);
    claim.slot = pairing.slot;
    claim.qualifier = parameter.role;
    claim.is_firm = trait.is_firm && pairing.basis != "guess";
  }
}

}  // namespace

void reconcile(const std::vector<Signature>& declared, const std::vector<Signature>& designed,
               const Vocabulary& vocabulary, Evidence& evidence) {
  std::vector<Slot> slots;
  for (const Signature& signature : declared) {
    const std::vector<Pairing> pairings = Aligner(slots, signature, vocabulary).align();
    StringMap<int> positions;
    for (size_t i = 0; i < pairings.size(); ++i) {
      if (!pairings[i].slot) continue;
      const Parameter& parameter = signature.parameters[i];
      slots[*pairings[i].slot].keys.push_back(name_key(parameter.name));
      add_facts(signature, parameter, *pairings[i].slot, positions[parameter.role]++, evidence);
    }
  }
  for (const Signature& signature : designed) {
    const std::vector<Pairing> pairings = Aligner(slots, signature, vocabulary).align();
    for (size_t i = 0; i < pairings.size(); ++i) {
      if (pairings[i].slot) add_claims(signature, signature.parameters[i], pairings[i], evidence);
    }
  }
}

}  // namespace assay::analyze::conform
