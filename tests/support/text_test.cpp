// The fast forms of searching and counting must agree with the plain ones at every size.

#include "support/text.h"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace assay {
namespace {

std::string random_text(size_t size, std::string_view alphabet, uint32_t seed) {
  std::mt19937 random(seed);
  std::string text(size, ' ');
  for (char& c : text) c = alphabet[random() % alphabet.size()];
  return text;
}

TEST(Text, SearchingAndCountingAgreeWithTheStandardLibrary) {
  for (uint32_t size = 0; size < 700; ++size) {
    const std::string text = random_text(size, "ab\n", size);
    const std::string part = random_text(size % 9, "ab\n", size + 1);
    EXPECT_EQ(find_text(text, part), text.find(part)) << size;
    const std::string end = text.substr(size - size % 41);
    EXPECT_EQ(find_text(text, end), text.find(end)) << size;
    EXPECT_EQ(find_text(text + "xyz", "xyz"), size);
    EXPECT_EQ(contains(text, part), text.find(part) != std::string::npos) << size;
    EXPECT_EQ(count_newlines(text), std::ranges::count(text, '\n')) << size;
  }
  EXPECT_EQ(count_newlines(std::string(1000, '\n')), 1000);
}

TEST(Text, OneOtherByteIsFoundWhereverItStands) {
  const std::string plain = random_text(1100, "abc", 1);
  EXPECT_TRUE(is_ascii(plain));
  EXPECT_EQ(common_prefix(plain, plain + "a"), plain.size());
  EXPECT_EQ(common_suffix("a" + plain, plain), plain.size());
  for (size_t at = 0; at < plain.size(); ++at) {
    std::string other = plain;
    other[at] = '\xE9';
    EXPECT_FALSE(is_ascii(other)) << at;
    EXPECT_EQ(common_prefix(plain, other), at);
    EXPECT_EQ(common_suffix(plain, other), plain.size() - at - 1);
  }
}

TEST(Text, JsonOfEveryAsciiCharacterReadsBack) {
  std::vector<std::string> texts = {"", "算子"};
  for (int c = 0; c < 128; ++c) texts.push_back(std::string("a") + static_cast<char>(c));
  EXPECT_EQ(json_array(texts), nlohmann::json(texts).dump());
  EXPECT_EQ(json_array({}), "[]");
}

}  // namespace
}  // namespace assay
