#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scan/scanner.h"

namespace assay::cli {

/// The command line, parsed. A command reads the fields that it has flags for.
struct Arguments {
  std::string path = ".";  ///< PATH or --repo.
  bool has_repo = false;   ///< Whether --repo was given.
  std::string database;
  std::string format;  ///< One that the command offers; its first by default.
  std::string output;
  std::string language;  ///< Empty unless --lang was given.
  std::string config;
  std::string revision;
  unsigned jobs = 0;
  bool no_history = false;
  bool worktree = false;
  bool timings = false;
  bool all_rules = false;
  std::string compile_commands;
  std::string advisories;
  std::optional<double> fail_under;

  std::vector<std::string> query_words;  ///< The SQL if no query is named, then values.
  std::string query_name;
  std::vector<std::string> query_parameters;
  bool list = false;

  std::string topic;  ///< Of explain and manual.
  std::string subtopic;

  std::vector<std::string> revisions;  ///< Of diff (one or two), trend and revisions --drop.
  std::string tags;
  std::vector<std::string> fail_on;
  std::optional<double> max_drop;
  bool all_tests = false;

  std::vector<std::string> paths;  ///< Of compare.

  std::string design;
  std::string template_folder;
};

scan::Options scan_options(const Arguments& arguments);

}  // namespace assay::cli
