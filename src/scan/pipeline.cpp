#include "scan/pipeline.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analyze/advisories/advisory_files.h"
#include "analyze/conform/operators.h"
#include "config/paths.h"
#include "history/stale_names.h"
#include "model/cpp_structure.h"
#include "resolve/layout/layout.h"
#include "resolve/precise/precise_tier.h"
#include "rules/checks.h"
#include "rules/engine.h"
#include "rules/suppressions.h"
#include "rules/unread.h"
#include "scan/history_stage.h"
#include "scan/queried_tables.h"
#include "scan/score_stage.h"
#include "scan/tree_passes.h"
#include "score/judgement.h"
#include "support/text.h"
#include "tables/core.h"

namespace assay::scan {
namespace {

constexpr std::string_view kBuildPass = "build";

Value nonzero(int64_t number) { return number != 0 ? Value(number) : Value(); }

void add_file(const File& file, store::BlobId blob, bool is_precise, Rows& rows) {
  const SyntaxFacts& facts = file.facts;
  const char* tier = is_precise ? "precise" : "tokens";
  rows.add(table::File{.path = file.path,
                       .language = name_of(file.language),
                       .role = name_of(file.role),
                       .module = file.module,
                       .lines = facts.is_text ? Value(facts.lines) : Value(),
                       .status = name_of(facts.status),
                       .reason = facts.reason,
                       .tier = facts.cpp ? tier : "",
                       .code_lines = facts.cpp ? Value(facts.cpp->code_lines) : Value(),
                       .is_header = is_header(file.path),
                       .banner_line = nonzero(facts.generated_banner_line),
                       .blob = nonzero(blob),
                       .purpose = name_of(file.purpose),
                       .role_reason = file.role_reason,
                       .purpose_reason = file.purpose_reason,
                       .copy_root = file.copy_root});
}

}  // namespace

struct Pipeline::Run {
  const Snapshot& snapshot;
  bool is_shown;
  Tree tree;
  config::Config config;
  analyze::Context context;
  std::vector<store::BlobId> blobs;
  analyze::conform::Inputs conform_inputs;
  std::vector<analyze::conform::OperatorFolder> operators;
  store::RevisionId id = 0;
  Rows rows;  ///< Those of the pipeline itself.
  std::vector<rules::Rule> rules;
  std::optional<history::RecordedHistory> history;
  std::string missing_history;
  BuildCache build;
  store::WriteQueue writes;  ///< Last, since its jobs read the rest.
};

Pipeline::Pipeline(store::Index& index, const Location& location, const Options& options,
                   Progress& progress)
    : index_(index),
      location_(location),
      options_(options),
      progress_(progress),
      workers_(options.jobs),
      loader_(index, workers_, progress) {}

store::RevisionId Pipeline::run(const Snapshot& snapshot, const UserPolicy& user, bool is_shown) {
  index_.end_revision();
  Run run{.snapshot = snapshot,
          .is_shown = is_shown,
          .tree = list_tree(*snapshot.source, location_.subfolder),
          .context = {{run.tree, run.config, workers_, progress_}},
          .rules = rules::load_rules(user.rules),
          .build = {.bytes = index_.pass_result(kBuildPass)},
          .writes = store::WriteQueue(index_, workers_.count() > 1)};
  run.blobs = loader_.load(*snapshot.source, run.tree, run.writes);
  run.context.advisories = options_.advisories;
  run.context.remote = snapshot.revision.remote;
  run.config = config::configure(run.tree, user.settings);
  run.build.settings =
      fmt::format("{}", std::tuple(user.digest, run.config.profiles, run.context.remote,
                                   analyze::advisories_digest(options_.advisories)));
  for (const std::string& sentence : config::unmatched_paths(user.settings, run.tree))
    run.rows.add(table::Notice{.message = sentence});
  rules::apply_settings(run.rules, run.config, options_.all_rules);
  if (options_.conform_only) run.rules.clear();
  if (options_.only_rule)
    std::erase_if(run.rules,
                  [&](const rules::Rule& rule) { return rule.id != options_.only_rule; });
  const score::Policy policy(run.config);
  read_files(run);
  gather_facts(run);
  judge(run, policy);
  const Stage stage(progress_, "storing scores");
  // Freeing these takes about as long as the last writes.
  run.history.reset();
  run.tree.files.clear();
  run.writes.finish();
  index_.end_revision();
  return run.id;
}

void Pipeline::read_files(Run& run) {
  const Stage stage(progress_, "laying out modules");
  resolve::assign_layout(run.tree, run.config);
  run.conform_inputs = read_inputs(options_.conform);
  run.operators = analyze::conform::find_operators(run.tree, run.config["conform"],
                                                   run.conform_inputs.design.has_value());
  loader_.load_details(*run.snapshot.source, run.tree, run.blobs,
                       details_needed(run.tree, run.operators, run.conform_inputs), run.writes);
  std::vector<bool> is_precise(run.tree.files.size());
  if (!options_.compile_commands.empty()) {
    for (auto& refined :
         resolve::precise::refine(run.tree, reader_of(*run.snapshot.source), location_.root,
                                  options_.compile_commands, workers_, progress_, run.rows)) {
      File& file = run.tree.files[refined.file];
      file.facts.cpp = std::move(refined.structure);
      run.blobs[refined.file] = loader_.store_variant(file, run.writes);
      is_precise[refined.file] = true;
    }
  }
  for (FileId id = 0; id < run.tree.files.size(); ++id)
    add_file(run.tree.files[id], run.blobs[id], is_precise[id], run.rows);
  for (const config::Setting& setting : run.config.root.items)
    run.rows.add(table::Setting{.key = setting.key, .value = setting.to_json()});
  run.writes.add([&] { run.id = index_.begin_revision(run.snapshot.revision, run.is_shown); });
  run.writes.add_rows(std::exchange(run.rows, {}));
}

void Pipeline::gather_facts(Run& run) {
  const auto store = [&](Rows rows) { run.writes.add_rows(std::move(rows)); };
  const auto run_passes = [&] {
    const std::vector<FileId> traced = traces_needed(run.tree, run.operators);
    if (options_.conform_only) {
      run_tracing_passes(run.context, run.build, traced);
    } else {
      run_tree_passes(run.context, run.build, traced, store);
    }
    if (run.build.is_new)
      run.writes.add([&] { index_.cache_pass_result(kBuildPass, run.build.bytes); });
    const Stage stage(progress_, "reading operators");
    Rows rows;
    read_operators(run.context, run.operators, run.conform_inputs, rows);
    store(std::move(rows));
    // The history, which goes on for longer, can use their memory.
    run.context.symbols.reset();
    run.context.registrations.reset();
    run.context.python.reset();
    run.context.includes.reset();
  };
  const auto read_history = [&] {
    if (!options_.history || run.snapshot.head.empty()) return;
    run.history = record_history(*location_.repository, index_.database(), run.writes,
                                 run.snapshot.head, run.context, reader_of(*run.snapshot.source),
                                 diffs_ ? &*diffs_ : nullptr, run.rows);
  };
  workers_.run({run_passes, read_history});
  note_history(run);
  store(std::exchange(run.rows, {}));
  run.writes.add([&] {
    index_.update_statistics();
    // From here on other connections read the facts, while rows are still being shared.
    index_.hold_back_writes(true);
  });
  run.writes.add_commit();
  if (run.missing_history.empty()) {
    const Stage stage(progress_, "tracing stale names");
    history::trace_stale_names(*location_.repository, *run.history, run.context, run.rows);
  }
  const Stage stage(progress_, "storing facts");
  commit_rows(run, std::exchange(run.rows, {}));
  commit_rows(run, read_queried_tables(location_.index_path, run.id, run.tree, run.config));
}

void Pipeline::commit_rows(Run& run, Rows rows) {
  if (!rows.batches().empty()) {
    run.writes.add_rows(std::move(rows));
    run.writes.add_commit();
  }
  run.writes.finish();
}

void Pipeline::note_history(Run& run) {
  const char* extent = "none";
  if (run.history) {
    const history::HistoryCoverage& coverage = run.history->coverage;
    extent = coverage.gap.empty() ? "full" : "partial";
    if (!coverage.gap.empty()) run.rows.add(table::Notice{.message = coverage.gap});
    if (!coverage.is_usable) run.missing_history = "the history is incomplete";
  } else if (!location_.repository) {
    run.missing_history = "a plain folder has no history";
  } else if (!options_.history) {
    run.missing_history = "the history was skipped";
  } else {
    run.missing_history = "the repository has no commits";
    run.rows.add(table::Notice{
        .message = "The repository has no commits, so the files on disk were scanned."});
  }
  run.writes.add([this, &run, extent] {
    index_.database().run("UPDATE revision SET history = ?, profiles = ? WHERE id = ?", extent,
                          json_array(run.config.profiles), run.id);
  });
}

void Pipeline::judge(Run& run, const score::Policy& policy) {
  if (!run.operators.empty()) {
    const Stage stage(progress_, "checking operators");
    commit_rows(run, rules::run_checks(location_.index_path, run.id, workers_));
  }
  rules::ScriptRunner runner(location_.index_path, run.id, workers_.count());
  const rules::Subject subject{runner, run.id, run.tree, run.config, run.missing_history};
  const auto outcomes = rules::run_rules(run.rules, subject, workers_, progress_);
  const auto unread = rules::unread_notices(runner.connection(0));
  {
    const Stage stage(progress_, "storing findings");
    Rows rows = score::tabulate_findings(outcomes, policy);
    for (const auto& notices :
         {unread, rules::suppression_notices(outcomes, run.tree, run.config)}) {
      for (const std::string& message : notices) rows.add(table::Notice{.message = message});
    }
    commit_rows(run, std::move(rows));
  }
  const bool is_whole = !options_.conform_only && !options_.only_rule;
  store_scores(index_, run.writes, {subject, outcomes, policy, is_whole, run.is_shown}, workers_,
               progress_);
}

}  // namespace assay::scan
