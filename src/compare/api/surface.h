#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/cpp_structure.h"
#include "model/signatures.h"
#include "store/database.h"
#include "support/string_map.h"

namespace assay::compare {

/// A declaration in a public header, or in one that a public header includes.
struct Declaration {
  std::string kind;
  std::string name;
  std::string qualified_name;
  std::string path;
  int line = 0;
  uint32_t flags = 0;
  Access access = Access::kNone;
  int macro_parameters = 0;
  std::string text;
  Signature signature;
  std::vector<std::string> bases;  ///< The public ones, as written.
  bool is_listed = false;          ///< Whether `public_api` has it.
  bool is_deprecated = false;

  bool has(Symbol::Flag flag) const { return (flags & flag) != 0; }
  bool is_callable() const { return kind == "function" || kind == "method"; }
  bool is_record() const { return kind == "class" || kind == "struct" || kind == "union"; }
  bool is_type() const { return is_record() || kind == "enum" || kind == "alias"; }
  bool is_closed() const {
    return access == Access::kPrivate || signature.qualifiers.ends_with("= delete");
  }
  /// The qualified name of what holds it.
  std::string scope() const;
};

/// What one revision shows to those who include its public headers.
class Surface {
 public:
  explicit Surface(const store::Database& database);

  /// As in `public_headers`; empty if none is known.
  const std::string& origin() const { return origin_; }
  /// The spelling of each public header, by path.
  const std::map<std::string, std::string>& headers() const { return headers_; }
  const std::map<std::string, std::vector<Declaration>>& declarations() const { return by_name_; }
  const std::vector<Declaration>& named(const std::string& qualified_name) const;
  bool has_file(const std::string& path) const { return paths_.contains(path); }
  /// Whether it is a header that was not read whole.
  bool is_unread(const std::string& path) const { return unread_.contains(path); }

  /// The class, enum or alias that a name means inside a scope; null if it is not of the tree.
  const Declaration* find_type(const std::string& name, std::string scope) const;
  /// The header that an include of another revision's header gives now; empty if there is none.
  std::string successor(const std::string& path, const std::string& spelling) const;
  /// Whether including the one gives the other.
  bool reaches(const std::string& header, const std::string& path) const;

 private:
  void read_declarations(const store::Database& database);

  std::string origin_;
  std::map<std::string, std::string> headers_;
  std::map<std::string, std::vector<Declaration>> by_name_;
  StringSet paths_;
  StringSet unread_;
  StringMap<std::vector<std::string>> includes_;
  mutable StringMap<StringSet> closures_;
};

}  // namespace assay::compare
