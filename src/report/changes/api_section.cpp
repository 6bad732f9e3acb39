#include "report/changes/api_section.h"

#include <fmt/format.h>

#include "report/language.h"
#include "support/text.h"

namespace assay::report {

DiffSection api_section(const compare::ApiDiff& api) {
  DiffSection section{tr("Public API")};
  for (const compare::ApiChange& change : api.changes) {
    if (change.follows_owner) continue;
    std::string text =
        replace_all(describe(change), " (deprecated first)", tr(" (deprecated first)"));
    text = replace_all(text, " (not deprecated first)", tr(" (not deprecated first)"));
    const std::string how = translated(change.change);
    section.items.push_back({change.is_breaking ? tr("breaking") : how,
                             fmt::format("{}:{}", change.path, change.line), change.qualified_name,
                             (change.is_breaking ? how + " " : "") + text});
  }
  return section;
}

Json api_json(const compare::ApiDiff& api) {
  Json list = Json::array();
  for (const compare::ApiChange& change : api.changes) {
    list.push_back({{"qualified_name", change.qualified_name},
                    {"kind", change.kind},
                    {"change", change.change},
                    {"breaking", change.is_breaking},
                    {"before", or_null(change.before)},
                    {"after", or_null(change.after)},
                    {"reason", or_null(change.reason)},
                    {"was_deprecated", change.was_deprecated},
                    {"follows_owner", change.follows_owner},
                    {"path", change.path},
                    {"line", change.line},
                    {"python_module", or_null(change.python_module)}});
  }
  return list;
}

void add_api_results(const compare::ApiDiff& api, SarifRun& run) {
  if (api.changes.empty()) return;
  run.rules.push_back({"api-break", "Breaks of the public API",
                       "Code that uses the project no longer compiles, or means something else.",
                       "Keep the old declaration beside the new one, and deprecate it.", "error",
                       "api"});
  run.rules.push_back({"api-change", "Compatible changes to the public API",
                       "Users come to depend on whatever a public header declares.",
                       "Check that it is meant to be public, and tell of it in the release notes.",
                       "note", "api"});
  for (const compare::ApiChange& change : api.changes) {
    if (change.follows_owner) continue;
    const std::string fingerprint =
        hex_digest(change.change + change.qualified_name + change.before + change.after);
    // A removal has no line in HEAD.
    run.results.push_back(
        {change.is_breaking ? "api-break" : "api-change", change.is_breaking ? "error" : "note",
         change.path, change.change == "removed" ? 0 : change.line, change.qualified_name,
         "is " + change.change + ": " + describe(change), fingerprint, "new", fingerprint});
  }
}

}  // namespace assay::report
