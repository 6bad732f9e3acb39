#include "model/uses.h"

#include <algorithm>

#include "support/text.h"

namespace assay {

std::span<const Use> Uses::of(int owner) const {
  const auto first =
      std::partition_point(all.begin(), all.end(), [=](auto& use) { return use.owner < owner; });
  return {first,
          std::partition_point(first, all.end(), [=](auto& use) { return use.owner == owner; })};
}

bool names_test(std::string_view name) {
  if (!contains(name, "st") && !contains(name, "ST")) return false;
  return std::ranges::any_of(name_words(name), [](std::string_view word) {
    while (!word.empty() && is_digit(word.back())) word.remove_suffix(1);
    return is_one_of(word, {"test", "tests", "tst", "unittest", "testcase", "selftest"});
  });
}

}  // namespace assay
