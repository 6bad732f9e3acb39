#include "git/config_text.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <optional>

#include <re2/re2.h>
#include <sys/mman.h>
#include <unistd.h>

#include "assay/error.h"
#include "git/library.h"
#include "support/files.h"
#include "support/temporary_folder.h"

namespace assay::git {

std::vector<std::pair<std::string, std::string>> parse_config_text(std::string_view text) {
  // An audited file must not make libgit2 open a file of this machine.
  static const RE2 include("(?i)\\[(\\s*)include", RE2::Latin1);
  std::string inert(text);
  RE2::GlobalReplace(&inert, include, "[\\1no-include");

  // libgit2 parses only what has a path.
  const std::unique_ptr<FILE, int (*)(FILE*)> memory(
      fdopen(memfd_create("config", MFD_CLOEXEC), "r"), std::fclose);
  if (!memory) throw Error(std::string("cannot make a file in memory: ") + std::strerror(errno));
  std::string path = "/proc/self/fd/" + std::to_string(fileno(memory.get()));
  std::optional<TemporaryFolder> folder;  // For a system with no /proc.
  if (access(path.c_str(), W_OK) != 0) path = folder.emplace().path() + "/config";
  write_file(path, inert);

  start_library();
  OwnedConfig config;
  if (git_config_open_ondisk(config.out(), path.c_str()) != 0) {
    std::string reason = git_error_last()->message;
    RE2::Replace(&reason, RE2("in " + RE2::QuoteMeta(path) + ":"), "line ");
    throw Error(reason);
  }
  std::vector<std::pair<std::string, std::string>> entries;
  const auto add = [](const git_config_entry* entry, void* result) {
    static_cast<decltype(entries)*>(result)->emplace_back(
        entry->name, entry->value == nullptr ? "" : entry->value);
    return 0;
  };
  check(git_config_foreach(config.get(), add, &entries), "read a config file");
  return entries;
}

}  // namespace assay::git
