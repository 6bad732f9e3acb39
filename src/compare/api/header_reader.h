#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compare/api/header_set.h"
#include "extract/headers/header_facts.h"
#include "model/tree.h"

namespace assay::compare {

/// The headers of a HeaderSet as a compiler would see their declarations.
struct ReadHeaders {
  struct Note {
    std::string path;  ///< That in `tree` is the generated header's, for a template.
    /// The macro that declares a symbol, by the symbol's position.
    std::map<size_t, std::string> declaring_macros;
    StringSet
        unexpanded;  ///< Names in capitals that stand outside functions, and are no macro here.
    std::vector<extract::UsingDeclaration> usings;
    std::set<std::pair<int, std::string>> scoped_enums;  ///< Lines and names.
    StringSet friends;  ///< Each function that a class declares so, after the name of the class.
  };

  Tree tree;
  std::vector<Note> notes;  ///< By FileId.
};

/// Parses headers again with their macros expanded, which a scan has no time for. What two
/// revisions in a row share is parsed once.
class HeaderReader {
 public:
  ReadHeaders read(const HeaderSet& headers, const git::Source& source);

 private:
  struct Parsed;
  using Cache = StringMap<std::shared_ptr<Parsed>>;

  /// The text is asked for only if the key is new. It is parsed by the next `parse_pending`.
  const Parsed& want(const std::string& key, const std::function<std::string()>& text);
  void parse_pending();

  Cache earlier_;
  Cache current_;
  std::vector<Parsed*> pending_;
};

}  // namespace assay::compare
