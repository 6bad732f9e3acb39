#include <algorithm>
#include <map>

#include "model/cpp_structure.h"
#include "score/groups.h"

namespace assay::score {
namespace {

struct OwnScore {
  size_t module = 0;
  double lines = 0;
  double score = 0;
};

/// The scale bends and ends, and a population is not lines, so the modules' scores would average
/// only nearly to the whole's. One shift for all of them makes that exact.
void level(std::vector<OwnScore>& modules, double whole) {
  constexpr int kHalvings = 50;
  const auto shifted = [](const OwnScore& own, double shift) {
    return std::clamp(own.score + shift, 0.0, kBestScore);
  };
  double low = -kBestScore;
  double high = kBestScore;
  for (int step = 0; step < kHalvings; ++step) {
    const double shift = (low + high) / 2;
    double excess = 0;
    for (const OwnScore& own : modules) excess += own.lines * (shifted(own, shift) - whole);
    (excess > 0 ? high : low) = shift;
  }
  for (OwnScore& own : modules) own.score = shifted(own, (low + high) / 2);
}

std::vector<OwnScore> own_scores(const Account& account, const Tree& tree,
                                 const std::vector<ModuleScores>& modules,
                                 const std::vector<size_t>& module_of_file) {
  std::vector<Sum> sums(modules.size());
  for (const rules::Part& part : account.parts) {
    const File* home = home_of(part, tree);
    if (home != nullptr) sums[module_of_file[home - tree.files.data()]] += sum_of(part);
  }
  const double common = common_value(account, tree);
  std::vector<OwnScore> scores;
  for (size_t i = 0; i < modules.size(); ++i) {
    if (sums[i].population <= 0) continue;
    sums[i].amount += common * sums[i].population;
    scores.push_back(
        {i, static_cast<double>(modules[i].lines), account.measure.scale.score_of(sums[i])});
  }
  return scores;
}

}  // namespace

int core_lines(const File& file) {
  return file.is_core() && file.facts.cpp ? file.facts.cpp->code_lines : 0;
}

const File* home_of(const rules::Part& part, const Tree& tree) {
  const File& file = tree.files[part.subject.value_or(part.file)];
  return core_lines(file) > 0 ? &file : nullptr;
}

double common_value(const Account& account, const Tree& tree) {
  Sum sum;
  for (const rules::Part& part : account.parts) {
    sum.population += part.population;
    if (part.population == 0 && home_of(part, tree) == nullptr) sum.amount += part.amount;
  }
  return sum.population > 0 ? sum.amount / sum.population : 0;
}

std::vector<ModuleScores> score_modules(const Sheet& sheet, const std::vector<Account>& accounts,
                                        const Tree& tree) {
  std::map<std::string, int> lines;
  for (const File& file : tree.files) {
    if (core_lines(file) > 0) lines[file.module] += core_lines(file);
  }
  std::vector<ModuleScores> modules;
  modules.reserve(lines.size());
  for (const auto& [module, size] : lines) modules.push_back({module, size});
  std::vector<size_t> module_of_file;
  module_of_file.reserve(tree.files.size());
  for (const File& file : tree.files) {
    module_of_file.push_back(
        std::ranges::lower_bound(modules, file.module, {}, &ModuleScores::module) -
        modules.begin());
  }

  const Scores whole = compute_scores(sheet);
  using Row = std::vector<std::optional<double>>;
  std::vector<Row> own(modules.size(), Row(accounts.size()));
  for (size_t m = 0; m < accounts.size(); ++m) {
    if (!whole.measures[m].score) continue;
    std::vector<OwnScore> scores = own_scores(accounts[m], tree, modules, module_of_file);
    level(scores, *whole.measures[m].score);
    for (const OwnScore& score : scores) own[score.module][m] = score.score;
  }
  for (size_t i = 0; i < modules.size(); ++i) {
    const Scores alone = combine_scores(sheet, own[i]);
    for (size_t m = 0; m < accounts.size(); ++m) {
      if (!own[i][m]) own[i][m] = whole.measures[m].score;
    }
    modules[i].scores = combine_scores(sheet, own[i]);
    for (size_t d = 0; d < sheet.dimensions.size(); ++d) {
      DimensionScore& dimension = modules[i].scores.dimensions[d];
      dimension.coverage = alone.dimensions[d].coverage;
      if (dimension.coverage == 0) dimension.score.reset();
    }
  }
  return modules;
}

}  // namespace assay::score
