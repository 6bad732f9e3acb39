#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compare/api/header_reader.h"
#include "compare/api/python_api.h"
#include "model/cpp_structure.h"
#include "model/macro_facts.h"
#include "model/signatures.h"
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
  MacroDefinition::Form macro_form = MacroDefinition::Form::kObject;
  std::string text;
  Signature signature;
  std::vector<std::string> bases;  ///< The public ones, as written.
  std::string macro;               ///< That which declares it, if any.
  std::string bare_name;           ///< Of an enumerator that the scope around its enum also has.
  int demands = 0;                 ///< 0 in the #if branch of a build with no options.
  bool is_listed = false;          ///< Whether users can reach it.
  bool is_deprecated = false;
  bool is_scoped_enum = false;
  bool is_switch = false;  ///< A macro under an #if, with no parameters and no body.

  bool has(Symbol::Flag flag) const { return (flags & flag) != 0; }
  bool is_callable() const { return kind == "function" || kind == "method"; }
  bool is_record() const { return kind == "class" || kind == "struct" || kind == "union"; }
  bool is_type() const { return is_record() || kind == "enum" || kind == "alias"; }
  bool is_closed() const {
    return access == Access::kPrivate || signature.qualifiers.ends_with("= delete");
  }
  /// As `uint64_t` is, where a header declares it for the compilers that lack it.
  bool is_stopgap() const;
  /// The qualified name of what holds it.
  std::string scope() const;
};

/// What one revision shows to those who include its public headers.
class Surface {
 public:
  Surface(const store::Database& database, const git::Source& source)
      : headers_(database, source), python_(database) {}

  /// Until then it has no declarations.
  void read_headers(const git::Source& source, HeaderReader& reader);
  /// Where the branches of an #if only changed places, the same one stays first. Call it before
  /// anything is looked up.
  void align_with(const Surface& earlier);
  /// Whether the headers of both must declare the same.
  bool is_like(const Surface& other) const { return headers_.is_like(other.headers_); }

  const PythonApi& python() const { return python_; }
  /// As in `public_headers`; empty if none is known.
  const std::string& origin() const { return headers_.origin; }
  /// The spelling of each public header, by path.
  const std::map<std::string, std::string>& headers() const { return headers_.spellings; }
  /// Their names have no inline namespaces. Of one name, those of the default build come first.
  const std::map<std::string, std::vector<Declaration>>& declarations() const { return by_name_; }
  const std::vector<Declaration>& named(const std::string& qualified_name) const;
  /// The enumerators that have this `bare_name`.
  const std::vector<Declaration>& enumerators(const std::string& bare_name) const;
  bool has_file(const std::string& path) const { return headers_.paths.contains(path); }
  bool has_only_private_headers(std::string_view folder) const {
    return headers_.private_folders.contains(folder);
  }
  /// Whether it is a header that was not read whole.
  bool is_unread(const std::string& path) const { return headers_.unread.contains(path); }
  /// Whether such a header declares its name in another scope.
  bool has_in_other_scope(const Declaration& one) const;
  bool has_friend(const std::string& record, const std::string& name) const {
    return friends_.contains(record + "::" + name);
  }
  /// Whether the header uses a macro whose definition is not known.
  bool leaves_unexpanded(const std::string& path, const std::string& macro) const;

  /// The class, enum or alias that a name means inside a scope; null if it is not of the tree.
  /// It follows so many `using` declarations.
  const Declaration* find_type(const std::string& name, std::string scope, int usings = 4) const;
  /// What a name of any kind means there, without following `using`.
  const std::vector<Declaration>& find(const std::string& name, std::string scope) const;
  /// The `using` declaration that gives this name, or null. Its `signature.type` is the target.
  const Declaration* find_using(const std::string& qualified_name) const;
  /// The header that an include of another revision's header gives now; empty if there is none.
  std::string successor(const std::string& path, const std::string& spelling) const;
  /// Whether including the one gives the other.
  bool reaches(const std::string& header, const std::string& path) const;
  /// What `canonical_type` has worked out.
  StringMap<std::string>& spelled_types() const { return spelled_types_; }
  /// What `for_overrides` has worked out, by class.
  StringMap<bool>& factories() const { return factories_; }

 private:
  void add_declarations(const SyntaxFacts& facts, const ReadHeaders::Note& note,
                        const std::vector<size_t>& listed);
  std::string without_inline_namespaces(const std::string& name) const;

  HeaderSet headers_;
  PythonApi python_;
  std::map<std::string, std::vector<Declaration>> by_name_;
  StringMap<Declaration> usings_;
  StringSet friends_;
  std::map<std::pair<std::string, std::string>, StringSet> unread_scopes_;  ///< By path and name.
  StringMap<std::string> enumerators_;
  StringSet inline_namespaces_;
  StringMap<StringSet> unexpanded_;
  mutable StringMap<StringSet> closures_;
  mutable StringMap<std::string> spelled_types_;
  mutable StringMap<bool> factories_;
};

}  // namespace assay::compare
