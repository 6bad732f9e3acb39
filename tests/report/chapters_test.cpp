#include <set>

#include <gtest/gtest.h>
#include <re2/re2.h>

#include "report/chapters/quotes.h"
#include "report/chapters/wording.h"
#include "support/resources.h"

namespace assay::report {
namespace {

std::string worded(std::string_view po_text, std::string_view arguments) {
  const store::Database database(":memory:", store::Database::Mode::kWrite);
  const Material input{database, [](std::string_view) { return std::nullopt; }, {}};
  const Catalogue catalogue(po_text);
  const Block block{.form = "text", .cells = Wording(input, catalogue).cells("m", arguments)};
  return as_markdown({.blocks = {block}});
}

TEST(Chapters, EveryMessageThatIsUsedHasAnEntry) {
  const std::string_view po_text = resource("reports/messages/en.po");
  const Catalogue catalogue(po_text);
  std::set<std::string> ids;
  const auto gather = [&](std::string_view text, const RE2& pattern, const std::string& suffix) {
    re2::StringPiece rest(text.data(), text.size());
    for (std::string id; RE2::FindAndConsume(&rest, pattern, &id);) ids.insert(id + suffix);
  };
  for (const Resource& script : resources_under("reports/chapters")) {
    gather(script.content, RE2(R"('([a-z]+\.[a-z-]+)')"), "");
    gather(script.content, RE2(R"('row', '([a-z.-]+)')"), ".head");
  }
  gather(po_text, RE2(R"(:\*?([a-z]+\.[a-z-]+)\})"), "");
  EXPECT_GT(ids.size(), 100U);
  for (const std::string& id : ids) EXPECT_TRUE(catalogue.has(id)) << id;
}

TEST(Chapters, AGroupGoesWithItsUnknownArgument) {
  constexpr std::string_view kPo = "msgid \"m\"\nmsgstr \"\"\n\"{a}[, {b}[ and {c}]].\"\n";
  EXPECT_EQ(worded(kPo, R"({"a":"x","b":"y","c":null})"), "\nx, y.\n");
  EXPECT_EQ(worded(kPo, R"({"a":"x","b":null,"c":"z"})"), "\nx.\n");
  EXPECT_THROW(worded(kPo, R"({"a":"x"})"), Error);
}

TEST(Chapters, AnArgumentIsNeverAPatternOrMarkup) {
  EXPECT_EQ(worded("msgid \"m\"\nmsgstr \"{a}\"\n", R"({"a":"{a} [b](c) <i>"})"),
            "\n{a} \\[b\\](c) &lt;i\\>\n");
}

TEST(Chapters, AFenceOutlastsTheBackticksOfItsListing) {
  const Block block{.form = "listing", .cells = {{{Span::Kind::kListing, "```\n# a"}}}};
  EXPECT_EQ(as_markdown({.blocks = {block}}), "\n````\n```\n# a\n````\n");
}

TEST(Quotes, AReadmeIsQuotedWhereItSaysWhatTheThingIs) {
  EXPECT_EQ(opening_prose(
                "\xEF\xBB\xBF# Box\r\n[![ci](a.svg)](b)\r\n\r\nVersion 2 has come out, with "
                "many changes.\r\n\r\n**Box** is a [store](s.md) of\r\nkeys and their values.\r\n"),
            "Box is a store of keys and their values.");
  EXPECT_EQ(opening_prose("Box keeps the keys of [many\nusers](u.md) in *one* file.\n"),
            "Box keeps the keys of many users in one file.");
  EXPECT_EQ(opening_prose(
                "Box keeps the keys of many users safe.\n\nThe cause of it is the old design:\n"),
            "Box keeps the keys of many users safe.");
  EXPECT_EQ(opening_prose("Table: for the storage of parameters\n--Dense: a table\n\n"
                          "Client: for pulling\n--Rpc\n\nService: for the learning of graphs\n"),
            "");
  EXPECT_EQ(opening_prose("For a stable version, install it with this:\n"), "");
  EXPECT_EQ(docstring_below("class A:\n  \"\"\"A.\n\n  op : the operator to call\n  \"\"\"\n", 1),
            "");
  EXPECT_EQ(opening_prose("# Box\n```\nrun the tool with many words in a fence\n```\n"), "");
}

TEST(Quotes, ACommentMustBeAboutItsType) {
  constexpr std::string_view kSource =
      "// Copyright 2020 The Box Authors.\n//\n// A box holds one value.\n//\n"
      "// Lid::Open() may be called on any Box.\n\nint a; /* the count of things */\nclass Box;\n";
  EXPECT_EQ(comment_about(kSource, 5, "Box"), "A box holds one value.");
  EXPECT_EQ(comment_about(kSource, 5, "Lid"), "");
  EXPECT_EQ(comment_above(kSource, 8), "");
  EXPECT_EQ(comment_above("/**\n * @brief Joins Layer%s into a net.\n */\nclass Net;\n", 4),
            "Joins Layers into a net.");
}

}  // namespace
}  // namespace assay::report
