#include "support/name_map.h"

#include <map>
#include <random>

#include <gtest/gtest.h>

namespace assay {
namespace {

TEST(NameMap, AgreesWithAnOrderedMapAndKeepsItsValuesInPlace) {
  std::mt19937 random(1);
  NameMap<int> names;
  std::map<std::string, const int*> model;
  for (int step = 0; step < 20'000; ++step) {
    std::string name(random() % 9, '\0');
    for (char& c : name) c = static_cast<char>(random() % 4);
    const auto known = model.find(name);
    ASSERT_EQ(names.find(name), known == model.end() ? nullptr : known->second);
    const auto [value, is_new] = names.insert(name);
    ASSERT_EQ(is_new, model.emplace(name, &value).second);
    ASSERT_EQ(&value, model[name]);
  }
}

}  // namespace
}  // namespace assay
