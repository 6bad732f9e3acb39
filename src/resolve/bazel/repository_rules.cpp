#include "resolve/bazel/repository_rules.h"

#include <set>

#include "resolve/bazel/interpreter.h"
#include "support/text.h"

namespace assay::resolve::bazel {
namespace {

bool is_repository_rule(std::string_view name, const Value& arguments) {
  if (name.ends_with("_override")) return arguments.find("module_name") != nullptr;
  // Other rules have a flag that is called `remote`.
  const Value* remote = arguments.find("remote");
  const bool has_remote =
      remote != nullptr && !is_one_of(remote->text, {"", "${True}", "${False}", "0", "1"});
  return arguments.find("name") != nullptr &&
         (name == "bazel_dep" || arguments.find("url") != nullptr ||
          arguments.find("urls") != nullptr || has_remote);
}

}  // namespace

std::vector<RepositoryRule> find_repository_rules(const FolderIndex& folders) {
  std::vector<RepositoryRule> rules;
  std::set<std::pair<Site, std::string>> declared;
  run_workspace(folders, [&](const RuleCall& call) {
    if (call.is_wrapper || !is_repository_rule(call.rule, call.attributes)) return false;
    const Value* subject =
        call.attributes.find(call.rule.ends_with("_override") ? "module_name" : "name");
    if (declared.emplace(call.site, subject->text).second)
      rules.push_back({call.site.file, call.site.line, std::string(call.rule), call.attributes});
    return true;
  });
  return rules;
}

}  // namespace assay::resolve::bazel
