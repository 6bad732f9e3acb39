#include "report/changes/api_section.h"
#include "report/impact/formats.h"
#include "support/build_info.h"

namespace assay::report {
namespace {

Json impact_entry(const compare::ChangedSymbol& symbol) {
  return {{"qualified_name", symbol.qualified_name},
          {"kind", symbol.kind},
          {"change", symbol.change},
          {"path", symbol.path},
          {"line", symbol.line}};
}

Json impact_entry(const compare::Caller& caller) {
  return {{"module", caller.module},
          {"caller", or_null(caller.name)},
          {"target", caller.target},
          {"path", caller.path},
          {"line", caller.line}};
}

Json impact_entry(const compare::TouchedOperator& one) {
  return {{"name", one.name},
          {"kind", one.kind},
          {"device", or_null(one.device)},
          {"path", one.path},
          {"line", one.line}};
}

Json impact_entry(const compare::Owner& owner) {
  return {{"name", owner.name},
          {"source", owner.source},
          {"files", owner.files},
          {"lines", owner.lines == 0 ? Json() : Json(owner.lines)}};
}

Json impact_entry(const compare::TestFile& file) {
  std::vector<std::string> cases;
  cases.reserve(file.cases.size());
  for (const compare::TestCase& test : file.cases)
    cases.push_back(test.suite.empty() ? test.name : test.suite + '.' + test.name);
  return {{"path", file.path},     {"distance", file.distance},
          {"reason", file.reason}, {"whole", file.is_whole},
          {"cases", cases},        {"ctest", file.ctest_names}};
}

Json impact_entries(const auto& things) {
  Json list = Json::array();
  for (const auto& thing : things) list.push_back(impact_entry(thing));
  return list;
}

}  // namespace

std::string render_impact_json(const compare::Impact& impact) {
  Json document = {
      {"assay", kVersion}, {"name", impact.name}, {"base", impact.base}, {"head", impact.head}};
  document["files"] = impact.files;
  document["symbols"] = impact_entries(impact.symbols);
  document["callers"] = impact_entries(impact.callers);
  document["api"] = api_json(impact.api);
  document["operators"] = impact_entries(impact.operators);
  document["owners"] = impact_entries(impact.owners);
  document["tests"] = impact_entries(impact.tests);
  document["suite"] = {{"files", impact.suite_files}, {"cases", impact.suite_cases}};
  document["farther_test_files"] = impact.farther_files;
  document["unresolved_uses"] = impact.unresolved_uses;
  document["files_without_tests"] = impact.untested_files;
  document["notices"] = impact.notices;
  return dump(document);
}

}  // namespace assay::report
