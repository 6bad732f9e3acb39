#pragma once

#include <string>
#include <vector>

#include "analyze/registrations/backend_folders.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze {

/// One `[[operator_table]]` of the configuration.
struct DeclaredTable {
  explicit DeclaredTable(const config::Setting& setting);

  std::string idiom;
  std::string kind;
  std::string backend;
  std::string family;
  std::vector<std::string> matches;
  std::vector<std::string> paths;
  std::vector<std::string> functions;
  std::vector<std::string> backend_folders;
};

/// The name of the outermost folder of the path that matches a glob, or empty.
std::string folder_matching(std::string_view path, const std::vector<std::string>& globs);

constexpr const char* kComputedName = "its name is computed";

/// A use that may register something, and was not read.
struct Unexpanded {
  FileId file = 0;
  int line = 0;
  std::string macro;
  std::string reason;
  std::string backend = {};  ///< If it names one.
};

/// A backend whose kernels may be more than were found.
struct UnreadBackend {
  std::string backend;  ///< As written.
  FileId file = 0;
  int line = 0;
  std::string reason;
};

/// What the readers of the idioms share, and what they have found so far.
struct Survey {
  const Tree& tree;
  const Vocabulary& vocabulary;
  const BackendFolders& folders;
  const resolve::MacroTable& macros;
  bool may_guess = true;
  std::vector<DeclaredTable> declared;
  std::vector<std::string> described_yaml;  ///< Globs of the files that `operator_yaml` reads.

  std::vector<Registration> rows;
  std::vector<Unexpanded> unexpanded;
  std::vector<UnreadBackend> unread;
  StringMap<std::string> falls_back_to;  ///< Between backends as written.

  /// The last declaration that covers this use of an idiom, or null.
  const DeclaredTable* declaration(std::string_view idiom, std::string_view marker,
                                   FileId file) const;
  /// A kernel with no name yet, with the fields that a declaration gives it.
  Registration start(std::string_view idiom, std::string_view marker, FileId file, int line) const;
  /// Takes the rows that are declared, and the guessed ones if the table is evident.
  void keep(std::vector<Registration> table, bool is_evident);
  /// The files that the framework is made of.
  std::vector<FileId> own_files() const;
};

std::vector<Registration*> pointers_to(std::vector<Registration>& rows);
size_t distinct_names(const std::vector<Registration>& rows);

// Each reads one idiom. A later one may rely on the rows of those before it.
void read_calls(Survey& survey);
void read_base_classes(Survey& survey);
void read_device_methods(Survey& survey);
void read_variables(Survey& survey);
void read_switches(Survey& survey);
void read_yaml_lists(Survey& survey);
void read_tablegen(Survey& survey);
void read_decorators(Survey& survey);
void read_file_names(Survey& survey);

}  // namespace assay::analyze
