#include "history/tree_blame.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "git/renames.h"
#include "history/reformatting.h"
#include "support/text.h"

namespace assay::history {
namespace {

constexpr size_t kVersionsPerWrite = 256;

struct BlameJob {
  FileId file = 0;
  git::ObjectId blob;
  std::optional<CommittedFile> committed;  ///< What the file is, or is an edit of.
  std::optional<Origin> origin;            ///< Only if it is as committed.
  int64_t version = 0;
  bool is_stored = false;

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
  explicit JobPlanner(const HistoryInput& input)
      : repository_(input.repository),
        log_(input.log),
        tip_(input.tip),
        tree_(input.context.tree),
        read_(input.read) {}

  std::vector<BlameJob> plan() const {
    const auto source = repository_.open_commit(log_.commits[tip_].id.hex());
    std::vector<git::ObjectId> committed(tree_.files.size());
    std::vector<git::LoneFile> deleted;
    for (const git::Entry& entry : source->entries()) {
      if (entry.kind != git::Entry::Kind::kFile) continue;
      const auto blob = git::ObjectId::from_hex(entry.id);
      if (const auto file = tree_.find(entry.path)) committed[*file] = blob;
      if (!tree_.has_file(entry.path)) deleted.push_back({entry.path, blob});
    }
    std::vector<BlameJob> jobs;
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
    return CommittedFile{tip_, log_.paths.find(file.path).value_or(kNoPath), file.blob};
  }

  std::vector<git::Provenance> find_moves(const std::vector<git::LoneFile>& deleted,
                                          const std::vector<git::LoneFile>& added) const {
    const git::ObjectReader reader(repository_);
    return git::find_renames(deleted, added, git::BlobAccess::by_reading([&](const auto& file) {
                               return tree_.has_file(file.path) ? read_(file.path)
                                                                : reader.blob(file.blob);
                             }));
  }

  const git::Repository& repository_;
  const Log& log_;
  CommitNumber tip_;
  const Tree& tree_;
  const FileReader& read_;
};

Runs trace_lines(const BlameJob& job, const BlameSources& sources, const git::ObjectReader& reader,
                 const HistoryInput& input) {
  const File& file = input.context.tree.files[job.file];
  const bool is_traceable = job.is_committed() ? job.origin.has_value() : job.committed.has_value();
  std::optional<std::string> text = is_traceable ? input.read(file.path) : std::nullopt;
  if (!text || !job.committed) return {{.last_line = static_cast<uint32_t>(file.facts.lines)}};
  return blame_file(sources, reader, *job.committed, job.blob, std::move(*text));
}

void tally_lines(const Runs& runs, TreeBlame& blame) {
  uint32_t previous = 0;
  for (const Run& run : runs) {
    if (run.commit == kNoCommit) blame.unknown_lines += run.last_line - previous;
    previous = run.last_line;
  }
  blame.lines += previous;
}

}  // namespace

TreeBlame blame_tree(const HistoryInput& input) {
  const resolve::Context& context = input.context;
  const Stage stage(context.progress, "blame");
  const Tree& tree = context.tree;
  const Origins origins(input.log);
  BlameSources sources{
      .log = input.log,
      .origins = origins,
      .ignored_commits = read_ignored_commits(input.read(".git-blame-ignore-revs").value_or("")),
      .diffs = input.diffs};
  const std::unique_ptr<BlameCache> versions =
      input.open_cache(variant_of(sources.ignored_commits));
  sources.stored = [&](const Origin& origin) {
    const std::optional<int64_t> version = versions->find(origin);
    return version ? std::optional(versions->read(*version)) : std::nullopt;
  };

  std::vector<BlameJob> jobs = JobPlanner(input).plan();
  context.workers.for_each(jobs.size(), [&](size_t index) {
    BlameJob& job = jobs[index];
    if (!job.committed || !job.is_committed()) return;
    if (const auto found = origins.find(input.tip, job.committed->path, job.blob))
      job.origin = found->origin;
  });
  TreeBlame blame{.files = std::vector<FileBlame>(tree.files.size())};
  // Numbered beforehand, so that no number depends on which thread is first.
  for (BlameJob& job : jobs) {
    const std::optional<int64_t> known = job.origin ? versions->find(*job.origin) : std::nullopt;
    job.is_stored = known.has_value();
    blame.files[job.file].version = job.version = known ? *known : versions->next_version();
  }

  std::vector<git::ObjectReader> readers;
  for (unsigned i = 0; i < context.workers.count(); ++i) readers.emplace_back(input.repository);
  std::vector<std::vector<BlameCache::Version>> traced(readers.size());
  std::atomic<size_t> done = 0;
  context.workers.for_each(jobs.size(), [&](size_t index, unsigned worker) {
    const BlameJob& job = jobs[index];
    FileBlame& file = blame.files[job.file];
    file.runs = job.is_stored ? versions->read(job.version)
                              : trace_lines(job, sources, readers[worker], input);
    if (!job.is_stored) traced[worker].push_back({job.version, job.origin, file.runs});
    if (traced[worker].size() == kVersionsPerWrite)
      versions->add(std::exchange(traced[worker], {}));
    stage.advance(++done, jobs.size());
  });
  for (auto& rest : traced) versions->add(std::move(rest));
  for (const BlameJob& job : jobs) {
    if (job.is_committed()) tally_lines(blame.files[job.file].runs, blame);
  }
  return blame;
}

}  // namespace assay::history
