#include "analyze/tests/anchors.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tables/tests.h"

namespace assay::analyze::tests {
namespace {

/// Common operators are used by thousands of tests on the way to something else, so only the first
/// files of each target's incidental links are stored.
constexpr int kMostIncidentalRows = 20;

bool is_incidental(LinkKind kind, const Target& target) {
  return kind == LinkKind::kApi || strength_of(kind) == 1 ||
         (!target.is_judged && target.kind != "symbol");
}

}  // namespace

Anchor& Anchors::operator[](TargetId target) {
  if (target >= anchors_.size()) {
    anchors_.resize(linker_.targets.size());
    last_files_.resize(anchors_.size());
  }
  return anchors_[target];
}

bool Anchors::is_linked_from(FileId file, TargetId target) const {
  return target < last_files_.size() && last_files_[target] == file;
}

void Anchors::add(const Link& link, const Witness& witness) {
  Anchor& anchor = (*this)[link.target];
  const bool is_strongest = !anchor.kind || link.kind < *anchor.kind;
  if (is_strongest) {
    anchor.kind = link.kind;
    anchor.witness = witness;
  }
  if (witness.test && strength_of(link.kind) > 1) ++anchor.tests;
  anchor.devices |= witness.devices;
  if (link.kind <= LinkKind::kAlias) anchor.own_devices |= witness.devices;
  anchor.checks_gradient |= witness.checks_gradient;
  const bool is_new_file = std::exchange(last_files_[link.target], witness.file) != witness.file;
  if (is_strongest || !is_incidental(link.kind, linker_.targets[link.target]) ||
      (is_new_file && ++anchor.weak_rows <= kMostIncidentalRows)) {
    rows_.add(table::TestLink{.target = link.target,
                              .test = witness.test,
                              .file = witness.file,
                              .line = witness.line,
                              .kind = static_cast<int>(link.kind)});
  }
}

void Anchors::link_variants() {
  std::vector<TargetId> ids(linker_.targets.registered_count());
  std::iota(ids.begin(), ids.end(), 0);
  // A name's base is shorter, and so is complete by the name's turn.
  std::ranges::sort(ids, {},
                    [&](TargetId id) { return std::pair(linker_.targets[id].name.size(), id); });
  const std::vector<std::string> gradients = linker_.vocabulary["gradient_suffixes"].strings();
  const std::vector<std::string> variants = linker_.vocabulary["variant_suffixes"].strings();
  for (const TargetId id : ids) link_variant(id, gradients, variants);
}

void Anchors::link_variant(TargetId id, const std::vector<std::string>& gradients,
                           const std::vector<std::string>& variants) {
  Anchor& anchor = (*this)[id];
  for (std::string_view name = linker_.targets[id].name;;) {
    const size_t gradient = suffix_length(name, gradients);
    const size_t variant = suffix_length(name, variants);
    if (gradient + variant == 0) return;
    anchor.is_gradient |= gradient > variant;
    name.remove_suffix(std::max(gradient, variant));
    for (const Link& link : linker_.targets.registered_as(name)) {
      if (link.kind == LinkKind::kVariant) continue;
      const Anchor& base = anchors_[link.target];
      if (anchor.is_gradient && !anchor.forward)
        anchor.forward = base.forward.value_or(link.target);
      if (!base.kind || (anchor.is_gradient && !base.checks_gradient)) continue;
      if (!anchor.kind) add({id, LinkKind::kVariant}, base.witness);
      anchor.devices |= base.devices;
      anchor.checks_gradient |= base.checks_gradient;
    }
  }
}

void Anchors::write() {
  for (int kind = 0; kind <= static_cast<int>(LinkKind::kMention); ++kind) {
    rows_.add(table::TestLinkKind{.name = name_of(static_cast<LinkKind>(kind)),
                                  .strength = strength_of(static_cast<LinkKind>(kind))});
  }
  for (TargetId id = 0; id < linker_.targets.size(); ++id) {
    const Target& target = linker_.targets[id];
    const Anchor& anchor = (*this)[id];
    const auto if_linked = [&](auto value) { return anchor.kind ? Value(value) : Value(); };
    const Devices missing = anchor.devices == 0 ? 0 : target.devices & ~anchor.devices;
    const Devices usual = target.devices & linker_.vocabulary.default_devices();
    const Devices own_missing = (anchor.own_devices & usual) == 0 ? 0 : usual & ~anchor.own_devices;
    rows_.add(
        table::TestTarget{.kind = target.kind,
                          .name = target.name,
                          .line = target.line,
                          .test_line = if_linked(anchor.witness.line),
                          .tests = anchor.tests,
                          .devices = linker_.vocabulary.spell(anchor.devices),
                          .missing_devices = linker_.vocabulary.spell(missing),
                          .own_missing_devices = linker_.vocabulary.spell(own_missing),
                          .checks_gradient = anchor.checks_gradient,
                          .is_gradient = anchor.is_gradient,
                          .is_judged = target.is_judged,
                          .forward = anchor.forward,
                          .file = target.file,
                          .link = if_linked(static_cast<int>(anchor.kind.value_or(LinkKind{}))),
                          .test_file = if_linked(anchor.witness.file)});
  }
}

}  // namespace assay::analyze::tests
