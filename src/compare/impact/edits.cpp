#include "compare/impact/edits.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/language.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr const char* kExtents = R"(
SELECT s.kind, coalesce(q.qualified_name, s.qualified_name), s.line, s.first_line, s.end_line
FROM files f CROSS JOIN symbol s ON s.blob_id = f.blob_id
LEFT JOIN requalified q
  ON q.revision_id = (SELECT id FROM shown_revision) AND q.file = f.file_id AND q.symbol = s.seq
WHERE f.path = ?1 AND s.kind <> 'namespace' AND s.name NOT NULL
UNION ALL
SELECT 'python ' || kind, qualified_name, line, line, end_line FROM python_symbols WHERE path = ?1
ORDER BY 4, 5 DESC)";

/// One side of a changed file.
class Version {
 public:
  Version(const store::Database& database, const git::Source& source, const std::string& path) {
    const git::Entry* entry = source.find(path);
    if (entry == nullptr) return;
    text = source.read(*entry).bytes;
    lines_ = split_lines(text);
    innermost_.resize(lines_.size() + 1, -1);
    for (auto row = database.query(kExtents, path); row.step();) {
      const auto end = std::min<size_t>(row.integer(4), lines_.size());
      for (size_t line = row.integer(3); line <= end; ++line)
        innermost_[line] = static_cast<int>(symbols_.size());
      symbols_.push_back({"", row.text(0), row.text(1), path, static_cast<int>(row.integer(2))});
      lines_by_name.emplace(row.text(1), symbols_.back().line);
    }
  }
  Version(const Version&) = delete;
  Version& operator=(const Version&) = delete;

  /// Notes the symbols on these lines, which count from 0. Returns whether any holds code.
  bool touch(uint32_t begin, uint32_t end) {
    bool has_code = false;
    for (size_t line = begin; line < std::min<size_t>(end, lines_.size()); ++line) {
      const std::string_view words = trim(lines_[line]);
      const int at = innermost_[line + 1];
      const bool is_in_body = at >= 0 && is_one_of(symbols_[at].kind, {"function", "method"});
      const bool is_block = words == "/*" || words == "*" || words == "*/" || words == "/**" ||
                            words.starts_with("* ");
      if (words.empty() || words.starts_with("//") || (is_block && !is_in_body)) continue;
      has_code = true;
      if (at >= 0) touched_.insert(at);
    }
    return has_code;
  }

  std::vector<ChangedSymbol> touched() const {
    std::vector<ChangedSymbol> found;
    found.reserve(touched_.size());
    for (const int at : touched_) found.push_back(symbols_[at]);
    return found;
  }

  std::string text;
  StringMap<int> lines_by_name;

 private:
  std::vector<std::string_view> lines_;
  std::vector<ChangedSymbol> symbols_;
  std::vector<int> innermost_;
  std::set<int> touched_;
};

void read_edit(const Sides& sides, Edit& edit) {
  Version before(sides.base, sides.base_files, edit.base_path);
  Version after(sides.head, sides.head_files, edit.path);
  edit.only_comments = edit.base_path == edit.path && !edit.is_deleted;
  for (const git::Hunk& hunk : git::diff_lines(before.text, after.text)) {
    const bool had_code = before.touch(hunk.old_begin, hunk.old_end);
    if (!after.touch(hunk.new_begin, hunk.new_end) && !had_code) continue;
    edit.only_comments = false;
    for (uint32_t line = hunk.new_begin; line < std::max(hunk.new_end, hunk.new_begin + 1); ++line)
      edit.lines.push_back(static_cast<int>(line + 1));
  }
  StringSet seen;
  for (ChangedSymbol& symbol : after.touched()) {
    symbol.change = before.lines_by_name.contains(symbol.qualified_name) ? "changed" : "added";
    if (seen.insert(symbol.qualified_name).second) edit.symbols.push_back(symbol);
  }
  for (ChangedSymbol& symbol : before.touched()) {
    symbol.change = "removed";
    const auto kept = after.lines_by_name.find(symbol.qualified_name);
    if (kept != after.lines_by_name.end())
      symbol = {"changed", symbol.kind, symbol.qualified_name, edit.path, kept->second};
    if (seen.insert(symbol.qualified_name).second) edit.symbols.push_back(symbol);
  }
}

}  // namespace

std::vector<Edit> find_edits(const Sides& sides) {
  const auto roles_of = [](const store::Database& database) {
    std::map<std::string, std::string> roles;
    for (auto row = database.query("SELECT path, role FROM files"); row.step();)
      roles.emplace(row.text(0), row.text(1));
    return roles;
  };
  std::vector<Edit> edits;
  auto unmatched = roles_of(sides.head);
  for (const auto& [path, role] : roles_of(sides.base)) {
    const std::string& moved = sides.movement.path_in_head(path);
    const auto kept = unmatched.extract(moved);
    if (kept.empty()) {
      edits.push_back({.path = path, .base_path = path, .role = role, .is_deleted = true});
      continue;
    }
    const git::Entry* before = sides.base_files.find(path);
    const git::Entry* after = sides.head_files.find(moved);
    if (moved != path || before == nullptr || after == nullptr || before->id != after->id)
      edits.push_back({.path = moved, .base_path = path, .role = kept.mapped()});
  }
  for (const auto& [path, role] : unmatched) edits.push_back({.path = path, .role = role});
  std::ranges::sort(edits, {}, &Edit::path);
  for (Edit& edit : edits) {
    const Language language = language_of(edit.path);
    edit.is_code = is_c_family(language) || language == Language::kPython;
    if (edit.is_code) read_edit(sides, edit);
  }
  return edits;
}

}  // namespace assay::compare
