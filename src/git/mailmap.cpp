// libgit2's mailmap differs from git's: it minds letter case, and one empty address spoils the
// file.

#include "git/mailmap.h"

#include <map>
#include <optional>

#include "support/text.h"

namespace assay::git {
namespace {

/// By the address and the name to replace, in lower case. An empty name stands for any, and an
/// empty part of a replacement leaves that part as it is.
using Mailmap = std::map<std::pair<std::string, std::string>, Signature>;

/// Takes `Name <address>` off the front of the line.
std::optional<Signature> take_signature(std::string_view& line) {
  const size_t open = line.find('<');
  const size_t close = line.find('>', open);
  if (close == std::string_view::npos) return std::nullopt;
  Signature signature{std::string(trim(line.substr(0, open))),
                      std::string(line.substr(open + 1, close - open - 1))};
  line.remove_prefix(close + 1);
  return signature;
}

void replace_parts(Signature& signature, const Signature& replacement) {
  if (!replacement.name.empty()) signature.name = replacement.name;
  if (!replacement.email.empty()) signature.email = replacement.email;
}

Mailmap parse_mailmap(std::string_view text) {
  Mailmap mailmap;
  for (std::string_view line : split_lines(without_bom(text))) {
    if (line.starts_with('#')) continue;
    const std::optional<Signature> proper = take_signature(line);
    if (!proper || proper->email.empty()) continue;
    if (const std::optional<Signature> old = take_signature(line)) {
      replace_parts(mailmap[{to_lower(old->email), to_lower(old->name)}], *proper);
    } else {
      replace_parts(mailmap[{to_lower(proper->email), ""}], {proper->name, ""});
    }
  }
  return mailmap;
}

}  // namespace

void apply_mailmap(std::string_view mailmap, std::vector<Signature>& signatures) {
  const Mailmap entries = parse_mailmap(mailmap);
  for (Signature& signature : signatures) {
    const std::string email = to_lower(signature.email);
    auto entry = entries.find({email, to_lower(signature.name)});
    if (entry == entries.end()) entry = entries.find({email, ""});
    if (entry != entries.end()) replace_parts(signature, entry->second);
  }
}

}  // namespace assay::git
