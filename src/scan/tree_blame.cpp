#include "scan/tree_blame.h"

#include <algorithm>
#include <atomic>

#include "git/renames.h"
#include "history/reformatting.h"
#include "store/blame_store.h"
#include "support/text.h"

namespace assay::scan {
namespace {

using history::CommittedFile;

struct Job {
  FileId file = 0;
  git::ObjectId blob;
  std::optional<CommittedFile> committed;  ///< What the file is, or is an edit of.
  std::optional<history::Origin> origin;   ///< Only if it is as committed.

  bool is_committed() const { return committed && committed->blob == blob; }
};

bool is_blamed(const File& file) {
  const bool has_role = file.is_hand_written() && file.role != Role::kOther;
  return has_role && file.facts.is_text && file.facts.lines > 0;
}

std::string variant_of(const std::vector<git::ObjectId>& ignored_commits) {
  std::string ids;
  for (const git::ObjectId& id : ignored_commits) ids += id.hex();
  return ids.empty() ? ids : hex_digest(ids);
}

/// Pairs each file with what the commit has of it. Only a work tree's differ.
class JobPlanner {
 public:
  JobPlanner(const git::Repository& repository, const history::Log& log, history::CommitNumber tip,
             const Tree& tree)
      : repository_(repository), log_(log), tip_(tip), tree_(tree) {}

  std::vector<Job> plan() const {
    const auto source = repository_.open_commit(log_.commits[tip_].id.hex());
    std::vector<git::ObjectId> committed(tree_.files.size());
    std::vector<git::LoneFile> deleted;
    for (const git::Entry& entry : source->entries()) {
      if (entry.kind != git::Entry::Kind::kFile) continue;
      const auto blob = git::ObjectId::from_hex(entry.id);
      if (const auto file = tree_.find(entry.path)) committed[*file] = blob;
      if (!tree_.has_file(entry.path)) deleted.push_back({entry.path, blob});
    }
    std::vector<Job> jobs;
    std::vector<git::LoneFile> added;
    std::vector<size_t> job_of_added;
    for (FileId id = 0; id < tree_.files.size(); ++id) {
      const File& file = tree_.files[id];
      if (!is_blamed(file)) continue;
      jobs.push_back({id, git::ObjectId::from_hex(file.blob), in_log({file.path, committed[id]})});
      if (committed[id].exists()) continue;
      added.push_back({file.path, jobs.back().blob});
      job_of_added.push_back(jobs.size() - 1);
    }
    const std::vector<git::Provenance> found = find_moves(deleted, added);
    for (size_t i = 0; i < added.size(); ++i) {
      if (const auto& closest = found[i].closest) {
        jobs[job_of_added[i]].committed = in_log(deleted[closest->deleted]);
      }
    }
    return jobs;
  }

 private:
  std::optional<CommittedFile> in_log(const git::LoneFile& file) const {
    if (!file.blob.exists()) return std::nullopt;
    return CommittedFile{tip_, log_.paths.find(file.path).value_or(history::kNoPath), file.blob};
  }

  std::vector<git::Provenance> find_moves(const std::vector<git::LoneFile>& deleted,
                                          const std::vector<git::LoneFile>& added) const {
    const git::ObjectReader reader(repository_);
    return git::find_renames(deleted, added, git::BlobAccess::by_reading([&](const auto& file) {
                               return tree_.has_file(file.path) ? tree_.read(file.path)
                                                                : reader.blob(file.blob);
                             }));
  }

  const git::Repository& repository_;
  const history::Log& log_;
  history::CommitNumber tip_;
  const Tree& tree_;
};

history::Runs trace(const Job& job, const history::BlameSources& sources,
                    const git::ObjectReader& reader, const Tree& tree) {
  const File& file = tree.files[job.file];
  const bool is_traceable = job.is_committed() ? job.origin.has_value() : job.committed.has_value();
  std::optional<std::string> text = is_traceable ? tree.read(file.path) : std::nullopt;
  if (!text || !job.committed) return {{.last_line = static_cast<uint32_t>(file.facts.lines)}};
  return history::blame_file(sources, reader, *job.committed, job.blob, std::move(*text));
}

void tally_lines(const history::Runs& runs, TreeBlame& blame) {
  uint32_t previous = 0;
  for (const history::Run& run : runs) {
    if (run.commit == history::kNoCommit) blame.unknown_lines += run.last_line - previous;
    previous = run.last_line;
  }
  blame.lines += previous;
}

}  // namespace

TreeBlame blame_tree(const git::Repository& repository, const store::Database& database,
                     store::LogStore& commits, history::CommitNumber tip,
                     const resolve::Context& context, history::DiffCache* diffs) {
  const Stage stage(context.progress, "blame");
  const Tree& tree = context.tree;
  const history::Origins origins(commits.log());
  history::BlameSources sources{.log = commits.log(),
                                .origins = origins,
                                .ignored_commits = history::read_ignored_commits(
                                    tree.read(".git-blame-ignore-revs").value_or("")),
                                .diffs = diffs};
  store::BlameStore versions(database, commits, variant_of(sources.ignored_commits));
  sources.stored = [&](const history::Origin& origin) {
    const std::optional<int64_t> version = versions.find(origin);
    return version ? std::optional(versions.read(*version)) : std::nullopt;
  };

  std::vector<Job> jobs = JobPlanner(repository, commits.log(), tip, tree).plan();
  std::vector<git::ObjectReader> readers;
  for (unsigned i = 0; i < context.workers.count(); ++i) readers.emplace_back(repository);
  TreeBlame blame{.files = std::vector<history::FileBlame>(tree.files.size())};
  std::atomic<size_t> done = 0;
  context.workers.for_each(jobs.size(), [&](size_t index, unsigned worker) {
    Job& job = jobs[index];
    if (job.committed && job.is_committed()) {
      const auto found = origins.find(tip, job.committed->path, job.blob);
      if (found) job.origin = found->origin;
    }
    std::optional<history::Runs> runs = job.origin ? sources.stored(*job.origin) : std::nullopt;
    blame.files[job.file].runs =
        runs ? std::move(*runs) : trace(job, sources, readers[worker], tree);
    stage.advance(++done, jobs.size());
  });
  for (const Job& job : jobs) {
    history::FileBlame& file = blame.files[job.file];
    file.version = versions.add(job.origin, file.runs);
    if (job.is_committed()) tally_lines(file.runs, blame);
  }
  return blame;
}

}  // namespace assay::scan
