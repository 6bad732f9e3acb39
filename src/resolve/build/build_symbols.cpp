#include "resolve/build/build_symbols.h"

#include <algorithm>
#include <ranges>

#include <re2/re2.h>

#include "resolve/build/variable_reads.h"
#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/build.h"

namespace assay::resolve {
namespace {

bool declares_option(std::string_view command) {
  return command == "option" || command == "cmake_dependent_option";
}

bool defines_target(std::string_view command) {
  return is_one_of(command,
                   {"add_library", "add_executable", "add_custom_target", "externalproject_add"});
}

bool holds_pin(std::string_view name, std::string_view value) {
  static const RE2 pin_name("(?i)\\w+_(TAG|COMMIT|REVISION|MD5|SHA256|VERSION|VER)");
  return !value.empty() && cmake::is_known(value) && RE2::FullMatch(name, pin_name);
}

}  // namespace

BuildSymbols::BuildSymbols(const FolderIndex& folders) : folders_(folders) {
  for (const File& file : folders.tree().files) {
    if (!file.facts.cmake) continue;
    for (const CMakeCommand& command : file.facts.cmake->commands) {
      if (!command.arguments.empty()) read_written(folders.id_of(file), command);
    }
  }
}

bool BuildSymbols::add(Site site, const std::string& name, const Symbol& symbol) {
  if (name.empty() || contains(name, "$")) return false;
  const bool is_listed_once = symbol.kind == "variable" || symbol.kind == "target";
  if (is_listed_once && !listed_once_.insert(std::string(symbol.kind) + name).second) return false;
  return symbols_.try_emplace({site, name}, symbol).second;
}

void BuildSymbols::read_written(FileId file, const CMakeCommand& command) {
  const auto text = [&](size_t at) {
    return at < command.arguments.size() ? command.arguments[at].text : "";
  };
  const Site site{file, command.line};
  const std::string name = text(0);
  if (declares_option(command.name)) {
    add(site, name, {"option", command.arguments.size() > 2 ? text(2) : "OFF", text(1)});
  } else if (command.name == "function" || command.name == "macro") {
    add(site, name, {command.name});
  } else if (command.name == "project") {
    add(site, name, {"project", text(1) == "VERSION" ? text(2) : ""});
  } else if (command.name == "set") {
    add(site, name, holds_pin(name, text(1)) ? Symbol{"pin", text(1)} : Symbol{"variable"});
  } else if (defines_target(command.name)) {
    add(site, name, {"target"});
  }
}

bool BuildSymbols::see(cmake::State& state, const CMakeCommand& command) {
  const std::span<const CMakeArgument> arguments = command.arguments;
  if (arguments.empty()) return false;
  if (declares_option(command.name) && !cmake::is_known(arguments[0].text)) {
    const cmake::Words words = expand(state, arguments).front().words;
    if (words.size() < 2) return false;
    return add(state.cite(command.line, {words[0]}), words[0],
               {"option", words.size() > 2 ? words[2] : "OFF", words[1]});
  }
  const bool is_project = command.name == "project";
  if (!is_project && !defines_target(command.name) && !target_wrappers_.contains(command.name))
    return false;
  const std::string name = expand_text(state, arguments[0]).front().text;
  if (is_project) {
    if (project_name_.empty()) project_name_ = to_lower(name);
    add({state.file, command.line}, name, {"project"});
    return false;
  }
  Site site{state.file, command.line};
  for (const auto& call : std::views::reverse(state.calls)) {
    const cmake::Words& words = call.variants.front().words;
    if (words.empty() || words.front() != name) break;
    target_wrappers_.emplace(call.name);
    site = call.site;
  }
  add(site, name, {"target"});
  return false;
}

void BuildSymbols::add_targets(const BuildTargets& targets) {
  for (const auto& [name, target] : targets) add(target.site, name, {"target"});
}

void BuildSymbols::finish(const cmake::State& state, const std::set<FileId>& fetching_files,
                          const CodeSearch& search, BuildFacts& facts, Rows& rows) {
  VariableReads reads(folders_, state.computed_reads);
  for (auto& [key, symbol] : symbols_) {
    if (symbol.kind == "pin" && !fetching_files.contains(key.first.file)) symbol = {"variable"};
    if (symbol.kind == "pin" || symbol.kind == "option") reads.watch(key.second, key.first);
  }
  reads.search(search);
  for (const auto& [key, symbol] : symbols_) {
    const auto& [site, name] = key;
    const bool is_new = facts.symbols.insert(name).second;
    if (symbol.kind == "variable" && !is_new) continue;
    if (symbol.kind == "function" || symbol.kind == "macro") facts.symbols.insert(to_lower(name));
    const bool is_watched = symbol.kind == "pin" || symbol.kind == "option";
    rows.add(table::BuildSymbol{
        .name = name,
        .kind = symbol.kind,
        .line = site.line,
        .value = symbol.value,
        .is_read =
            is_watched ? reads.is_read(name, site.file, symbol.kind == "option") : std::nullopt,
        .file = site.file,
        .description = symbol.description});
  }
}

}  // namespace assay::resolve
