#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "analyze/dependencies/addresses.h"
#include "analyze/dependencies/spdx.h"
#include "analyze/dependencies/versions.h"
#include "harness/workspace.h"

namespace assay::analyze {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kNvdRecords = R"({"vulnerabilities": [
  {"cve": {"id": "CVE-2016-9841", "descriptions": [{"value": "Pointer arithmetic."}],
    "metrics": {"cvssMetricV31": [{"cvssData": {"baseSeverity": "CRITICAL"}}]},
    "configurations": [{"nodes": [{"cpeMatch": [{"vulnerable": true,
      "criteria": "cpe:2.3:a:zlib:zlib:*:*:*:*:*:*:*:*",
      "versionStartIncluding": "1.2.0", "versionEndExcluding": "1.2.9"}]}]}]}},
  {"cve": {"id": "CVE-0-2", "configurations": "broken"}}]})";

class AdvisoriesTest : public ::testing::Test {
 protected:
  void pin_zlib(std::string_view tag) {
    workspace_.write("main.cc", "int main() {}\n");
    workspace_.write("CMakeLists.txt", fmt::format(R"(set(ZLIB_TAG {})
FetchContent_Declare(z GIT_REPOSITORY https://github.com/madler/zlib.git GIT_TAG ${{ZLIB_TAG}})
FetchContent_Declare(log GIT_REPOSITORY https://github.com/acme/log.git GIT_TAG v1.0)
find_package(OpenSSL)
)",
                                                   tag));
    workspace_.commit(fmt::format("Pin zlib to {}", tag));
  }

  std::string statuses() const {
    return workspace_.query("SELECT name, advisory_status FROM dependencies ORDER BY name");
  }

  testing::Workspace workspace_;
};

TEST_F(AdvisoriesTest, MatchByCpeAndLeaveTheScoreAlone) {
  pin_zlib("v1.2.8");
  workspace_.write("../nvd.json", kNvdRecords);
  ASSERT_EQ(workspace_.assay("scan").status, 0);
  const std::string score = workspace_.query("SELECT dimension, score FROM scores");
  const auto scan = workspace_.assay("scan --advisories ../nvd.json");
  EXPECT_THAT(scan.out + scan.err, HasSubstr("nvd.json, record 2 was skipped"));
  EXPECT_EQ(workspace_.query("SELECT dimension, score FROM scores"), score);
  EXPECT_EQ(workspace_.query("SELECT advisory, fixed, severity, path, line FROM vulnerabilities"),
            "CVE-2016-9841|1.2.9|critical|CMakeLists.txt|1\n");
  EXPECT_EQ(statuses(), "log|could not be matched\nopenssl|could not be matched\nzlib|affected\n");
  for (const std::string format : {"text", "markdown", "json", "sarif", "cyclonedx"})
    EXPECT_THAT(workspace_.assay("report --format " + format).out, HasSubstr("CVE-2016-9841"))
        << format;
}

TEST_F(AdvisoriesTest, FailADiffOnlyForANewMatch) {
  workspace_.write("../nvd.json", kNvdRecords);
  for (const char* tag : {"v1.2.11", "v1.2.8", "v1.2.7"}) pin_zlib(tag);
  const std::string gate = " --fail-on new:error --advisories ../nvd.json";
  EXPECT_EQ(workspace_.assay("diff HEAD~2 HEAD~1" + gate).status, 1);
  EXPECT_EQ(workspace_.assay("diff HEAD~1 HEAD" + gate).status, 0);
}

TEST_F(AdvisoriesTest, MatchOsvRecordsInAZipByTagAndCommit) {
  workspace_.write("../osv/a.yaml", R"(id: OSV-1
affected:
- ranges:
  - {type: GIT, repo: "https://github.com/madler/zlib.git", events: [introduced: aaaaaaa1, fixed: ccccccc3]}
  versions: [v1.2.8]
)");
  workspace_.write("../osv/broken.json", "{\"id\": ");
  ASSERT_EQ(workspace_.shell("cd .. && cmake -E tar cf osv.zip --format=zip osv").status, 0);
  for (const auto& [pin, status] :
       {std::pair("v1.2.8", "affected"), std::pair("v1.3", "no match"),
        std::pair("aaaaaaa1", "affected"), std::pair("bbbbbbb2", "could not be matched"),
        std::pair("ccccccc3", "no match")}) {
    pin_zlib(pin);
    ASSERT_EQ(workspace_.assay("scan --no-history --advisories ../osv.zip").status, 0);
    EXPECT_EQ(statuses(),
              fmt::format("log|no match\nopenssl|could not be matched\nzlib|{}\n", status));
  }
  EXPECT_EQ(workspace_.query("SELECT name FROM skipped_advisories"),
            "../osv.zip/osv/broken.json\n");
}

TEST_F(AdvisoriesTest, RefuseAPathWithNoRecord) {
  pin_zlib("v1.2.8");
  workspace_.write("../empty.json", "");
  EXPECT_THAT(workspace_.assay("scan --advisories ../none").err, HasSubstr("does not exist"));
  EXPECT_THAT(workspace_.assay("scan --advisories ../empty.json").err,
              HasSubstr("holds no record"));
}

TEST(Versions, AreOrderedHoweverTagsSpellThem) {
  const std::vector<std::string> rising = {"0.9",    "v1.1.1-rc2",     "1.1.1-rc10",  "bzip2-1.1.1",
                                           "1.1.1a", "OpenSSL_1_1_1k", "curl-7_80_0", "2021-02-02"};
  ASSERT_TRUE(parse_version(rising.front()));
  for (size_t at = 1; at < rising.size(); ++at)
    EXPECT_TRUE(parse_version(rising[at - 1]) < parse_version(rising[at])) << rising[at];
  EXPECT_TRUE(parse_version("release-1.8.0") == parse_version("v1.8"));
  for (const char* other : {"main", "sqlite3", "a1b2c3d", "1.2.x"})
    EXPECT_FALSE(parse_version(other)) << other;
}

TEST(Spdx, FollowsTheGrammar) {
  EXPECT_EQ(parse_spdx("(MIT or (GPL-2.0+ AND Zlib))")->text, "MIT OR GPL-2.0-or-later AND Zlib");
  EXPECT_EQ(parse_spdx("MIT OR GPL-2.0 AND Zlib")->copyleft, Copyleft::kNone);
  EXPECT_EQ(parse_spdx("(MIT OR Zlib) AND GPL-2.0")->copyleft, Copyleft::kProgram);
  for (const char* broken : {"", "MIT AND", "(MIT", "Apache 2.0", "MIT WITH", "MIT/X11"})
    EXPECT_FALSE(parse_spdx(broken)) << broken;
}

TEST(Submodules, ResolveRelativeUrlsAsGitDoes) {
  EXPECT_EQ(submodule_url("../log.git", "https://host.example/acme/app.git/"),
            "https://host.example/acme/log.git");
  EXPECT_EQ(submodule_url("../../b/log", "git@host.example:acme/app"), "git@host.example:b/log");
  EXPECT_EQ(submodule_url("../log.git", ""), "../log.git");
}

}  // namespace
}  // namespace assay::analyze
