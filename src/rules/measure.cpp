#include "rules/measure.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "model/dimension.h"
#include "rules/script_runner.h"
#include "rules/unread.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::rules {
namespace {

Measure parse_measure(const Resource& file) {
  SqlFile source = parse_sql_file(file.content, std::string(file.name));
  source.allow_only({"id", "dimension", "title", "unit", "reason", "remedy", "weight", "better",
                     "prior", "step", "least", "lacking", "needs", "rules"});
  const auto number = [&](std::string_view key) { return std::stod("0" + source.optional(key)); };
  Measure measure{.id = source.required("id"),
                  .dimension = source.one_of("dimension", {kDimensions.begin(), kDimensions.end()}),
                  .title = source.required("title"),
                  .unit = source.required("unit"),
                  .reason = source.required("reason"),
                  .remedy = source.required("remedy"),
                  .weight = number("weight"),
                  .prior = number("prior"),
                  .least_population = number("least"),
                  .lacking = source.optional("lacking"),
                  .needs_whole_tree = !source.one_of("needs", {"", "whole-tree"}).empty()};
  if (measure.lacking.empty()) measure.lacking = "there are no " + measure.unit;
  const std::string rules = source.optional("rules");
  for (const std::string_view rule : split(rules, ',')) measure.rules.emplace_back(trim(rule));
  measure.source = std::move(source);
  return measure;
}

void read_parts(store::Statement& row, std::vector<Part>& parts) {
  const int file = required_column(row, "file_id");
  const int amount = required_column(row, "amount");
  const int population = required_column(row, "population");
  const auto line = row.find_column("line");
  const auto symbol = row.find_column("symbol");
  const auto rule = row.find_column("rule");
  const auto subject = row.find_column("subject_id");
  while (row.step()) {
    Part& part = parts.emplace_back(Part{.file = static_cast<FileId>(row.integer(file)),
                                         .amount = row.real(amount),
                                         .population = row.real(population),
                                         .line = line ? static_cast<int>(row.integer(*line)) : 0,
                                         .symbol = symbol ? row.text(*symbol) : "",
                                         .rule = rule ? row.text(*rule) : ""});
    if (subject && !row.is_null(*subject))
      part.subject = static_cast<FileId>(row.integer(*subject));
  }
  // Sums must not depend on the order that the query planner chose.
  std::ranges::sort(parts, {}, [](const Part& part) {
    return std::tie(part.file, part.line, part.symbol, part.rule, part.amount, part.population);
  });
}

}  // namespace

const std::vector<Measure>& shipped_measures() {
  static const std::vector<Measure> all = [] {
    std::vector<Measure> measures;
    for (const Resource& file : resources_under("queries/measures"))
      measures.push_back(parse_measure(file));
    std::ranges::sort(measures, {}, [](const Measure& measure) {
      return std::tuple(std::ranges::find(kDimensions, measure.dimension), -measure.weight,
                        std::string_view(measure.id));
    });
    return measures;
  }();
  return all;
}

std::vector<Reading> read_measures(const Subject& subject, const Workers& workers,
                                   Progress& progress) {
  const Stage stage(progress, "reading measures");
  const std::vector<Measure>& measures = shipped_measures();
  std::vector<Reading> readings(measures.size());
  ScriptRunner& runner = subject.runner;
  const std::string unjudged = why_unjudged(runner.connection(0));
  workers.for_each(measures.size(), [&](size_t index, unsigned worker) {
    const Measure& measure = measures[index];
    Reading& reading = readings[index];
    if (measure.needs_whole_tree && !subject.tree.subfolder.empty())
      reading.missing = "only a subfolder was scanned";
    if (!unjudged.empty()) reading.missing = unjudged;
    if (!reading.missing.empty()) return;
    const Stage measure_stage(progress, "measure " + measure.id);
    const std::string excess =
        runner.run(worker, {measure.source, {}, "a measure has one query"},
                   {[&](store::Statement& row) { read_parts(row, reading.parts); }});
    double population = 0;
    for (const Part& part : reading.parts) population += part.population;
    if (!excess.empty()) {
      reading = {.missing = excess};
      progress.warn(fmt::format("the measure {} is unavailable: {}", measure.id, excess));
    } else if (reading.parts.empty() || population < measure.least_population ||
               population + measure.prior <= 0) {
      reading.missing = measure.lacking;
    }
  });
  return readings;
}

}  // namespace assay::rules
