#include "report/escape.h"

#include <gtest/gtest.h>

namespace assay::report {
namespace {

TEST(Markdown, AMentionNotifiesNobodyAndAUrlKeepsItsCharacters) {
  EXPECT_EQ(for_markdown("thanks @ann_b, *all*"), "thanks `@ann_b`, \\*all\\*");
  EXPECT_EQ(for_markdown("see https://example.org/a_b?c=1&d=~e."),
            "see `https://example.org/a_b?c=1&d=~e`.");
}

}  // namespace
}  // namespace assay::report
