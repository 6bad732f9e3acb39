#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {

void assign_purposes(Tree& tree, const config::Config& config) {
  StringMap<Purpose> by_name;
  for (const Purpose purpose : kPurposes) {
    for (const auto& name : name_set(config["layout"]["purpose_folders"][name_of(purpose)]))
      by_name[name] = purpose;
  }
  for (File& file : tree.files) {
    for (const std::string_view folder : split(parent_folder(file.path), '/')) {
      const auto found = by_name.find(to_lower(folder));
      if (found == by_name.end()) continue;
      file.purpose = found->second;
      break;
    }
  }
}

}  // namespace assay::resolve
