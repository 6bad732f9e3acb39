#include "extract/extractors.h"
#include "model/yaml_facts.h"

namespace assay::extract {

YamlFacts extract_yaml(std::string_view, std::string&) { return {}; }

}  // namespace assay::extract
