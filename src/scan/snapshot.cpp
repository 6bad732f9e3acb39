#include "scan/snapshot.h"

#include <fmt/format.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::scan {
namespace {

std::string content_digest(const Snapshot& snapshot) {
  std::string listing = snapshot.head;
  for (const git::Entry& entry : snapshot.source->entries())
    listing += entry.path + '\0' + entry.id;
  return hex_digest(listing);
}

}  // namespace

Snapshot take_snapshot(const Location& location, const Target& target) {
  Snapshot snapshot{
      .revision = {.subfolder = location.subfolder, .name = location.name, .root = location.root}};
  store::NewRevision& revision = snapshot.revision;
  if (!location.repository) {
    if (!target.revision.empty()) {
      throw Error(fmt::format("{} is not a git repository, so it has no revision '{}'",
                              location.root, target.revision));
    }
    snapshot.source = git::open_folder(location.root);
    revision.kind = "folder";
    revision.commit = content_digest(snapshot);
    return snapshot;
  }

  const git::Repository& repository = *location.repository;
  revision.remote = repository.remote_url();
  revision.label = target.revision.empty() ? "HEAD" : target.revision;
  if (repository.has_commits() || !target.revision.empty()) {
    const git::CommitSummary commit = repository.resolve(revision.label);
    snapshot.head = commit.id;
    revision.time = commit.time;
  }
  if (!target.worktree && !snapshot.head.empty()) {
    snapshot.source = repository.open_commit(snapshot.head);
    revision.kind = "commit";
    revision.commit = snapshot.head;
    return snapshot;
  }
  if (repository.work_tree().empty()) {
    throw Error(fmt::format("{} is a bare repository with no {}", location.root,
                            target.worktree ? "work tree" : "commits"));
  }
  snapshot.source = repository.open_work_tree();
  revision.kind = revision.label = "worktree";
  revision.commit = content_digest(snapshot);
  return snapshot;
}

}  // namespace assay::scan
