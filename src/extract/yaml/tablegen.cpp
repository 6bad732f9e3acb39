#include <algorithm>

#include <re2/re2.h>

#include "extract/extractors.h"
#include "model/yaml_facts.h"
#include "support/text.h"

namespace assay::extract {

YamlFacts extract_tablegen(std::string_view text) {
  // Comments, strings and code blocks are matched too, so that no record is seen inside one.
  static const RE2 kPiece(
      R"re((?s)//[^\n]*|/\*.*?(?:\*/|$)|\[\{.*?(?:\}\]|$)|"(?:[^"\\\n]|\\.)*"|)re"
      R"re(\bdef\s+(\w+)\s*:\s*(\w+)(?:\s*<\s*(?:\w+\s*,\s*)?"([\w.:]+)")?)re",
      RE2::Latin1);
  YamlFacts facts;
  re2::StringPiece rest = text;
  const char* counted = text.data();
  int line = 1;
  for (re2::StringPiece name, base, key; RE2::FindAndConsume(&rest, kPiece, &name, &base, &key);) {
    if (name.empty()) continue;
    line += static_cast<int>(count_newlines({counted, name.data()}));
    counted = name.data();
    facts.entries.push_back({{"def", std::string(name), line},
                             {"class", std::string(base), line},
                             {"key", std::string(key), line}});
  }
  return facts;
}

}  // namespace assay::extract
