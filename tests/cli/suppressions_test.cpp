#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/workspace.h"
#include "support/text.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kLayers = "layers = ['core', 'app']\n";
constexpr const char* kBreach = "#include \"app/window.h\"\n";

class Suppression : public ::testing::Test, public Workspace {
 protected:
  Suppression() {
    write("app/window.h", "class Window {};\n");
    write("core/a.cc", kBreach);
  }

  void scan_with(const std::string& settings) const {
    write("assay.toml", kLayers + settings);
    const CommandResult result = assay("scan");
    ASSERT_EQ(result.status, 0) << result.err;
  }

  static std::string by_fingerprint(std::string_view fingerprint) {
    return "[[suppress]]\nreason = 'Agreed'\nfingerprint = '" + std::string(fingerprint) + "'\n";
  }

  std::string notices() const {
    return query("SELECT message FROM notices WHERE message LIKE '%suppress%'");
  }
};

TEST_F(Suppression, AFingerprintOutlastsATwinInAnotherFile) {
  scan_with("");
  const std::string own = query("SELECT fingerprint FROM findings WHERE rule = 'layer-violation'");
  write("core/b.cc", kBreach);
  write("core/old/a.cc", kBreach);
  scan_with(by_fingerprint(trim(own)));
  EXPECT_EQ(query("SELECT path, fingerprint FROM suppressed_findings"), "core/a.cc|" + own);
  EXPECT_EQ(notices(), "");
}

TEST_F(Suppression, AFingerprintOfFormat1KeepsMatching) {
  const std::string released = "0fa0edbdd06786c5";
  scan_with("");
  EXPECT_THAT(assay("report --format sarif").out, HasSubstr("\"assay/v1\": \"" + released));
  scan_with(by_fingerprint(released));
  EXPECT_EQ(query("SELECT path FROM suppressed_findings"), "core/a.cc\n");
  write("core/b.cc", kBreach);
  scan_with(by_fingerprint(released));
  EXPECT_THAT(query("SELECT path FROM suppressed_findings"), HasSubstr("core/a.cc\n"));
  EXPECT_THAT(notices(), HasSubstr("matches 2 findings"));
}

TEST_F(Suppression, OneThatMatchesNothingIsReportedIfItsRuleRan) {
  write("core/a.cc", std::string("// assay: ignore layer-violation\n") + kBreach +
                         "// assay: ignore layer-violation\n// assay: ignore layer-violaton\n"
                         "// assay: ignore change-coupling\n"
                         "const char* kText = \"// assay: ignore layer-violation\";\n");
  scan_with(by_fingerprint("0123") + "[[suppress]]\nrule = 'change-coupling'\nreason = 'Old'\n");
  EXPECT_EQ(notices(),
            "assay.toml:2: this suppression matches no finding of the rules that ran.\n"
            "core/a.cc:3: this suppression of layer-violation matches no finding.\n"
            "core/a.cc:4: this suppression matches no finding: layer-violaton is no rule.\n");
}

TEST_F(Suppression, OneInAStringIsNoComment) {
  write("core/a.cc", "auto text = R\"(\n// assay: ignore no-rule\n)\";\n");
  write("core/b.cc", "auto text = \"// assay: ignore no-rule\";  // An example\n");
  write("make.py", "TEXT = '''\n# assay: ignore no-rule\n'''\nA = '#'  # assay: ignore real\n");
  write("CMakeLists.txt", "file(WRITE a.cc \"\n// assay: ignore no-rule\n\")\n");
  write("make.sh", "echo '// assay: ignore no-rule'\n");
  scan_with("");
  EXPECT_EQ(notices(), "make.py:4: this suppression matches no finding: real is no rule.\n");
}

}  // namespace
}  // namespace assay::testing
