#include "resolve/build/build_targets.h"

#include "support/text.h"
#include "tables/targets.h"

namespace assay::resolve {
namespace {

/// "fmt" of both "@fmt//:fmt" and "fmt::fmt". CMake also links a library by its bare name.
std::string_view package_of_link(std::string_view link) {
  if (link.starts_with("//")) return "";
  if (link.starts_with('@')) return link.substr(1, link.find("//") - 1);
  return link.substr(0, link.find("::"));
}

}  // namespace

void tabulate_targets(const BuildTargets& targets, Rows& rows) {
  size_t number = 0;
  for (const auto& [name, target] : targets) {
    rows.add(table::BuildTarget{.name = name,
                                .kind = target.kind,
                                .system = target.system,
                                .line = target.site.line,
                                .file = target.site.file});
    for (const FileId source : target.sources)
      rows.add(table::TargetSource{.file = source, .owner = number});
    for (const std::string& link : target.links) {
      rows.add(table::TargetLink{.link = link,
                                 .package = targets.contains(link) ? "" : package_of_link(link),
                                 .owner = number});
    }
    ++number;
  }
}

}  // namespace assay::resolve
