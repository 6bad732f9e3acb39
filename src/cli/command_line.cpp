#include "cli/command_line.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "assay/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/language_choice.h"
#include "support/build_info.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::cli {
namespace {

/// A file named like a page or a document that gets plain text is rarely what was meant.
void warn_of_likely_format(const std::string& output, const std::vector<std::string>& formats) {
  const std::string ending = to_lower(extension(output));
  for (const std::string& format : formats) {
    if (format == formats.front() || ending != (format == "markdown" ? ".md" : "." + format))
      continue;
    print_message(
        fmt::format("warning: {0} gets plain text; for {1}, add --format {1}", output, format));
  }
}

void protect_index(const Arguments& arguments) {
  namespace fs = std::filesystem;
  if (arguments.database.empty() || arguments.output.empty()) return;
  std::error_code unreadable;
  const fs::path index = fs::weakly_canonical(fs::absolute(arguments.database), unreadable);
  if (!unreadable && index == fs::weakly_canonical(fs::absolute(arguments.output), unreadable))
    throw Error(fmt::format("--output would overwrite the index {}", arguments.database));
}

/// An unset variable of a CI job must not switch a gate off, or turn it on something else.
void refuse_empty_values(const CLI::App& command) {
  const auto is_blank = [](const std::string& value) { return trim(value).empty(); };
  for (const CLI::Option* option : command.get_options()) {
    const bool is_flag = option->get_items_expected_max() == 0;
    if (is_flag || is_one_of(option->get_name(), {"SQL", "--db", "--output"})) continue;
    if (std::ranges::any_of(option->results(), is_blank))
      throw Error(fmt::format("{} has an empty value; is a variable unset?", option->get_name()));
  }
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", std::string("assay ") + kVersion);
    app_.require_subcommand(0, 1);
    app_.footer(
        "Examples:\n"
        "  assay scan ~/src/framework                 the scorecard\n"
        "  assay report --format html -o review.html  the full review\n"
        "  assay query \"SELECT * FROM dependencies\"   SQL over the index\n"
        "  assay diff main...HEAD --fail-on new       gate a pull request\n\n"
        "Exit status: 0 done, 1 a requested gate failed, 2 anything else.");
    add_scan();
    add_report();
    add_query();
    add_explain();
    add_diff();
    add_impact();
    add_trend();
    add_compare();
    add_conform();
    add_revisions();
    add_manual();
  }

