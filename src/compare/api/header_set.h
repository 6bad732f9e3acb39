#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "git/source.h"
#include "store/database.h"
#include "support/string_map.h"

namespace assay::compare {

/// The public headers of a revision and all that they include, as far as the index tells of them.
/// The template of a generated header stands for it.
struct HeaderSet {
  struct Header {
    std::string blob;  ///< Empty if it is not to be read.
    std::vector<std::string> includes;

    bool operator==(const Header&) const = default;
  };

  HeaderSet(const store::Database& database, const git::Source& source);

  /// Whether both must declare the same.
  bool is_like(const HeaderSet& other) const {
    return spellings == other.spellings && reached == other.reached;
  }

  std::string origin;  ///< As in `public_headers`; empty if none is known.
  std::map<std::string, std::string> spellings;  ///< Of the public ones, by path.
  std::map<std::string, Header> reached;
  StringMap<std::string> outputs;  ///< What each template becomes.
  StringSet paths;                 ///< Of all headers of the tree.
  StringSet unread;                ///< Those that were not read whole.
  StringSet optional;         ///< Those that others include, but never in a build with no options.
  StringSet private_folders;  ///< Those with headers, of which none is public.
  StringSet private_names;
  std::set<std::pair<std::string, int>> deprecated;  ///< Paths and lines; 0 for a whole file.

 private:
  using Edges = StringMap<std::vector<std::string>>;

  StringMap<std::string> follow_links(const git::Source& source);
  void add_templates(const store::Database& database, const git::Source& source, Edges& edges);
  void read_template(const std::string& path, std::string_view text, Edges& edges);
  bool may_be_public(const store::Database& database, const std::string& path) const;
  void reach(const git::Source& source, const StringSet& skipped, Edges edges);
};

}  // namespace assay::compare
