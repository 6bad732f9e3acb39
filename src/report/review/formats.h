#pragma once

// The forms in which `scan` and `report` print the revision that the views show.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "report/text_style.h"
#include "store/database.h"

namespace assay::report {

struct ReportInput {
  const store::Database& database;
  /// A file's content at that revision; nothing if the repository is no longer at hand.
  std::function<std::optional<std::string>(std::string_view path)> read_source;
  TextStyle style;
};

std::string render_text(const ReportInput& input);
std::string render_json(const ReportInput& input);
std::string render_markdown(const ReportInput& input);
std::string render_html(const ReportInput& input);
std::string render_sarif(const ReportInput& input);
std::string render_dot(const ReportInput& input);
std::string render_cyclonedx(const ReportInput& input);

}  // namespace assay::report
