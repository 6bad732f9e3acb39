#include "link/build/build_facts.h"
#include "link/passes.h"

namespace assay::link {

void link_build(Context& context, Rows& /*rows*/) {
  auto facts = std::make_shared<BuildFacts>();
  facts->mentions.resize(context.tree.files.size());
  context.build = std::move(facts);
}

}  // namespace assay::link
