#include "compare/explanation.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "assay/error.h"
#include "score/moves.h"

namespace assay::compare {
namespace {

/// Sums in another order differ in their last bits.
constexpr double kLastBits = 1e-9;

/// A file's rows of `measure_files`, with the place of the largest.
struct FileShare {
  std::string path;
  int line = 0;
  std::string symbol;
  score::Sum sum;
};

using FileShares = std::map<std::string, FileShare>;

/// By the path that `movement`, if there is one, gives each file.
FileShares read_file_shares(const store::Database& database, const std::string& measure,
                            const Movement* movement) {
  FileShares files;
  for (auto row = database.query("SELECT path, line, symbol, amount, population FROM measure_files"
                                 " WHERE measure = ? ORDER BY amount DESC, path, line",
                                 measure);
       row.step();) {
    const std::string path = row.text(0);
    const FileShare first{path, static_cast<int>(row.integer(1)), row.text(2)};
    const std::string& key = movement == nullptr ? path : movement->path_in_head(path);
    files.try_emplace(key, first).first->second.sum += {row.real(3), row.real(4)};
  }
  return files;
}

score::FileSums sums_of(const FileShares& files) {
  score::FileSums sums;
  for (const auto& [path, file] : files) sums.emplace_hint(sums.end(), path, file.sum);
  return sums;
}

void add_files(FileShares before, FileShares after, MeasurePart& part) {
  for (const score::FileMove& move :
       score::attribute_to_files(part.after.scale, sums_of(before), sums_of(after))) {
    const double points = move.points * part.after.share;
    if (std::abs(points) < kLastBits) continue;
    const FileShare& was = before[move.path];
    const FileShare& is = after[move.path];
    const FileShare& place = is.path.empty() ? was : is;
    part.files.push_back(
        {place.path, place.line, place.symbol, is.path.empty(), was.sum, is.sum, points});
  }
}

}  // namespace

void MeasurePart::keep_files(size_t most) {
  for (; files.size() > most; files.pop_back()) {
    ++other_files;
    other_points += files.back().points;
  }
}

Explanation explain_by_measures(const Summary& before, const Summary& after) {
  if (before.policy != after.policy) {
    throw Error(fmt::format("the scores of {} and {} do not compare: their policies are {} and {}",
                            before.label, after.label, before.policy, after.policy));
  }
  Explanation parts;
  for (const score::MeasureMove& move : score::attribute_to_measures(before.sheet, after.sheet)) {
    if (std::abs(move.points) < kLastBits && std::abs(move.total_points) < kLastBits) continue;
    const MeasureSummary* was = before.find_share(move.measure);
    const MeasureSummary* is = after.find_share(move.measure);
    const MeasureSummary absent = (is == nullptr ? was : is)->unmeasured();
    MeasurePart part{was == nullptr ? absent : *was, is == nullptr ? absent : *is, move.points,
                     move.total_points, move.points};
    if (part.before.score && part.after.score)
      part.reweighting -= part.after.share * (*part.after.score - *part.before.score);
    if (std::abs(part.reweighting) < kLastBits) part.reweighting = 0;
    parts.push_back(std::move(part));
  }
  std::ranges::stable_sort(parts, {},
                           [](const MeasurePart& part) { return -std::abs(part.total_points); });
  return parts;
}

void explain_by_files(const store::Database& before, const store::Database& after,
                      const Movement& movement, Explanation& explanation) {
  for (MeasurePart& part : explanation) {
    if (!part.before.score || !part.after.score) continue;
    add_files(read_file_shares(before, part.after.id, &movement),
              read_file_shares(after, part.after.id, nullptr), part);
  }
}

}  // namespace assay::compare
