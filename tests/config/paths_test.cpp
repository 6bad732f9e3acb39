#include "config/paths.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "config/config.h"

namespace assay::config {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

TEST(PathSettings, AreRespeltAsTheTreeSpellsThem) {
  const Setting settings = parse_config(R"(layers = ['./a', '/b', '.\c\*', 'd\[1\]', '.e', '../f']
[[forbid]]
from = 'a\b'
to = ['./c']
reason = './as written'
)",
                                        "assay.toml");
  EXPECT_THAT(settings["layers"].strings(),
              ElementsAre("a", "b", "c/*", R"(d\[1\])", ".e", "../f"));
  EXPECT_EQ(settings["forbid"].to_json(), R"([{"from":"a/b","to":["c"],"reason":"./as written"}])");
}

TEST(PathSettings, ThoseThatMatchNoFileAreNamed) {
  const Tree tree{.files = {{.path = "core/a.cc"}}, .outside_paths = {"app/b.cc"}};
  const Setting settings =
      parse_config("layers = ['core', 'app', 'cor']\n[roles]\ntest = '*.cc'\n", "assay.toml");
  EXPECT_THAT(unmatched_paths(settings, tree),
              ElementsAre(StartsWith("assay.toml:1: 'cor' matches no file"),
                          StartsWith("assay.toml:3: '*.cc' matches no file")));
}

}  // namespace
}  // namespace assay::config
