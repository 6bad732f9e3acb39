#include "report/review/excerpts.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "support/text.h"

namespace assay::report {
namespace {

constexpr int64_t kContextLines = 2;
constexpr size_t kMostLineBytes = 200;

/// A file's lines near its findings, as JSON members.
struct Source {
  bool is_readable = false;
  std::map<int64_t, std::string> near;
  std::map<int64_t, std::string> kept;
};

std::string as_member(int64_t number, std::string_view line) {
  size_t end = std::min(line.size(), kMostLineBytes);
  while (end > 0 && end < line.size() && (line[end] & 0xC0) == 0x80) --end;
  const std::string text = to_valid_utf8(line.substr(0, end)) + (end < line.size() ? "…" : "");
  return fmt::format("\"{}\":{}", number, json_string(text));
}

std::vector<Source> read_sources(const ReportInput& input, const PackedTable& findings) {
  const PackedTable::Column& paths = findings["path"];
  const PackedTable::Column& lines = findings["line"];
  std::vector<std::vector<int64_t>> wanted(paths.texts.size());
  for (size_t row = 0; row < findings.size(); ++row) {
    wanted[static_cast<size_t>(paths.cells[row].integer)].push_back(lines.cells[row].integer);
  }
  std::vector<Source> sources(wanted.size());
  for (size_t file = 0; file < sources.size(); ++file) {
    const std::optional<std::string> text = input.read_source(paths.texts[file]);
    sources[file].is_readable = text.has_value();
    if (!text || contains(*text, std::string_view("\0", 1))) continue;
    const std::vector<std::string_view> all = split_lines(without_bom(*text));
    for (const int64_t line : wanted[file]) {
      const int64_t last = std::min<int64_t>(line + kContextLines, std::ssize(all));
      for (int64_t number = std::max<int64_t>(1, line - kContextLines); number <= last; ++number) {
        sources[file].near.try_emplace(number,
                                       as_member(number, all[static_cast<size_t>(number) - 1]));
      }
    }
  }
  return sources;
}

/// The findings' rows by their place within their rule. The repeats of a cause come last.
std::vector<size_t> by_priority(const PackedTable& findings) {
  const PackedTable::Column& rules = findings["rule"];
  const PackedTable::Column& causes = findings["cause"];
  std::map<std::pair<int64_t, int64_t>, int> cause_uses;
  std::map<std::pair<int64_t, bool>, size_t> rule_uses;
  std::vector<std::tuple<bool, size_t, size_t>> ranked;
  for (size_t row = 0; row < findings.size(); ++row) {
    const int64_t rule = rules.cells[row].integer;
    const Value& cause = causes.cells[row];
    const bool is_repeat =
        cause.type != Value::Type::kNull && cause_uses[{rule, cause.integer}]++ > 0;
    ranked.emplace_back(is_repeat, rule_uses[{rule, is_repeat}]++, row);
  }
  std::ranges::sort(ranked);
  std::vector<size_t> rows;
  rows.reserve(ranked.size());
  for (const auto& [is_repeat, place, row] : ranked) rows.push_back(row);
  return rows;
}

}  // namespace

Excerpts cut_excerpts(const ReportInput& input, const PackedTable& findings, size_t room) {
  const PackedTable::Column& paths = findings["path"];
  const PackedTable::Column& lines = findings["line"];
  std::vector<Source> sources = read_sources(input, findings);
  Excerpts excerpts;
  size_t used = 0;
  for (const size_t row : by_priority(findings)) {
    Source& source = sources[static_cast<size_t>(paths.cells[row].integer)];
    const int64_t line = lines.cells[row].integer;
    if (!source.is_readable) {
      ++excerpts.unreadable;
    } else if (used >= room) {
      excerpts.left_out += source.kept.contains(line) ? 0 : 1;
    } else {
      if (source.kept.empty()) used += paths.text(row).size() + 6;
      for (int64_t number = line - kContextLines; number <= line + kContextLines; ++number) {
        auto entry = source.near.extract(number);
        if (entry.empty()) continue;
        used += entry.mapped().size() + 1;
        source.kept.insert(std::move(entry));
      }
    }
  }
  std::vector<std::string> files;
  for (size_t file = 0; file < sources.size(); ++file) {
    std::vector<std::string> members;
    for (auto& [number, member] : sources[file].kept) members.push_back(std::move(member));
    if (!members.empty())
      files.push_back(json_string(paths.texts[file]) + ":{" + join(members, ",") + "}");
  }
  excerpts.json = "{" + join(files, ",") + "}";
  return excerpts;
}

}  // namespace assay::report
