#include "resolve/precise/database.h"

#include <algorithm>
#include <filesystem>
#include <memory>

#include <clang-c/CXCompilationDatabase.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "assay/error.h"
#include "resolve/precise/cursors.h"
#include "support/files.h"
#include "support/temporary_folder.h"
#include "support/text.h"

namespace assay::resolve::precise {
namespace {

using nlohmann::json;

[[noreturn]] void refuse_database(const std::string& path, std::string_view fault) {
  throw Error(fmt::format("{} is not a compilation database: {}", path, fault));
}

json parse_entries(const std::string& path) {
  const std::string text = read_file(path);
  if (std::ranges::all_of(text, is_space)) refuse_database(path, "it is empty");
  try {
    json entries = json::parse(text);
    if (!entries.is_array()) refuse_database(path, "it is not a JSON array");
    return entries;
  } catch (const json::exception& error) {
    const std::string_view reason = error.what();
    refuse_database(path, reason.substr(reason.find(' ') + 1));  // Without the exception's id.
  }
}

/// libclang returns no reason for a refusal, refuses keys that it does not know, and takes a
/// relative directory from the current one. So it is given entries that are known to be good.
json checked_entry(const json& entry, size_t number, const std::string& path) {
  const auto refuse = [&](std::string_view fault) {
    refuse_database(path, fmt::format("entry {} {}", number, fault));
  };
  const auto text_at = [&](const char* key) {
    std::string text = entry.contains(key) && entry[key].is_string() ? entry.value(key, "") : "";
    if (std::ranges::all_of(text, is_space)) refuse(fmt::format("needs a string \"{}\"", key));
    return text;
  };
  if (!entry.is_object()) refuse("is not an object");
  const auto directory = std::filesystem::absolute(path).parent_path() / text_at("directory");
  json checked = {{"directory", directory.string()}, {"file", text_at("file")}};
  if (!entry.contains("arguments")) {
    checked["command"] = text_at("command");
    return checked;
  }
  const json& words = entry["arguments"];
  if (!words.is_array() || words.empty() ||
      !std::ranges::all_of(words, [](const json& word) { return word.is_string(); })) {
    refuse("needs a list of strings as \"arguments\"");
  }
  checked["arguments"] = words;
  return checked;
}

DatabaseEntry entry_of(CXCompileCommand command) {
  DatabaseEntry entry = {.directory = take_string(clang_CompileCommand_getDirectory(command)),
                         .file = take_string(clang_CompileCommand_getFilename(command))};
  for (unsigned i = 0; i < clang_CompileCommand_getNumArgs(command); ++i) {
    entry.words.push_back(take_string(clang_CompileCommand_getArg(command, i)));
  }
  return entry;
}

}  // namespace

std::vector<DatabaseEntry> read_database(const std::string& path) {
  json listed = parse_entries(path);
  size_t number = 0;
  for (json& entry : listed) entry = checked_entry(entry, ++number, path);
  // libclang opens a database only by its folder, under one name.
  const TemporaryFolder folder;
  write_file(folder.path() + "/compile_commands.json",
             listed.dump(-1, ' ', false, json::error_handler_t::replace));

  // A compiler's name implies a target only once an index has registered the targets.
  clang_disposeIndex(clang_createIndex(0, 0));
  using Owned = std::unique_ptr<void, void (*)(void*)>;
  const Owned database(clang_CompilationDatabase_fromDirectory(folder.path().c_str(), nullptr),
                       clang_CompilationDatabase_dispose);
  if (!database) refuse_database(path, "libclang refused it");
  const Owned commands(clang_CompilationDatabase_getAllCompileCommands(database.get()),
                       clang_CompileCommands_dispose);
  std::vector<DatabaseEntry> entries(clang_CompileCommands_getSize(commands.get()));
  for (unsigned i = 0; i < entries.size(); ++i) {
    entries[i] = entry_of(clang_CompileCommands_getCommand(commands.get(), i));
  }
  return entries;
}

}  // namespace assay::resolve::precise
