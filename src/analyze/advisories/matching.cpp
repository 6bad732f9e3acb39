#include "analyze/advisories/matching.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "analyze/advisories/advisory_files.h"
#include "analyze/dependencies/catalogue.h"
#include "analyze/dependencies/identity.h"
#include "support/text.h"
#include "tables/advisories.h"
#include "tables/core.h"

namespace assay::analyze {
namespace {

constexpr size_t kMaxNamedSkips = 5;

struct Verdict {
  /// The last of these that any part of a record gives is its answer.
  enum class Kind : uint8_t { kClear, kUndecided, kFixed, kAffected };

  Kind kind = Kind::kClear;
  std::string_view matched_by;
  std::string fixed;
};

/// The names under which a record may speak of it, as in Affected::subject.
std::set<std::string> subjects_of(const Dependency& dependency) {
  std::set<std::string> subjects = {to_lower(package_url(dependency))};
  if (is_remote(dependency.url) && (!dependency.is_download || split_hosted(dependency.url)) &&
      (dependency.library == nullptr || is_source_url(dependency.url)))
    subjects.insert(source_key(dependency.url));
  if (const Library* library = dependency.library) {
    subjects.insert(library->sources.begin(), library->sources.end());
    for (const std::string& cpe : library->cpes) subjects.insert("cpe:" + cpe);
  }
  subjects.erase("");
  return subjects;
}

/// Nothing if a bound is not a version.
std::optional<bool> is_within(const Version& version, const AffectedRange& range) {
  const auto first = parse_version(range.first);
  const auto last = parse_version(range.last);
  if ((!first && !range.first.empty()) || (!last && !range.last.empty())) return std::nullopt;
  return (!first || version > *first || (range.includes_first && version == *first)) &&
         (!last || version < *last || (range.includes_last && version == *last));
}

Verdict judge_pin(const Dependency& dependency, const Affected& affected) {
  using enum Verdict::Kind;
  const auto is_pinned = [&](const std::string& commit) {
    return !dependency.commit.empty() && commit.starts_with(dependency.commit);
  };
  if (std::ranges::any_of(affected.fixing_commits, is_pinned)) return {kFixed};
  const std::string fix = join(affected.fixing_commits, " or ");
  if (std::ranges::any_of(affected.commits, is_pinned)) return {kAffected, "commit", fix};
  // Where another commit stands between those takes the library's history to tell.
  if (!dependency.has_release() || dependency.version.empty()) return {kUndecided};
  const auto version = parse_version(dependency.version);
  const std::string_view how = affected.subject.starts_with("cpe:") ? "cpe" : "version";
  bool is_decided = affected.decides_releases && version;
  for (const AffectedRange& range : affected.ranges) {
    const auto is_inside = version ? is_within(*version, range) : std::nullopt;
    if (is_inside == true)
      return {kAffected, how, range.includes_last || range.last.empty() ? fix : range.last};
    is_decided &= is_inside.has_value();
  }
  const auto is_same = [&](const std::string& listed) {
    return listed == dependency.version || (version && parse_version(listed) == version);
  };
  if (std::ranges::any_of(affected.versions, is_same)) return {kAffected, how, fix};
  return {is_decided ? kClear : kUndecided};
}

/// Why no record could have matched; empty if one could.
std::string_view obstacle(const Dependency& dependency, const std::set<std::string>& subjects,
                          const Advisories& advisories) {
  const auto cpes = std::ranges::count_if(subjects, [](auto& s) { return s.starts_with("cpe:"); });
  if (dependency.pin == Pin::kSystem) return "the system chooses its version";
  if (dependency.pin == Pin::kBranch) return "it follows a branch";
  if (dependency.commit.empty() && (!dependency.has_release() || dependency.version.empty()))
    return "its version is not known";
  if (subjects.empty()) return "neither its repository nor its CPE is known";
  if (advisories.osv_records == 0 && cpes == 0)
    return "its CPE is not known, and the records are all from the NVD";
  if (advisories.nvd_records == 0 && cpes == std::ssize(subjects))
    return "its repository is not known, and the records are all from OSV";
  return "";
}

class Matcher {
 public:
  Matcher(const Advisories& advisories, Rows& rows) : advisories_(advisories), rows_(rows) {
    for (const Advisory& advisory : advisories.relevant) {
      for (const Affected& affected : advisory.affected)
        by_subject_[affected.subject].emplace_back(&advisory, &affected);
    }
  }

