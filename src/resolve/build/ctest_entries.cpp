#include "resolve/build/ctest_entries.h"

#include <algorithm>

#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/api.h"

namespace assay::resolve {

bool CtestEntries::add_sources(const cmake::State& state, const cmake::Words& words) {
  bool is_new = false;
  for (const std::string& word : words) {
    const auto path = state.tree_path(word);
    const auto file = path ? state.folders.find(*path) : std::nullopt;
    if (file && state.folders.tree().files[*file].role == Role::kTest)
      is_new |= sources_[words.front()].insert(*file).second;
  }
  return is_new;
}

bool CtestEntries::add_test(const cmake::Words& words) {
  constexpr std::string_view kTargetFile = "$<TARGET_FILE:";
  const size_t name = !words.empty() && words.front() == "NAME" ? 1 : 0;
  if (name + 1 >= words.size() || !cmake::is_known(words[name])) return false;
  auto& programs = runs_[words[name]];
  bool is_new = false;
  for (size_t at = name + 1; at < words.size(); ++at) {
    std::string_view program = words[at];
    if (program.starts_with(kTargetFile) && program.ends_with('>'))
      program = program.substr(kTargetFile.size(), program.size() - kTargetFile.size() - 1);
    is_new |= programs.emplace(file_name(program)).second;
  }
  return is_new;
}

bool CtestEntries::see(cmake::State& state, const CMakeCommand& command) {
  if (state.reach == Reach::kNo || command.arguments.empty()) return false;
  if (is_one_of(command.name, {"add_executable", "target_sources"}))
    return add_sources(state, expand_flat(state, command.arguments));
  if (command.name == "add_test") return add_test(expand(state, command.arguments).front().words);
  if (!command.name.ends_with("_discover_tests") && command.name != "gtest_add_tests") return false;
  const cmake::Words words = expand_flat(state, command.arguments);
  const size_t target = !words.empty() && words.front() == "TARGET" ? 1 : 0;
  return target < words.size() && runs_[""].insert(words[target]).second;
}

void CtestEntries::finish(Rows& rows) const {
  std::set<std::pair<FileId, std::string_view>> entries;
  for (const auto& [name, programs] : runs_) {
    for (const std::string& program : programs) {
      const auto target = sources_.find(program);
      if (target == sources_.end()) continue;
      for (const FileId file : target->second) entries.emplace(file, name);
    }
  }
  for (const auto& [file, name] : entries) rows.add(table::CtestEntry{.name = name, .file = file});
}

}  // namespace assay::resolve
