#include "rules/unread.h"

#include <algorithm>

#include <fmt/format.h>

#include "git/source.h"
#include "model/format.h"
#include "model/language.h"
#include "support/text.h"

namespace assay::rules {
namespace {

/// A comparison with it makes git fetch all of a commit's files in one request.
constexpr const char* kEmptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

bool is_code_or_cmake(std::string_view path) {
  return is_c_family(language_of(path)) || language_of(path) == Language::kCMake;
}

/// Images, models and other data are no input, so a clone may well leave them out.
bool is_input(std::string_view path) {
  using enum Language;
  const Language language = language_of(path);
  return is_code_or_cmake(path) || language == kPython || language == kMarkdown ||
         language == kYaml || format_of(path) != Format::kPlain;
}

std::vector<Unread> unread_of_kind(const store::Database& database, Unread::Kind kind) {
  std::vector<Unread> files = unread_files(database);
  std::erase_if(files, [&](const Unread& file) { return file.kind != kind; });
  return files;
}

std::string name_some(const std::vector<Unread>& files) {
  return files.size() == 1 ? files.front().path
                           : fmt::format("{} and {} more", files.front().path, files.size() - 1);
}

}  // namespace

std::string Unread::sentence() const {
  return fmt::format("{} was {}: {}", path, kind == Kind::kPartial ? "read in part" : "not read",
                     reason);
}

std::vector<Unread> unread_files(const store::Database& database) {
  std::vector<Unread> files;
  for (auto row = database.query(
           "SELECT path, reason, status, role NOT IN ('generated', 'vendored') FROM files"
           " WHERE status <> 'indexed' AND reason IS NOT 'symbolic link' UNION"
           " SELECT f.path, min(c.problem), 'partial', f.role NOT IN ('generated', 'vendored')"
           " FROM cmake_files c CROSS JOIN files f ON f.path = c.path"
           " WHERE c.problem NOT NULL AND f.status = 'indexed' GROUP BY f.path ORDER BY 1");
       row.step();) {
    Unread file{row.text(0), row.text(1)};
    bool counts = row.integer(3) != 0 && is_input(file.path);
    if (is_one_of(file.reason, {git::kMissingFile, git::kMissingFolder})) {
      file.kind = Unread::Kind::kMissing;
      counts = counts || file.reason == git::kMissingFolder;
    } else if (row.text(2) == "partial") {
      // Templates and test data in the other languages are often malformed on purpose.
      file.kind = Unread::Kind::kPartial;
      counts = counts && is_code_or_cmake(file.path);
    }
    if (counts) files.push_back(std::move(file));
  }
  return files;
}

std::string describe_missing(const store::Database& database) {
  const std::vector<Unread> missing = unread_of_kind(database, Unread::Kind::kMissing);
  if (missing.empty()) return "";
  auto commit =
      database.query("SELECT iif(kind = 'commit', revision, 'HEAD') FROM revisions WHERE is_shown");
  commit.step();
  return fmt::format(
      "this clone lacks {}; to fetch what it lacks, run `git diff --shortstat {} {}`",
      name_some(missing), kEmptyTree, commit.text(0));
}

std::string why_unjudged(const store::Database& database) {
  // A clone that leaves out only its largest blobs is still worth a score, though it passes no
  // gate.
  constexpr int64_t kFilesPerMissing = 200;
  const std::vector<Unread> missing = unread_of_kind(database, Unread::Kind::kMissing);
  if (std::ranges::count(missing, git::kMissingFolder, &Unread::reason) != 0 ||
      std::ssize(missing) * kFilesPerMissing > database.scalar("SELECT count(tier) FROM files"))
    return "files are missing from this clone";
  const auto skipped =
      std::ranges::count_if(unread_of_kind(database, Unread::Kind::kSkipped),
                            [](const Unread& file) { return is_c_family(language_of(file.path)); });
  const int64_t read = database.scalar(
      "SELECT count(*) FROM files WHERE tier NOT NULL AND role NOT IN ('generated', 'vendored')");
  return skipped > read ? "most of the code was not read" : "";
}

std::vector<std::string> unread_notices(const store::Database& database) {
  if (const std::string missing = describe_missing(database); !missing.empty()) {
    const bool is_judged = why_unjudged(database).empty();
    return {fmt::format("{} was judged: {}.", is_judged ? "Not all" : "Nothing", missing)};
  }
  std::vector<Unread> skipped = unread_of_kind(database, Unread::Kind::kSkipped);
  if (skipped.empty()) return {};
  return {fmt::format("The scores and findings leave out {} ({}). `files` gives each reason.",
                      name_some(skipped), skipped.front().reason)};
}

std::vector<std::string> stopped_rules(const store::Database& database) {
  if (const std::string cause = why_unjudged(database); !cause.empty())
    return {"no rule ran: " + cause};
  std::vector<std::string> sentences;
  // Every store::OverBudget opens with these words.
  for (auto row = database.query("SELECT rule, missing_input FROM rule_results"
                                 " WHERE missing_input GLOB 'the query *' AND NOT about_history"
                                 " AND severity <> 'strength' ORDER BY rule");
       row.step();) {
    sentences.push_back(fmt::format("the rule {} did not finish: {}", row.text(0), row.text(1)));
  }
  return sentences;
}

}  // namespace assay::rules
