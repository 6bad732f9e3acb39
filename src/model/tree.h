#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/language.h"
#include "model/syntax.h"
#include "support/string_map.h"

namespace assay {

/// A position in Tree::files, and the `file_id` of the views.
using FileId = uint32_t;

enum class Role : uint8_t { kSource, kTest, kDoc, kBuild, kGenerated, kVendored, kOther };
std::string_view name_of(Role role);

/// What a file is for, whatever its role: a test of an example has the purpose kExample.
enum class Purpose : uint8_t { kCore, kBinding, kTool, kExample, kBenchmark };
inline constexpr std::array kPurposes = {Purpose::kCore, Purpose::kBinding, Purpose::kTool,
                                         Purpose::kExample, Purpose::kBenchmark};
std::string_view name_of(Purpose purpose);
std::string_view name_of(FileStatus status);

struct File {
  std::string path;
  std::string blob;  ///< The git id of the content, in hex; also for a file in a plain folder.
  Language language = Language::kUnknown;
  Role role = Role::kOther;
  Purpose purpose = Purpose::kCore;
  std::string role_reason;     ///< The evidence; empty if the language alone decides.
  std::string purpose_reason;  ///< The evidence; empty for core.
  /// For a vendored file, the copied project's folder, or the file itself if it is a whole library.
  /// Empty if the project is not known.
  std::string copy_root;
  std::string module;  ///< The deepest that holds it: a folder, or "." for the root.
  SyntaxFacts facts;

  /// Whether it is the project's own product code, which alone makes headlines and scores.
  bool is_core() const { return role == Role::kSource && purpose == Purpose::kCore; }
  bool is_hand_written() const { return role != Role::kGenerated && role != Role::kVendored; }
  /// Whether it is C or C++ whose code or directives use the identifier.
  bool uses_identifier(std::string_view name) const;
};

struct Gitlink {
  std::string path;
  std::string commit;
};

/// The content of any file of the repository, or nothing if it is absent or too large. Safe on any
/// thread. Only the history and libclang's parser are handed one.
using FileReader = std::function<std::optional<std::string>(std::string_view path)>;

/// One revision of the audited code, with the syntax facts of each file.
struct Tree {
  std::string subfolder;                   ///< Empty when the whole repository is scanned.
  std::vector<File> files;                 ///< Those under `subfolder`, sorted by path.
  std::vector<std::string> outside_paths;  ///< The repository's other files, sorted.
  std::vector<Gitlink> gitlinks;
  StringSet folders;                      ///< Of the whole repository, gitlinks included.
  StringMap<std::string> module_parents;  ///< Of every module; empty for the top one.

  std::optional<FileId> find(std::string_view path) const;
  /// Also true for files outside the scanned subfolder.
  bool has_file(std::string_view path) const;
};

}  // namespace assay
