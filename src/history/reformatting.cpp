#include "history/reformatting.h"

#include <algorithm>

#include "support/text.h"

namespace assay::history {
namespace {

/// How far from its proportional place an old line is looked for.
constexpr int64_t kSearchLines = 10;

/// The sorted pairs of neighbouring characters, without case or white space.
std::vector<uint16_t> pairs_of(std::string_view line) {
  std::vector<uint16_t> pairs;
  unsigned char previous = 0;
  for (const char c : to_lower(line)) {
    if (is_space(c)) continue;
    pairs.push_back(static_cast<uint16_t>(previous << 8 | static_cast<unsigned char>(c)));
    previous = static_cast<unsigned char>(c);
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

int64_t count_shared(const std::vector<uint16_t>& a, const std::vector<uint16_t>& b) {
  std::vector<uint16_t> shared;
  std::ranges::set_intersection(a, b, std::back_inserter(shared));
  return a.empty() && b.empty() ? 1 : std::ssize(shared);
}

}  // namespace

std::vector<git::ObjectId> read_ignored_commits(std::string_view text) {
  std::vector<git::ObjectId> commits;
  for (const std::string_view line : split_lines(without_bom(text))) {
    const auto id = git::ObjectId::from_hex(trim(line.substr(0, line.find('#'))));
    if (id.exists()) commits.push_back(id);
  }
  std::sort(commits.begin(), commits.end());
  return commits;
}

std::vector<std::optional<uint32_t>> guess_old_lines(const std::vector<std::string_view>& before,
                                                     const std::vector<std::string_view>& after,
                                                     const git::Hunk& hunk) {
  std::vector<std::vector<uint16_t>> old_pairs;
  for (uint32_t line = hunk.old_begin; line < hunk.old_end; ++line) {
    old_pairs.push_back(pairs_of(before.at(line)));
  }
  const int64_t old_size = std::ssize(old_pairs);
  std::vector<std::optional<uint32_t>> guesses(hunk.new_end - hunk.new_begin);
  for (int64_t i = 0; i < std::ssize(guesses); ++i) {
    const std::vector<uint16_t> pairs = pairs_of(after.at(hunk.new_begin + i));
    const int64_t place = (2 * i + 1) * old_size / (2 * std::ssize(guesses));
    std::pair<int64_t, int64_t> best = {0, 0};
    for (int64_t line = std::max<int64_t>(0, place - kSearchLines);
         line < std::min(old_size, place + kSearchLines + 1); ++line) {
      const std::pair fit = {count_shared(pairs, old_pairs[line]), -std::abs(line - place)};
      if (fit <= best) continue;
      best = fit;
      guesses[i] = static_cast<uint32_t>(hunk.old_begin + line);
    }
  }
  return guesses;
}

}  // namespace assay::history
