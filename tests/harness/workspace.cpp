#include "harness/workspace.h"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/wait.h>

#include "harness/locations.h"
#include "store/reader.h"
#include "support/files.h"
#include "support/text.h"

namespace assay::testing {

namespace fs = std::filesystem;

std::string shell_quote(std::string_view text) {
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

Workspace::Workspace() : home_(fs::temp_directory_path() / "assay-XXXXXX") {
  if (mkdtemp(home_.data()) == nullptr) throw std::runtime_error("cannot make " + home_);
  fs::create_directory(tree());
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(home_, ignored);
}

void Workspace::write(const std::string& path, std::string_view content) const {
  const fs::path file = fs::path(tree()) / path;
  fs::create_directories(file.parent_path());
  write_file(file, content);
}

CommandResult Workspace::shell(const std::string& command) const {
  const std::string script = fmt::format(
      "cd {0}/tree && export HOME={0} XDG_DATA_HOME={0}/data XDG_CONFIG_HOME={0}/config "
      "ASSAY_LANG= GIT_CONFIG_NOSYSTEM=1 PATH={1}:\"$PATH\""
      " GIT_AUTHOR_NAME=ann GIT_AUTHOR_EMAIL=ann@example.org GIT_COMMITTER_NAME=ann "
      "GIT_COMMITTER_EMAIL=ann@example.org"
      " && ({2}\n) </dev/null >{0}/stdout 2>{0}/stderr",
      shell_quote(home_), shell_quote(fs::path(assay_binary()).parent_path().native()), command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(home_ + "/stdout"),
          read_file(home_ + "/stderr")};
}

std::string Workspace::git(const std::string& arguments) const {
  const CommandResult result = shell("git " + arguments);
  if (result.status != 0) throw std::runtime_error("git " + arguments + ": " + result.err);
  return std::string(trim(result.out));
}

std::string Workspace::commit(const std::string& message, const std::string& date,
                              const std::string& author) const {
  if (!fs::exists(tree() + "/.git")) git("init -q -b main");
  return git(
      fmt::format("add -A -f && GIT_COMMITTER_DATE={0} git commit -q --allow-empty "
                  "--allow-empty-message --date={0} --author={1} -m {2} && git rev-parse HEAD",
                  date + "T12:00:00Z", shell_quote(fmt::format("{0} <{0}@example.org>", author)),
                  shell_quote(message)));
}

CommandResult Workspace::assay(const std::string& arguments) const {
  return shell(fmt::format("assay {} --db {}", arguments, shell_quote(index())));
}

std::string Workspace::query(std::string_view sql) const {
  const store::Database database = store::open_reader(index());
  std::string text;
  for (auto row = database.query(sql); row.step();) {
    for (int column = 0; column < row.column_count(); ++column) {
      text += (column == 0 ? "" : "|") + (row.is_null(column) ? "NULL" : row.text(column));
    }
    text += '\n';
  }
  return text;
}

}  // namespace assay::testing