  int run(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw Error(describe(error));
    }
    const Command* command = chosen_command();
    if (command == nullptr) {
      std::cerr << app_.help();
      return kFailed;
    }
    refuse_empty_values(*command->parser);
    const CLI::Option* repo = command->parser->get_option_no_throw("--repo");
    arguments_.has_repo = repo != nullptr && repo->count() != 0;
    protect_index(arguments_);
    if (arguments_.format.empty()) {
      arguments_.format = command->formats.front();
      warn_of_likely_format(arguments_.output, command->formats);
    }
    if (command->parser->get_option_no_throw("--lang") != nullptr)
      choose_language(arguments_, command->parser->get_name());
    return command->run(arguments_);
  }

 private:
  struct Command {
    CLI::App* parser;
    int (*run)(const Arguments&);
    std::vector<std::string> formats;  ///< The default first.
  };

  const Command* chosen_command() const {
    const auto chosen =
        std::ranges::find_if(commands_, [](auto& each) { return each.parser->parsed(); });
    return chosen == commands_.end() ? nullptr : &*chosen;
  }

  std::string describe(const CLI::ParseError& error) const {
    const Command* command = chosen_command();
    if (command == nullptr) {
      std::vector<std::string> names;
      for (const Command& each : commands_) names.push_back(each.parser->get_name());
      return fmt::format("{}; start with one of the commands {}; see `assay --help`", error.what(),
                         join(names, ", "));
    }
    const std::vector<std::string> unexpected = command->parser->remaining();
    const bool lacks_repo = !unexpected.empty() && !unexpected.front().starts_with('-') &&
                            command->parser->get_option_no_throw("--repo") != nullptr;
    return fmt::format("{}{}; see `assay {} --help`", error.what(),
                       lacks_repo ? "; a repository is named with --repo" : "",
                       command->parser->get_name());
  }

  CLI::App* add(const std::string& name, const std::string& description,
                int (*run)(const Arguments&), const std::vector<std::string>& formats,
                const std::string& examples) {
    CLI::App* command = app_.add_subcommand(name, description);
    command->footer("Examples:\n" + examples);
    command
        ->add_option("--db", arguments_.database,
                     "The index; by default a file for this repository in the user's data folder")
        ->type_name("FILE");
    command
        ->add_option("-f,--format", arguments_.format,
                     "The form of the result; by default " + formats.front())
        ->type_name("FORMAT")
        ->transform(CLI::IsMember(formats, CLI::ignore_case));
    command->add_option("-o,--output", arguments_.output, "Write the result to this file")
        ->type_name("FILE");
    if (!is_one_of(name, {"query", "revisions"})) {
      command
          ->add_option("--lang", arguments_.language,
                       "The language of the prose; by default ASSAY_LANG, or else en")
          ->type_name("LANG")
          ->transform(CLI::IsMember({"en", "zh"}, CLI::ignore_case));
    }
    commands_.push_back({command, run, formats});
    return command;
  }

  void add_repo(CLI::App* command) {
    command->add_option("--repo", arguments_.path, "The repository; by default the current folder")
        ->type_name("PATH");
  }

  CLI::Option* add_rev(CLI::App* command, const std::string& description) {
    return command->add_option("--rev", arguments_.revision, description)->type_name("REV");
  }

  void add_reading(CLI::App* command) {
    add_repo(command);
    add_rev(command, "A revision in the index; by default that of the last scan");
  }

  void add_scanning(CLI::App* command) {
    constexpr unsigned kMostJobs = 1024;
    command->add_option("--config", arguments_.config, "Settings in place of the tree's assay.toml")
        ->type_name("FILE");
    command->add_option("-j,--jobs", arguments_.jobs, "Threads; by default one for each core")
        ->type_name("N")
        ->check(CLI::Range(1U, kMostJobs).description(""));
    command->add_flag("--timings", arguments_.timings, "Print each stage's time to standard error");
  }

  void add_scoring(CLI::App* command) {
    add_scanning(command);
    command->add_flag("--no-history", arguments_.no_history,
                      "Skip commits, blame and the rules that need them");
    command
        ->add_option("--advisories", arguments_.advisories,
                     "Match the dependencies with the OSV or NVD records in a file, zip or folder")
        ->type_name("PATH");
    command->add_flag("--all-rules", arguments_.all_rules,
                      "Also run the hidden rules, which are less precise");
  }

  void add_ends(CLI::App* command) {
    command
        ->add_option("REVISIONS", arguments_.revisions,
                     "BASE HEAD, or BASE...HEAD to start from their merge base")
        ->expected(0, 2);
    command->add_flag("--worktree", arguments_.worktree,
                      "Compare BASE, by default HEAD, with the files on disk");
  }

  void add_scan() {
    CLI::App* command =
        add("scan", "Index a revision and print its scorecard", run_scan, report_formats_,
            "  assay scan\n"
            "  assay scan ~/src/framework --rev v2.0 --no-history\n"
            "  assay scan --worktree --fail-under 6.5");
    command->add_option("PATH", arguments_.path,
                        "A work tree, a subfolder of one, a bare repository or a plain folder");
    CLI::Option* revision = add_rev(command, "The commit to read; by default HEAD");
    command
        ->add_flag("--worktree", arguments_.worktree,
                   "Read the files on disk, uncommitted changes included")
        ->excludes(revision);
    add_scoring(command);
    command
        ->add_option("--compile-commands", arguments_.compile_commands,
                     "Parse the files listed there with libclang's AST")
        ->type_name("FILE");
    command
        ->add_option("--fail-under", arguments_.fail_under,
                     "Exit with 1 if the total, from 0 to 10, is lower")
        ->type_name("N");
  }

  void add_report() {
    add_reading(add("report", "Print the scorecard or full review of a scanned revision",
                    run_report, report_formats_,
                    "  assay report --format html -o review.html\n"
                    "  assay report --rev v2.0 --format markdown"));
  }

  void add_query() {
    CLI::App* command =
        add("query", "Run read-only SQL or a named query over the index", run_query,
            {"table", "csv", "json", "markdown", "text"},
            "  assay query \"SELECT backend, path, line FROM registrations WHERE name = 'relu'\"\n"
            "  assay query --list\n"
            "  assay query --name why-depends src/core src/io");
    command->add_option("SQL", arguments_.query_words,
                        "One statement; or, with --name, the parameters' values");
    command->add_option("--name", arguments_.query_name, "A named query")->type_name("NAME");
    command->add_option("-p,--param", arguments_.query_parameters, "A value for :NAME")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command->add_flag("--list", arguments_.list, "List the named queries");
    add_reading(command);
  }

  void add_explain() {
    CLI::App* command = add("explain", "Show a rule's reason and remedy, or a score's arithmetic",
                            run_explain, {"text", "markdown"},
                            "  assay explain layer-violation\n"
                            "  assay explain architecture");
    command
        ->add_option("RULE_OR_DIMENSION", arguments_.topic,
                     "The id of a rule, a measure or a dimension")
        ->required();
    add_reading(command);
  }

  void add_diff() {
    CLI::App* command = add("diff", "Show what changed between two revisions, and gate on it",
                            run_diff, {"text", "markdown", "json", "html", "sarif"},
                            "  assay diff v2.0 HEAD\n"
                            "  assay diff origin/main...HEAD --fail-on new:warning --max-drop 0.1\n"
                            "  assay diff HEAD --worktree");
    add_ends(command);
    command
        ->add_option("--fail-on", arguments_.fail_on,
                     "Exit with 1 on a new or a worse finding (add :SEVERITY for a least one), or "
                     "on a break of the public API. May be repeated")
        ->type_name("{new,worse,api-break}")
        ->allow_extra_args(false);
    command
        ->add_option("--max-drop", arguments_.max_drop,
                     "Exit with 1 if the total falls by more points")
        ->type_name("N");
    add_repo(command);
    add_scoring(command);
  }

  void add_impact() {
    CLI::App* command = add("impact", "Show what a change touches, and the tests to run",
                            run_impact, {"text", "markdown", "json", "files", "ctest", "pytest"},
                            "  assay impact origin/main...HEAD\n"
                            "  ctest -R \"$(assay impact --worktree --format ctest)\"\n"
                            "  assay impact v2.0 HEAD --format pytest | xargs -r -d '\\n' pytest");
    add_ends(command);
    command->add_flag("--all-tests", arguments_.all_tests,
                      "List every test that reaches the change, not only the nearest");
    add_repo(command);
    add_scoring(command);
  }

  void add_trend() {
    CLI::App* command = add("trend", "Show scores and key measures across releases", run_trend,
                            {"table", "csv", "json", "markdown", "html", "text"},
                            "  assay trend --tags 'v2.*'\n"
                            "  assay trend v1.0 v2.0 HEAD --format csv");
    command->add_option("REV", arguments_.revisions, "Commits, tags or branches");
    command->add_option("--tags", arguments_.tags, "The tags that match")->type_name("GLOB");
    add_repo(command);
    add_scoring(command);
  }

  void add_compare() {
    CLI::App* command = add("compare", "Set repositories side by side, by measure", run_compare,
                            {"text", "markdown", "json", "html"},
                            "  assay compare ~/src/one ~/src/other\n"
                            "  assay compare ~/src/* --no-history --format html -o field.html");
    command->add_option("PATH", arguments_.paths, "Two or more, each as `scan` takes it")
        ->required();
    add_scoring(command);
  }

  void add_conform() {
    CLI::App* command =
        add("conform", "Check operators against their designs", run_conform,
            {"text", "markdown", "json", "html", "sarif"},
            "  assay conform ~/src/operators\n"
            "  assay conform my_op --design problem.md --template starter --fail-on red");
    command->add_option("PATH", arguments_.path, "One operator's folder, or a repository of them");
    add_rev(command, "The commit to read; by default HEAD, or for one operator the files on disk");
    command
        ->add_option("--design", arguments_.design,
                     "The design, in place of the operator's own documents")
        ->type_name("FILE");
    command
        ->add_option("--template", arguments_.template_folder,
                     "A contest's template, whose read-only files must be unchanged")
        ->type_name("FOLDER");
    command
        ->add_option("--fail-on", arguments_.fail_on, "Exit with 1 on this verdict or a worse one")
        ->type_name("VERDICT")
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"red", "sub-healthy"}));
    add_scanning(command);
  }

  void add_revisions() {
    CLI::App* command = add("revisions", "List the revisions in the index, or drop some",
                            run_revisions, {"table", "csv", "json", "markdown"},
                            "  assay revisions\n"
                            "  assay revisions --drop v1.0 v1.1");
    command
        ->add_option("--drop", arguments_.revisions,
                     "Delete these, and the facts that only they use")
        ->type_name("REV");
    add_repo(command);
  }

  void add_manual() {
    CLI::App* command = add(
        "manual", "Print the reference of the rules, measures, views, settings or named queries",
        run_manual, {"markdown"}, "  assay manual views\n  assay manual views history");
    command->add_option("PAGE", arguments_.topic, "Which one")
        ->required()
        ->check(CLI::IsMember({"rules", "measures", "views", "settings", "queries"}));
    command->add_option("TOPIC", arguments_.subtopic, "One part of the views; contents lists them");
  }

  const std::vector<std::string> report_formats_ = {"text",  "markdown", "json",     "html",
                                                    "sarif", "dot",      "cyclonedx"};
  CLI::App app_{"A static engineering audit of a C++ repository, with no configure or build.",
                "assay"};
  Arguments arguments_;
  std::vector<Command> commands_;
};

}  // namespace

int run_command_line(int count, char** words) { return CommandLine().run(count, words); }

}  // namespace assay::cli
