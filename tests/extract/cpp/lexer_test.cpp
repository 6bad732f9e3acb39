#include <gtest/gtest.h>

#include "extract/cpp/tokens.h"

namespace assay::extract {
namespace {

TokenizedFile lex(std::string_view source) { return tokenize({&source, 1}).front(); }

/// Each token as text@line.
std::string placed(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    text += std::string(token.text) + "@" + std::to_string(token.line) + " ";
  }
  return text;
}

std::vector<std::string> guards_of(const TokenizedFile& file) {
  std::vector<std::string> guards;
  guards.reserve(file.code.size());
  for (const Token& token : file.code) guards.push_back(file.guards[token.guard]);
  return guards;
}

TEST(Lexer, TellsKindsApart) {
  const TokenizedFile file = lex("int x 1'000 u8\"'\" '\"' ->");
  std::vector<TokenKind> kinds;
  kinds.reserve(file.code.size());
  for (const Token& token : file.code) kinds.push_back(token.kind);
  using enum TokenKind;
  EXPECT_EQ(kinds,
            std::vector({kKeyword, kIdentifier, kNumber, kString, kCharacter, kPunctuation}));
}

TEST(Lexer, CountsLinesThroughRawStringsCommentsAndSplices) {
  const TokenizedFile file = lex("a R\"x(\n#if\n)x\" /*\n*/ b\r\n#define M c \\\r\nd // e\r\nf");
  EXPECT_EQ(placed(file.code), "a@1 R\"x(\n#if\n)x\"@1 b@4 f@7 ");
  ASSERT_EQ(file.directives.size(), 1U);
  EXPECT_EQ(placed(file.directives[0].operands), "M@5 c@5 d@6 ");
  ASSERT_EQ(file.comments.size(), 2U);
  EXPECT_EQ(file.comments[0].end_line, 4);
  EXPECT_EQ(file.comments[1].text, "// e");
  EXPECT_TRUE(file.comments[1].is_trailing);
}

TEST(Lexer, AShiftJisCharacterDoesNotContinueAComment) {
  EXPECT_EQ(placed(lex("// \x95\\\na \"\x95\\\" b").code), "a@2 \"\x95\\\"@2 b@2 ");
}

TEST(Lexer, ALongRunOfSplicesDoesNotExhaustTheStack) {
  std::string source = "#define A ";
  for (int i = 0; i < 200'000; ++i) source += "\\\n";
  source += "b\nc";
  const TokenizedFile file = lex(source);
  EXPECT_EQ(placed(file.directives.at(0).operands), "A@1 b@200001 ");
  EXPECT_EQ(placed(file.code), "c@200002 ");
}

TEST(Lexer, ABrokenSourceLeavesItsNeighboursAlone) {
  const std::vector<std::string_view> sources = {"#endif\n#else\n#include \"missing.h\"\na",
                                                 "b /* open",
                                                 "c R\"x(open",
                                                 "d )x\" */\n",
                                                 "",
                                                 "e // \\",
                                                 "f"};
  const std::vector<TokenizedFile> files = tokenize(sources);
  for (size_t i = 0; i < sources.size(); ++i) {
    const TokenizedFile alone = lex(sources[i]);
    EXPECT_EQ(placed(files[i].code), placed(alone.code));
    EXPECT_EQ(files[i].problem, alone.problem);
  }
  EXPECT_EQ(placed(files[0].code), "a@4 ");
  EXPECT_EQ(files[1].problem, "the comment at line 1 never ends");
  EXPECT_EQ(files[2].problem, "the raw string at line 1 never ends");
  EXPECT_EQ(placed(files[6].code), "f@1 ");
}

TEST(Lexer, GuardsAreReadableConditions) {
  const TokenizedFile file =
      lex("#ifndef G\n#define G\na\n#ifdef X\nb\n#if V>=2||defined W\nc\n#endif\n#elif V<1\nd\n"
          "#else\ne\n#endif\n#if 0\nf\n#else\ng\n#endif\n#endif\n");
  const std::vector<std::string> expected = {"",
                                             "defined(X)",
                                             "defined(X) && (V >= 2 || defined(W))",
                                             "!defined(X) && V < 1",
                                             "!defined(X) && !(V < 1)",
                                             "0",
                                             ""};
  EXPECT_EQ(guards_of(file), expected);
  EXPECT_TRUE(file.code[5].is_disabled);
  EXPECT_TRUE(file.directives[1].is_include_guard);
}

TEST(Lexer, ADefaultValueIsNotAnIncludeGuard) {
  EXPECT_FALSE(lex("#ifndef N\n#define N 1\n#endif\na").directives[0].is_include_guard);
}

TEST(Tokens, SplitsAndSpellsArguments) {
  const TokenizedFile file = lex("( a :: b < unsigned  int > , f(1,2) , ) x");
  const size_t close = closing_bracket(file.code, 0);
  const auto arguments = split_arguments(std::span(file.code).subspan(1, close - 1));
  ASSERT_EQ(arguments.size(), 3U);
  EXPECT_EQ(spell(arguments[0]), "a::b<unsigned int>");
  EXPECT_EQ(spell(arguments[1]), "f(1, 2)");
  EXPECT_TRUE(arguments[2].empty());
}

}  // namespace
}  // namespace assay::extract
