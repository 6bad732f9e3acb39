#include "report/review/measures.h"

#include <fmt/format.h>

#include "report/escape.h"
#include "report/language.h"

namespace assay::report {

std::string Interval::text() const {
  return low && high ? fmt::format("{:.1f}–{:.1f}", *low, *high) : "";
}

std::string Burden::place() const {
  return line > 0 ? fmt::format("{}:{} {}", path, line, symbol) : path;
}

std::string Burden::share() const {
  return with_commas(amount) + (population > 0 ? tr(" of ") + with_commas(population) : "");
}

void MeasureReview::translate() {
  for (std::string* text : {&title, &reason, &remedy}) *text = translated(id, *text);
  unit = translated_unit(id, unit);
  missing = translated(missing);
}

std::string MeasureReview::description() const {
  if (!score) return tr("not measured: ") + missing;
  return tr("{} of {} {}{}", with_commas(amount), with_commas(population), unit,
            value ? tr(" ({})", as_percent(*value)) : "");
}

std::string MeasureReview::scale() const {
  std::string text =
      tr("{} scores 10, {} scores 9, {} scores 7, {} scores 5 and {} scores 0, with straight lines "
         "between.",
         as_percent(marks[0]), as_percent(marks[1]), as_percent(marks[2]), as_percent(marks[3]),
         as_percent(marks[4]));
  if (prior > 0) {
    text +=
        tr(" So that a few cannot swing it, {} more {} count at the share that "
           "scores 7.",
           with_commas(prior), unit);
  }
  return text;
}

std::vector<MeasureReview> read_measures(const store::Database& database, int files_per_measure) {
  std::vector<MeasureReview> measures;
  for (auto row = database.query(
           "SELECT measure, dimension, title, unit, reason, remedy, missing, amount, population,"
           " value, score, low, high, weight, points_lost, prior, value_for_10, value_for_9,"
           " value_for_7, value_for_5, value_for_0 FROM measures ORDER BY measure_id");
       row.step();) {
    measures.push_back(
        {.id = row.text(0),
         .dimension = row.text(1),
         .title = row.text(2),
         .unit = row.text(3),
         .reason = row.text(4),
         .remedy = row.text(5),
         .missing = row.text(6),
         .amount = row.real(7),
         .population = row.real(8),
         .value = row.optional_real(9),
         .score = row.optional_real(10),
         .interval = {row.optional_real(11), row.optional_real(12)},
         .weight = row.real(13),
         .points_lost = row.real(14),
         .prior = row.real(15),
         .marks = {row.real(16), row.real(17), row.real(18), row.real(19), row.real(20)}});
    measures.back().translate();
  }
  if (files_per_measure == 0) return measures;
  for (auto row = database.query(
           "SELECT measure, path, line, symbol, amount, population, points FROM (SELECT *,"
           " row_number() OVER (PARTITION BY measure ORDER BY points DESC, path) AS place"
           " FROM file_burdens WHERE points > 0) WHERE place <= ? ORDER BY place",
           files_per_measure);
       row.step();) {
    for (MeasureReview& measure : measures) {
      if (measure.id != row.text(0)) continue;
      measure.burdens.push_back({row.text(1), static_cast<int>(row.integer(2)), row.text(3),
                                 row.real(4), row.real(5), row.real(6)});
    }
  }
  return measures;
}

std::vector<Risk> read_risks(const store::Database& database) {
  std::vector<Risk> risks;
  for (auto row =
           database.query("SELECT harm, rule, title, path, line, symbol, message FROM risks");
       row.step();) {
    if (risks.empty() || risks.back().rule != row.text(1)) {
      risks.push_back({row.real(0), row.text(1), translated(row.text(1), row.text(2)), row.text(3),
                       static_cast<int>(row.integer(4)), row.text(5),
                       translated(row.text(1), row.text(6))});
    }
    ++risks.back().findings;
  }
  return risks;
}

}  // namespace assay::report
