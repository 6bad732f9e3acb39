#include "scan/scanner.h"

#include <algorithm>
#include <filesystem>
#include <future>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analyze/advisories/advisory_files.h"
#include "assay/error.h"
#include "rules/unread.h"
#include "scan/pipeline.h"
#include "support/build_info.h"
#include "support/files.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::scan {
namespace {

void require_cpp(const Snapshot& snapshot, const Location& location) {
  const bool has_cpp =
      std::ranges::any_of(snapshot.source->entries(), [&](const git::Entry& entry) {
        // An entry with no id may be a folder that the clone lacks.
        return entry.kind == git::Entry::Kind::kFile && is_under(entry.path, location.subfolder) &&
               (is_c_family(language_of(entry.path)) || entry.id.empty());
      });
  if (has_cpp) return;
  throw Error(
      fmt::format("there is no C or C++ source in {}{}{}", location.root,
                  location.subfolder.empty() ? "" : "/" + location.subfolder,
                  snapshot.revision.kind == "commit" ? " at " + snapshot.revision.label : ""));
}

/// What the dependencies read from outside the tree: submodules may be relative to the remote.
std::string third_party_key(const Snapshot& snapshot, const Options& options) {
  const bool has_submodules =
      std::ranges::count(snapshot.source->entries(), ".gitmodules", &git::Entry::path) > 0;
  return (has_submodules ? hex_digest(snapshot.revision.remote) : "") +
         analyze::advisories_digest(options.advisories);
}

/// All that a stored revision depends on, so that a stale result is never served.
std::string scan_key(const Snapshot& snapshot, const Location& location, const Options& options,
                     const UserPolicy& policy) {
  return hex_digest(fmt::format(
      "{}", std::make_tuple(
                kEngineDigest, snapshot.revision.kind, snapshot.revision.commit, location.subfolder,
                policy.digest, options.history, options.all_rules, options.only_rule.value_or("*"),
                options.conform_only, digest_of(options.conform),
                options.compile_commands.empty() ? "" : read_file(options.compile_commands),
                location.repository ? location.repository->completeness() : "",
                third_party_key(snapshot, options))));
}

void warn_of_unseen_changes(const Location& location, Progress& progress) {
  const std::vector<std::string> paths = location.repository->uncommitted_paths(location.subfolder);
  if (paths.empty()) return;
  progress.warn(fmt::format(
      "the scan reads HEAD and does not see uncommitted changes to {}{}; use --worktree to scan "
      "them",
      paths.front(), paths.size() > 1 ? fmt::format(" and {} more", paths.size() - 1) : ""));
}

}  // namespace

struct Scanner::Writer {
  Writer(const Location& location, const Options& options, Progress& progress)
      : index(location.index_path, progress), pipeline(index, location, options, progress) {}

  store::Index index;
  Pipeline pipeline;
};

Scanner::Scanner(Options options, Progress& progress)
    : options_(std::move(options)),
      progress_(progress),
      location_(locate(options_.path, options_.database, options_.needs_git)) {
  if (options_.conform_only) options_.history = false;
}

Scanner::~Scanner() = default;

Scanner::Writer& Scanner::writer() {
  if (!writer_) writer_ = std::make_unique<Writer>(location_, options_, progress_);
  return *writer_;
}

UserPolicy Scanner::policy_at(const Target& target) const {
  return policy_of(take_snapshot(location_, target));
}

UserPolicy Scanner::policy_of(const Snapshot& snapshot) const {
  return options_.config.empty() ? read_user_policy(*snapshot.source, location_.subfolder)
                                 : read_user_policy(options_.config);
}

void Scanner::expect(const std::vector<std::string>& revisions) {
  if (!location_.repository) return;
  // An unknown name fails here, before any time is spent on the others.
  for (const std::string& revision : revisions) location_.repository->resolve(revision);
  if (revisions.size() > 1) writer().pipeline.expect_more();
}

store::RevisionId Scanner::scan(const Target& target, const UserPolicy& policy) {
  return scan_snapshot(take_snapshot(location_, target), policy, /*is_shown=*/false);
}

store::RevisionId Scanner::scan_snapshot(Snapshot snapshot, const UserPolicy& policy,
                                         bool is_shown) {
  if (!options_.conform_only) require_cpp(snapshot, location_);
  snapshot.revision.scan_key = scan_key(snapshot, location_, options_, policy);
  const auto stored = writer().index.find_revision(snapshot.revision.scan_key);
  // Files that were missing then may have come since.
  if (stored && rules::describe_missing(store::open_reader(location_.index_path, *stored)).empty())
    return *stored;
  return writer().pipeline.run(snapshot, policy, is_shown);
}

store::RevisionId Scanner::scan_and_show(const Target& target) {
  Snapshot snapshot = take_snapshot(location_, target);
  UserPolicy policy = policy_of(snapshot);
  const bool is_checked_out = snapshot.revision.kind == "commit" &&
                              snapshot.revision.label == "HEAD" &&
                              !location_.repository->work_tree().empty();
  std::future<void> warning;
  if (is_checked_out) {
    warning = std::async(std::launch::async, [&] { warn_of_unseen_changes(location_, progress_); });
    // Someone who tries out a first assay.toml has not committed it yet.
    const auto on_disk = std::filesystem::path(location_.root) / location_.subfolder / "assay.toml";
    if (policy.digest.empty() && is_regular_file(symlink_status(on_disk))) {
      progress_.warn(fmt::format("using {}, which is not committed", on_disk.native()));
      policy = read_user_policy(on_disk, location_.subfolder);
    }
  }
  const store::NewRevision named = snapshot.revision;
  const store::RevisionId revision = scan_snapshot(std::move(snapshot), policy, /*is_shown=*/true);
  writer().index.show(revision, named);
  if (warning.valid()) warning.get();
  return revision;
}

}  // namespace assay::scan
