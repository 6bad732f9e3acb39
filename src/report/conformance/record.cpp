#include "report/conformance/record.h"

#include <algorithm>

#include <fmt/format.h>

#include "report/escape.h"
#include "report/language.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::report {
namespace {

constexpr size_t kLongestCodeQuote = 160;

std::string why_red(const OperatorRecord& subject, int64_t many_violations) {
  std::vector<std::string> grave;
  for (const AspectRecord& row : subject.aspects) {
    if (row.status == "violation" && row.weight == "grave")
      grave.push_back(translated("aspect", row.aspect));
  }
  if (!grave.empty()) return tr("a violation of {} is enough by itself", join(grave, tr(" or ")));
  return tr("it has {}, and {} are enough", translated(counted(subject.violations, "violation")),
            many_violations);
}

}  // namespace

const AspectRecord* OperatorRecord::first_unread() const {
  const auto found = std::ranges::find(aspects, "unread", &AspectRecord::weight);
  return found == aspects.end() ? nullptr : &*found;
}

const AspectRecord* OperatorRecord::worst_aspect() const {
  const auto rank = [](const AspectRecord& row) {
    if (row.status == "violation") return row.weight == "grave" ? 4 : 3;
    if (row.weight == "unread") return 2;
    return row.status == "warning" && !row.is_advice() ? 1 : 0;
  };
  const auto worst = std::ranges::max_element(aspects, {}, rank);
  return worst == aspects.end() || rank(*worst) == 0 ? nullptr : &*worst;
}

std::string OperatorRecord::tally() const {
  return tr("{}, {}, {} in agreement, {} unknown", translated(counted(violations, "violation")),
            translated(counted(warnings, "warning")), agreed, undecided);
}

int ConformanceRecord::count(std::string_view verdict) const {
  return static_cast<int>(std::ranges::count(operators, verdict, &OperatorRecord::verdict));
}

std::string ConformanceRecord::tally() const {
  std::string text = translated(counted(operators.size(), "operator")) + ":";
  for (const std::string_view verdict : kVerdicts)
    text += fmt::format(" {} {},", count(verdict), translated("conform", verdict));
  text.pop_back();
  return text;
}

std::string ConformanceRecord::source() const {
  return kind == "commit" ? tr("commit ") + revision.substr(0, 12) : tr("the files on disk");
}

ConformanceRecord in_language(ConformanceRecord record) {
  for (OperatorRecord& subject : record.operators) {
    for (AspectRecord& row : subject.aspects) {
      row.aspect = translated("aspect", row.aspect);
      row.message = translated("check", row.message);
    }
  }
  return record;
}

std::string_view mark_of(std::string_view status) {
  if (status == "ok") return "✅";
  if (status == "warning") return "⚠️";
  return status == "violation" ? "❌" : "unknown";
}

void quote_code(ConformanceRecord& record, const scan::SourceReader& read) {
  for (OperatorRecord& subject : record.operators) {
    StringMap<std::string> texts;
    for (AspectRecord& row : subject.aspects) {
      if (record.operators.size() > 1 && !is_one_of(row.status, {"violation", "warning"})) continue;
      const auto [text, is_new] = texts.try_emplace(row.path);
      if (is_new) text->second = read(row.path).value_or("");
      const std::vector<std::string_view> lines = split_lines(without_bom(text->second));
      if (row.line < 1 || row.line > std::ssize(lines) || row.weight == "unread") continue;
      row.code_text = abbreviate(to_valid_utf8(trim(lines[row.line - 1])), kLongestCodeQuote);
    }
  }
}

ConformanceRecord read_conformance(const store::Database& database) {
  ConformanceRecord record;
  auto shown = database.query("SELECT name, revision, kind, remote FROM revisions WHERE is_shown");
  if (shown.step()) record = {shown.text(0), shown.text(1), shown.text(2), shown.text(3)};
  auto aspects = database.prepare(
      "SELECT check_id, level, aspect, status, weight, design_path, design_line, design_text,"
      " path, line, symbol, message FROM conformance WHERE operator_id = ?"
      " ORDER BY status != 'violation', status = 'violation' AND weight IS NOT 'grave', position");
  auto limit =
      database.query("SELECT value ->> 'many_violations' FROM settings WHERE key = 'conform'");
  const int64_t many_violations = limit.step() ? limit.integer(0) : 0;
  for (auto row = database.query(
           "SELECT v.operator, o.name, verdict, violations, warnings, agreed, undecided,"
           " operator_id FROM verdicts v JOIN operator_folders o USING (operator_id)"
           " ORDER BY verdict != 'red', verdict != 'sub-healthy', verdict != 'unchecked',"
           " violations DESC, warnings DESC, v.operator");
       row.step();) {
    OperatorRecord found{row.text(0),    row.text(1),    row.text(2),   row.integer(3),
                         row.integer(4), row.integer(5), row.integer(6)};
    for (aspects.with(row.integer(7)); aspects.step();) {
      found.aspects.push_back({aspects.text(0), aspects.text(1), aspects.text(2), aspects.text(3),
                               aspects.text(4), aspects.text(5), aspects.integer(6),
                               aspects.text(7), aspects.text(8), aspects.integer(9),
                               aspects.text(10), aspects.text(11)});
    }
    if (found.verdict == "red") found.red_because = why_red(found, many_violations);
    record.operators.push_back(std::move(found));
  }
  return record;
}

}  // namespace assay::report
