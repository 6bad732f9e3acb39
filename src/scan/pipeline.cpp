#include "scan/pipeline.h"

#include <algorithm>

#include <fmt/core.h>

#include "link/layout/layout.h"
#include "link/link_tree.h"
#include "model/cpp_structure.h"
#include "precise/precise_tier.h"
#include "rules/engine.h"
#include "scan/doc_history_stage.h"
#include "score/judgement.h"
#include "support/text.h"

namespace assay::scan {
namespace {

constexpr Table kFile{"file",
                      "path, blob, language, role, module, lines, code_lines, status, reason, "
                      "tier, is_header, banner_line"};
constexpr Table kSetting{"setting", "key, value"};
constexpr Table kNotice{"notice", "message"};

Value nonzero(int64_t number) { return number != 0 ? Value(number) : Value(); }

void add_file(const File& file, store::BlobId blob, bool is_precise, Rows& rows) {
  const SyntaxFacts& facts = file.facts;
  const char* tier = is_precise ? "precise" : "tokens";
  rows.add(kFile, file.path, nonzero(blob), name_of(file.language), name_of(file.role), file.module,
           facts.is_text ? Value(facts.lines) : Value(),
           facts.cpp ? Value(facts.cpp->code_lines) : Value(), name_of(facts.status), facts.reason,
           facts.cpp ? tier : "", is_header(file.path), nonzero(facts.generated_banner_line));
}

void note_unread_code(const Tree& tree, Rows& rows) {
  const auto is_unread = [](const File& file) {
    return is_c_family(file.language) && !file.facts.cpp && file.facts.reason != kSymlinkReason;
  };
  const auto first = std::ranges::find_if(tree.files, is_unread);
  if (first == tree.files.end()) return;
  rows.add(kNotice,
           fmt::format(
               "C or C++ files skipped: {}, such as {} ({}). The `files` view gives each reason.",
               std::ranges::count_if(tree.files, is_unread), first->path, first->facts.reason));
}

}  // namespace

struct Pipeline::Run {
  const Snapshot& snapshot;
  Tree tree;
  config::Config config;
  link::Context context;
  std::vector<store::BlobId> blobs;
  store::RevisionId id = 0;
  Rows rows;  ///< Those of the pipeline itself.
  std::vector<rules::Rule> rules;
  std::string missing_history;
};

Pipeline::Pipeline(store::Index& index, const Location& location, const Options& options,
                   Progress& progress)
    : index_(index),
      location_(location),
      options_(options),
      progress_(progress),
      workers_(options.jobs),
      loader_(index, workers_, progress) {
  if (location.repository && options.history)
    history_.emplace(*location.repository, index.database(), workers_, progress);
}

void Pipeline::expect(const std::vector<std::string>& commits) {
  if (history_) history_->expect(commits);
}

store::RevisionId Pipeline::run(const Snapshot& snapshot, const UserPolicy& user) {
  Run run{.snapshot = snapshot,
          .tree = list_tree(*snapshot.source, location_.subfolder),
          .context = {run.tree, run.config, workers_, progress_},
          .rules = rules::load_rules(user.rules)};
  {
    // Committed by itself, so that a scan which is stopped later need not parse again.
    store::Transaction transaction(index_.database());
    run.blobs = loader_.load(*snapshot.source, run.tree);
    transaction.commit();
  }
  run.config = config::configure(run.tree, user.settings);
  rules::apply_settings(run.rules, run.config, options_.all_rules);
  if (options_.conform_only) run.rules.clear();
  {
    store::Transaction transaction(index_.database());
    run.id = index_.begin_revision(snapshot.revision);
    read_files(run);
    link_files(run);
    record_history(run);
    const Stage stage(progress_, "storing facts");
    index_.add_revision_rows(run.id, run.rows);
    index_.update_statistics();
    transaction.commit();
  }
  judge(run);
  return run.id;
}

void Pipeline::read_files(Run& run) {
  const Stage stage(progress_, "laying out modules");
  link::assign_layout(run.tree, run.config);
  std::vector<bool> is_precise(run.tree.files.size());
  if (!options_.compile_commands.empty()) {
    for (auto& refined : precise::refine(run.tree, location_.root, options_.compile_commands,
                                         workers_, progress_, run.rows)) {
      File& file = run.tree.files[refined.file];
      file.facts.cpp = std::move(refined.structure);
      run.blobs[refined.file] = loader_.store_variant(file);
      is_precise[refined.file] = true;
    }
  }
  for (FileId id = 0; id < run.tree.files.size(); ++id)
    add_file(run.tree.files[id], run.blobs[id], is_precise[id], run.rows);
  for (const config::Setting& setting : run.config.root.items)
    run.rows.add(kSetting, setting.key, setting.to_json());
  note_unread_code(run.tree, run.rows);
  index_.database().run("UPDATE revision SET profiles = ? WHERE id = ?",
                        json_array(run.config.profiles), run.id);
}

void Pipeline::link_files(Run& run) {
  if (!options_.conform_only) {
    link::link_tree(run.context, [&](const Rows& rows) { index_.add_revision_rows(run.id, rows); });
  }
  const Stage stage(progress_, "reading operators");
  read_operators(run.context, options_.conform, run.rows);
}

void Pipeline::record_history(Run& run) {
  const char* extent = "none";
  if (!location_.repository) {
    run.missing_history = "a plain folder has no history";
  } else if (!history_) {
    run.missing_history = "the history was skipped";
  } else if (run.snapshot.head.empty()) {
    run.missing_history = "the repository has no commits";
    run.rows.add(kNotice, "The repository has no commits, so the files on disk were scanned.");
  } else {
    const HistoryCoverage coverage = history_->record(run.snapshot.head, run.context, run.rows);
    extent = coverage.gap.empty() ? "full" : "partial";
    if (!coverage.gap.empty()) run.rows.add(kNotice, coverage.gap);
    if (!coverage.is_usable) run.missing_history = "the history is incomplete";
  }
  index_.database().run("UPDATE revision SET history = ? WHERE id = ?", extent, run.id);
}

void Pipeline::judge(Run& run) {
  Rows derived;
  {
    const Stage stage(progress_, "checking operators");
    check_operators(location_.index_path, run.id, workers_, derived);
  }
  if (run.missing_history.empty()) {
    const Stage stage(progress_, "tracing stale names");
    trace_stale_names(*location_.repository, run.snapshot.head, run.context,
                      store::open_reader(location_.index_path, run.id), derived);
  }
  if (!derived.batches().empty()) {
    store::Transaction transaction(index_.database());
    index_.add_revision_rows(run.id, derived);
    transaction.commit();
  }
  const rules::Subject subject{location_.index_path, run.id, run.tree, run.config,
                               run.missing_history};
  const score::Policy policy(run.config);
  const auto outcomes = rules::run_rules(run.rules, subject, workers_, progress_);

  const Stage stage(progress_, "storing scores");
  const score::Judgement judgement = score::judge(outcomes, run.tree, policy);
  store::Transaction transaction(index_.database());
  index_.add_revision_rows(run.id, judgement.rows);
  index_.database().run("UPDATE revision SET score = ? WHERE id = ?", judgement.total, run.id);
  index_.complete_revision(run.id);
  transaction.commit();
}

}  // namespace assay::scan
