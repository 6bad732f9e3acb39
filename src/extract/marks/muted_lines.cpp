#include <limits>
#include <map>

#include <re2/re2.h>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// By line: whether the warning is off from there on.
using WarningSwitches = std::map<int, bool>;

void read_warning_macros(const Scanner& code, WarningSwitches& switches) {
  static const RE2 kOff(R"((IGNORE|DISABLE|SUPPRESS|SILENCE|ALLOW)\w*_DEPREC|)"
                        R"(DEPREC\w*_(PUSH|OFF|IGNORE|DISABLE))",
                        RE2::Latin1);
  static const RE2 kOn("(^|_)(END|POP|RESTORE|STOP|ON|ENABLE|UNSUPPRESS)(_|$)", RE2::Latin1);
  if (!contains(code.identifiers, "DEPREC")) return;
  for (const Token& token : code.file.code) {
    if (token.kind != TokenKind::kIdentifier || !is_macro_case(token.text)) continue;
    if (!contains(token.text, "DEPREC") && !contains(token.text, "WARNING") &&
        !contains(token.text, "DIAG"))
      continue;
    if (RE2::PartialMatch(token.text, kOn)) {
      switches[token.line] = false;
    } else if (RE2::PartialMatch(token.text, kOff)) {
      switches[token.line] = true;
    }
  }
}

void read_warning_pragmas(const Scanner& code, WarningSwitches& switches) {
  for (const Directive& directive : code.file.directives) {
    const std::vector<Token>& words = directive.operands;
    if (directive.name != "pragma" || words.size() < 3 || !words[1].is("diagnostic")) continue;
    if (words[2].is("pop")) {
      switches[directive.line] = false;
    } else if (contains(words.back().text, "-Wdeprecated\"") ||
               contains(words.back().text, "-Wdeprecated-declarations")) {
      switches[directive.line] = words[2].is("ignored");
    }
  }
}

}  // namespace

void find_muted_lines(const Scanner& code, CodeMarks& found) {
  constexpr int kEndOfFile = std::numeric_limits<int>::max();
  WarningSwitches switches;
  read_warning_macros(code, switches);
  read_warning_pragmas(code, switches);
  for (const auto& [line, is_off] : switches) {
    const bool was_off = !found.muted.empty() && found.muted.back().last == kEndOfFile;
    if (is_off && !was_off) found.muted.push_back({line, kEndOfFile});
    if (!is_off && was_off) found.muted.back().last = line;
  }
}

}  // namespace assay::extract
