#pragma once

// The forms in which `conform` prints its record.

#include <string>

#include "model/tree.h"
#include "report/conformance/record.h"
#include "report/text_style.h"

namespace assay::report {

std::string render_conformance_text(const ConformanceRecord& record, const TextStyle& style);
std::string render_conformance_markdown(const ConformanceRecord& record);
std::string render_conformance_json(const ConformanceRecord& record);
std::string render_conformance_sarif(const ConformanceRecord& record,
                                     const FileReader& read_source);

}  // namespace assay::report