  void match(Dependency& dependency, size_t number) {
    const std::set<std::string> subjects = subjects_of(dependency);
    dependency.advisory_note = obstacle(dependency, subjects, advisories_);
    dependency.advisory_status = "could not be matched";
    if (!dependency.advisory_note.empty()) return;
    const auto verdicts = judge_all(dependency, subjects);
    std::set<std::string_view> reported;
    size_t undecided = 0;
    for (const auto& [id, entry] : verdicts) {
      const auto& [advisory, verdict] = entry;
      undecided += verdict.kind == Verdict::Kind::kUndecided ? 1 : 0;
      const auto is_reported = [&](const std::string& name) { return reported.contains(name); };
      if (verdict.kind != Verdict::Kind::kAffected || is_reported(advisory->id) ||
          std::ranges::any_of(advisory->aliases, is_reported))
        continue;
      reported.insert(id);
      reported.insert(advisory->aliases.begin(), advisory->aliases.end());
      add_row(*advisory, verdict, number);
    }
    if (undecided > 0)
      dependency.advisory_note =
          fmt::format("records about it that cannot be decided from its pin: {}", undecided);
    if (!reported.empty() || undecided == 0)
      dependency.advisory_status = reported.empty() ? "no match" : "affected";
  }

 private:
  using Verdicts = std::map<std::string_view, std::pair<const Advisory*, Verdict>>;

  Verdicts judge_all(const Dependency& dependency, const std::set<std::string>& subjects) {
    Verdicts verdicts;
    for (const std::string& subject : subjects) {
      for (const auto& [advisory, affected] : by_subject_[subject]) {
        Verdict verdict = judge_pin(dependency, *affected);
        auto& known = verdicts[advisory->id];
        if (known.first == nullptr || verdict.kind > known.second.kind)
          known = {advisory, std::move(verdict)};
      }
    }
    return verdicts;
  }

  void add_row(const Advisory& advisory, const Verdict& verdict, size_t dependency) {
    rows_.add(table::Vulnerability{
        .advisory = advisory.id,
        .aliases = advisory.aliases.empty() ? "" : json_array(advisory.aliases),
        .source = advisory.database,
        .severity = advisory.severity,
        .summary = advisory.summary,
        .fixed = verdict.fixed,
        .matched_by = verdict.matched_by,
        .dependency_id = dependency});
  }

  const Advisories& advisories_;
  Rows& rows_;
  StringMap<std::vector<std::pair<const Advisory*, const Affected*>>> by_subject_;
};

void report_skipped(const Advisories& advisories, Rows& rows) {
  size_t named = 0;
  for (const auto& [name, reason] : advisories.skipped) {
    rows.add(table::SkippedAdvisory{.name = name, .reason = reason});
    if (++named <= kMaxNamedSkips)
      rows.add(
          table::Notice{.message = fmt::format("The advisory {} was skipped: {}", name, reason)});
  }
  if (named <= kMaxNamedSkips) return;
  rows.add(table::Notice{
      .message =
          fmt::format("{} more advisories were skipped; the view `skipped_advisories` names them.",
                      named - kMaxNamedSkips)});
}

/// A library counts once, by the most alarming of its alternatives.
void report_totals(const Advisories& advisories, const Dependencies& all, Rows& rows) {
  std::map<std::string_view, std::string_view> worst;
  for (const Dependency& dependency : all) {
    if (dependency.advisory_status.empty()) continue;
    std::string_view& status = worst.emplace(dependency.name, "no match").first->second;
    if (status != "affected" && dependency.advisory_status != "no match")
      status = dependency.advisory_status;
  }
  std::map<std::string_view, size_t> counts;
  for (const auto& [name, status] : worst) ++counts[status];
  rows.add(table::Notice{
      .message = fmt::format("Advisories read: {}. Libraries affected: {}; with no match: {}; that "
                             "could not be matched: {}.",
                             advisories.osv_records + advisories.nvd_records, counts["affected"],
                             counts["no match"], counts["could not be matched"])});
}

}  // namespace

void match_advisories(const Context& context, Dependencies& all, Rows& rows) {
  const auto is_used = [](const Dependency& d) {
    return !d.is_data && d.reach != resolve::Reach::kNo;
  };
  StringSet wanted;
  for (const Dependency& dependency : all) {
    if (!is_used(dependency)) continue;
    for (const std::string& subject : subjects_of(dependency)) wanted.insert(subject);
  }
  const Advisories advisories = load_advisories(
      context.advisories, [&](std::string_view subject) { return wanted.contains(subject); },
      context.workers);
  Matcher matcher(advisories, rows);
  for (size_t at = 0; at < all.size(); ++at) {
    if (is_used(all[at])) matcher.match(all[at], at);
  }
  report_totals(advisories, all, rows);
  report_skipped(advisories, rows);
}

}  // namespace assay::analyze
