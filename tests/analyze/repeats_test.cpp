#include "analyze/clones/repeats.h"

#include <algorithm>
#include <map>
#include <random>

#include <gtest/gtest.h>

namespace assay::analyze {
namespace {

constexpr RepeatLimits kLimits{.min_length = 4, .min_weight = 4};

std::vector<uint32_t> content(const std::vector<Element>& elements, size_t start, size_t length) {
  std::vector<uint32_t> hashes;
  for (size_t i = start; i < start + length; ++i) hashes.push_back(elements.at(i).hash);
  return hashes;
}

/// Texts that are stretches of one text with no repeat, each with a few elements changed.
std::vector<Element> random_texts(std::mt19937& random) {
  std::vector<Element> elements;
  for (int text = 0; text < 8; ++text) {
    const auto first = static_cast<uint32_t>(random() % 30);
    const auto end = first + static_cast<uint32_t>(random() % 30);
    for (uint32_t i = first; i < end; ++i) {
      elements.push_back({random() % 12 == 0 ? static_cast<uint32_t>(random()) : i + 1, 1});
    }
    elements.push_back({.ends_text = true});
  }
  return elements;
}

/// The simple model: compares every window with every other.
std::vector<bool> in_repeated_window(const std::vector<Element>& elements) {
  std::map<std::vector<uint32_t>, std::vector<size_t>> windows;
  for (size_t i = 0; i + kLimits.min_length <= elements.size(); ++i) {
    windows[content(elements, i, kLimits.min_length)].push_back(i);
  }
  std::vector<bool> covered(elements.size());
  for (const auto& [hashes, starts] : windows) {
    if (starts.size() < 2 || std::ranges::count(hashes, 0U) > 0) continue;
    for (const size_t start : starts) {
      for (size_t i = 0; i < hashes.size(); ++i) covered[start + i] = true;
    }
  }
  return covered;
}

TEST(Repeats, CoverWhatComparingAllWindowsCovers) {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    const std::vector<Element> elements = random_texts(random);
    std::vector<bool> covered(elements.size());
    for (const Repeat& repeat : find_repeats(elements, kLimits)) {
      for (const uint32_t start : repeat.starts) {
        ASSERT_EQ(content(elements, start, repeat.length),
                  content(elements, repeat.starts.front(), repeat.length));
        for (uint32_t i = 0; i < repeat.length; ++i) covered[start + i] = true;
      }
    }
    ASSERT_EQ(covered, in_repeated_window(elements)) << "round " << round;
  }
}

TEST(Repeats, AThousandCopiesAreOneRepeat) {
  std::vector<Element> elements;
  for (int copy = 0; copy < 1000; ++copy) {
    for (uint32_t i = 1; i <= 200; ++i) elements.push_back({i, 1});
    elements.push_back({.ends_text = true});
  }
  const std::vector<Repeat> repeats = find_repeats(elements, kLimits);
  ASSERT_EQ(repeats.size(), 1U);
  EXPECT_EQ(repeats[0].length, 200U);
  EXPECT_EQ(repeats[0].starts.size(), 1000U);
}

}  // namespace
}  // namespace assay::analyze
