#include "analyze/tests/api_links.h"

namespace assay::analyze::tests {
namespace {

bool is_operator_call(const Link& link) { return link.kind <= LinkKind::kCall; }

}  // namespace

const std::vector<Link>& ApiLinks::operators_of(Body& api) {
  const auto [entry, is_new] = operators_.try_emplace(&api);
  if (!is_new) return entry->second;
  python_.read(api);
  std::vector<Body*> parts{&api};
  for (const Body::Call& member : api.calls) parts.push_back(member.callee);
  for (Body* part : parts) {
    python_.read(*part);
    for (const Link& link : part->links) {
      if (is_operator_call(link)) entry->second.push_back({link.target, LinkKind::kApi});
    }
  }
  return entry->second;
}

void ApiLinks::call(Body& api, const Witness& witness, std::vector<Link>& links) {
  if (linker_.targets.registered_count() == 0) return;
  const std::vector<Link>& operators = operators_of(api);
  links.insert(links.end(), operators.begin(), operators.end());
  if (reach(api, witness)) queue_.push_back(&api);
}

bool ApiLinks::reach(Body& body, const Witness& witness) {
  const auto [entry, is_new] = witnesses_.try_emplace(&body, witness);
  Witness& known = entry->second;
  const bool grows = (witness.devices & ~known.devices) != 0 ||
                     (witness.checks_gradient && !known.checks_gradient);
  known.devices |= witness.devices;
  known.checks_gradient |= witness.checks_gradient;
  return is_new || grows;
}

void ApiLinks::finish(Anchors& anchors) {
  for (size_t next = 0; next < queue_.size(); ++next) {
    Body& body = *queue_[next];
    python_.read(body);
    const Witness witness = witnesses_[&body];
    for (const Link& link : body.links) {
      if (link.kind == LinkKind::kMention) continue;
      Anchor& anchor = anchors[link.target];
      if (anchor.kind.value_or(LinkKind::kMention) == LinkKind::kMention) {
        anchors.add({link.target, LinkKind::kIndirect}, witness);
      }
      if (!is_operator_call(link)) continue;
      anchor.devices |= witness.devices;
      anchor.checks_gradient |= witness.checks_gradient;
    }
    std::vector<Body*> callees = body.apis;
    for (const Body::Call& call : body.calls) callees.push_back(call.callee);
    if (body.owner >= 0) {
      const std::vector<Body*>& bases = python_.lineage(body).classes;
      callees.insert(callees.end(), bases.begin(), bases.end());
    }
    for (Body* callee : callees) {
      if (reach(*callee, witness)) queue_.push_back(callee);
    }
  }
}

}  // namespace assay::analyze::tests
