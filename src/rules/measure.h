#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/engine.h"
#include "rules/sql_header.h"

namespace assay::rules {

/// A share of the core code. docs/extending.md describes the file that it is read from.
struct Measure {
  std::string id;
  std::string dimension;
  std::string title;
  std::string unit;
  std::string reason;
  std::string remedy;
  double weight = 0;
  double prior = 0;
  double least_population = 0;
  std::string lacking;  ///< What to say of a tree that has too little to measure.
  bool needs_whole_tree = false;
  std::vector<std::string> rules;  ///< Its evidence; "*" for the rest of the dimension's rules.
  SqlFile source;
};

/// What one place adds to a measure.
struct Part {
  FileId file = 0;
  double amount = 0;
  double population = 0;
  int line = 0;
  std::string symbol;
  std::string rule;               ///< The one whose findings stand for it, if any.
  std::optional<FileId> subject;  ///< The core file that it speaks of, if it lies elsewhere.
};

struct Reading {
  std::vector<Part> parts;
  std::string missing;  ///< Why it was not measured, if it was not.
};

/// In the order of the dimensions, and then the weightiest first.
const std::vector<Measure>& shipped_measures();

/// One reading for each shipped measure. The subject's findings must be stored.
std::vector<Reading> read_measures(const Subject& subject, const Workers& workers,
                                   Progress& progress);

}  // namespace assay::rules
