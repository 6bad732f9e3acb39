#include "support/resources.h"

#include <string>

#include "assay/error.h"
#include "support/path.h"

namespace assay {

std::vector<Resource> resources_under(std::string_view folder) {
  std::vector<Resource> found;
  for (const Resource& candidate : all_resources()) {
    if (is_under(candidate.name, folder)) found.push_back(candidate);
  }
  return found;
}

std::string_view resource(std::string_view name) {
  for (const Resource& candidate : all_resources()) {
    if (candidate.name == name) return candidate.content;
  }
  throw Error("this build lacks the embedded file " + std::string(name));
}

}  // namespace assay
