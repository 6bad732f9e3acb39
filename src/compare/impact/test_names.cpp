#include "compare/impact/test_names.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "support/path.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kMostKin = 3;
constexpr double kLeastLikeness = 0.4;
/// A folder's name says less of a file than its own.
constexpr double kShareOfFolderWord = 0.6;

std::vector<std::string> subject_words(std::string_view name) {
  std::vector<std::string> words = name_words(name);
  std::erase_if(words, [](const std::string& word) {
    return is_one_of(word, {"test", "tests", "unittest", "gtest", "ut", "impl", "inl"});
  });
  return words;
}

std::set<std::string> singular_words(std::string_view name) {
  std::set<std::string> words;
  for (std::string& word : subject_words(name)) {
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    words.insert(std::move(word));
  }
  return words;
}

}  // namespace

void TestNames::add(int file, std::string_view path) {
  by_subject_[join(subject_words(stem(path)), "")].push_back(file);
  const std::set<std::string> words = singular_words(stem(path));
  for (const std::string& word : words) by_word_[word].push_back(tests_.size());
  tests_.emplace_back(file, std::vector(words.begin(), words.end()));
}

std::vector<int> TestNames::named_after(std::string_view path) const {
  const auto found = by_subject_.find(join(subject_words(stem(path)), ""));
  return found == by_subject_.end() || found->first.empty() ? std::vector<int>() : found->second;
}

double TestNames::rarity(const std::string& word) const {
  return std::log(static_cast<double>(tests_.size() + 1) /
                  static_cast<double>(by_word_.at(word).size()));
}

std::vector<TestNames::Kin> TestNames::akin_to(std::string_view path) const {
  const std::set<std::string> own = singular_words(stem(path));
  std::set<std::string> all = singular_words(parent_folder(path));
  all.insert(own.begin(), own.end());
  std::set<size_t> candidates;
  for (const std::string& word : all) {
    if (const auto found = by_word_.find(word); found != by_word_.end())
      candidates.insert(found->second.begin(), found->second.end());
  }
  std::vector<Kin> kin;
  for (const size_t at : candidates) {
    double shared = 0;
    double whole = 0;
    for (const std::string& word : tests_[at].second) {
      whole += rarity(word);
      if (all.contains(word))
        shared += rarity(word) * (own.contains(word) ? 1 : kShareOfFolderWord);
    }
    if (shared >= kLeastLikeness * whole) kin.push_back({tests_[at].first, shared / whole});
  }
  std::ranges::stable_sort(kin, std::greater(), &Kin::likeness);
  kin.resize(std::min(kin.size(), kMostKin));
  return kin;
}

}  // namespace assay::compare
