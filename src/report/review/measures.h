#pragma once

// The measures, intervals and risks of a review, and the words that every format gives them.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "report/escape.h"
#include "store/database.h"

namespace assay::report {

struct Interval {
  std::optional<double> low;
  std::optional<double> high;

  /// As in "6.2–7.0"; empty if there is none.
  std::string text() const;
};

/// A row of `file_burdens`.
struct Burden {
  std::string path;
  int line = 0;  ///< Zero if the file counts as a whole.
  std::string symbol;
  double amount = 0;
  double population = 0;
  double points = 0;

  /// As in "src/a.cc:12 Run".
  std::string place() const;
  /// As in "120 of 480".
  std::string share() const;
};

/// A row of `measures`, with the files that cost it most.
struct MeasureReview {
  std::string id;
  std::string dimension;
  std::string title;
  std::string unit;
  std::string reason;
  std::string remedy;
  std::string missing;
  double amount = 0;
  double population = 0;
  std::optional<double> value;
  std::optional<double> score;
  Interval interval;
  double weight = 0;
  double points_lost = 0;
  double prior = 0;
  std::array<double, 5> marks{};  ///< The values that score 10, 9, 7, 5 and 0.
  std::vector<Burden> burdens;

  /// Puts its English texts into the language of the reports.
  void translate();

  /// As in "1,200 of 48,000 lines of core code (2.5%)", or why it was not measured.
  std::string description() const;
  /// A sentence on how its value becomes a score.
  std::string scale() const;
};

/// The first of a rule's rows of `risks`.
struct Risk {
  double harm = 0;
  std::string rule;
  std::string title;
  std::string path;
  int line = 0;
  std::string symbol;
  std::string message;
  int findings = 0;  ///< How many the rule has there.
};

std::vector<MeasureReview> read_measures(const store::Database& database, int files_per_measure);
/// The most harmful first.
std::vector<Risk> read_risks(const store::Database& database);

}  // namespace assay::report
