#pragma once

#include <string>
#include <string_view>

namespace assay::testing {

struct CommandResult {
  int status = 0;
  std::string out;
  std::string err;
};

/// One word for the shell.
std::string shell_quote(std::string_view text);

/// A temporary folder with a tree to audit and, beside it, a place for its index.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// The folder above the tree, for clones and outputs.
  const std::string& home() const { return home_; }
  std::string tree() const { return home_ + "/tree"; }
  std::string index() const { return home_ + "/index.db"; }

  /// The path is relative to the tree; its folders are made.
  void write(const std::string& path, std::string_view content) const;
  /// Runs in the tree, with `assay` on the PATH and no git or assay settings of the user.
  CommandResult shell(const std::string& command) const;
  /// Returns git's output, trimmed. Throws if it fails.
  std::string git(const std::string& arguments) const;
  /// Commits all changes, making the repository if need be. Returns the commit's id.
  std::string commit(const std::string& message, const std::string& date = "2020-01-01",
                     const std::string& author = "ann") const;
  /// Runs `assay ARGUMENTS --db INDEX` in the tree.
  CommandResult assay(const std::string& arguments) const;
  /// A line for each row of the index, with '|' between the columns and NULL written out.
  std::string query(std::string_view sql) const;

 private:
  std::string home_;
};

}  // namespace assay::testing
