#include "git/mailmap.h"

#include "git/library.h"
#include "support/text.h"

namespace assay::git {
namespace {

using OwnedMailmap = Owned<git_mailmap, git_mailmap_free>;

/// git ignores the case of the address that is looked up, the last on its line; libgit2 does not.
std::string with_lower_case_keys(std::string_view mailmap) {
  std::string result;
  for (const std::string_view line : split_lines(without_bom(mailmap))) {
    const size_t key = std::min(line.rfind('<'), line.size());
    result += std::string(line.substr(0, key)) + to_lower(line.substr(key)) + '\n';
  }
  return result;
}

}  // namespace

void apply_mailmap(std::string_view mailmap, std::vector<Signature>& signatures) {
  const std::string text = with_lower_case_keys(mailmap);
  OwnedMailmap parsed;
  // git too passes over a mailmap that it cannot read.
  if (text.empty() || git_mailmap_from_buffer(parsed.out(), text.data(), text.size()) != 0) return;
  for (Signature& signature : signatures) {
    const std::string key = to_lower(signature.email);
    const char* name = nullptr;
    const char* email = nullptr;
    check(git_mailmap_resolve(&name, &email, parsed.get(), signature.name.c_str(), key.c_str()),
          "apply .mailmap");
    signature = {name, email == key.c_str() ? signature.email : email};
  }
}

}  // namespace assay::git
