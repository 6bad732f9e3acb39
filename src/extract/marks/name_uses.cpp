#include "model/name_uses.h"

#include <algorithm>

#include <tsl/robin_map.h>

#include "extract/cpp/parser.h"
#include "extract/extractors.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// True for every name that name_words() splits, and faster.
bool may_be_compound(std::string_view name) {
  return std::ranges::any_of(name.substr(1), [](char c) { return !is_lower(c); });
}

}  // namespace

NameUses extract_name_uses(const TokenizedFile& file, const ParsedFile& parsed) {
  const std::vector<std::string_view> names = split(parsed.structure.identifiers, ' ');
  tsl::robin_map<std::string_view, uint32_t> positions(names.size() * 2);
  for (uint32_t at = 0; at + 1 < names.size(); ++at) {
    if (!names[at].empty() && may_be_compound(names[at])) positions.emplace(names[at], at);
  }
  const std::vector<Token>& code = file.code;
  const auto text = [&](size_t at) {
    return at < code.size() ? code[at].text : std::string_view();
  };
  std::vector<std::vector<NameUse>> uses(names.size() - 1);
  for (size_t at = 0; at < code.size(); ++at) {
    if (code[at].kind != TokenKind::kIdentifier || code[at].is_disabled) continue;
    const auto position = positions.find(code[at].text);
    if (position == positions.end() || is_one_of(text(at - 1), {"class", "struct"})) continue;
    NameUse use{code[at].line};
    if (text(at - 1) == "::") {
      if (is_one_of(text(at - 2), {"std", "boost"})) continue;
      use.before = NameUse::Before::kScope;
      const auto scope = std::lower_bound(names.begin(), names.end() - 1, text(at - 2));
      if (scope != names.end() - 1 && *scope == text(at - 2)) {
        use.qualifier = static_cast<uint32_t>(scope - names.begin()) + 1;
      }
    } else if (is_one_of(text(at - 1), {".", "->"})) {
      use.before = NameUse::Before::kMemberAccess;
    }
    if (text(at + 1) == "(") use.after = NameUse::After::kParenthesis;
    if (text(at + 1) == "<") use.after = NameUse::After::kAngle;
    uses[position->second].push_back(use);
  }
  NameUses packed;
  for (const std::vector<NameUse>& of_name : uses) packed.append(of_name);
  return packed;
}

}  // namespace assay::extract
