#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/cpp_structure.h"
#include "resolve/context.h"
#include "support/name_map.h"

namespace assay::resolve {

enum class Resolution : uint8_t {
  kExact,
  kHeuristic,
  kAmbiguous,
  kGenerated,
  kExternal,
  kUnresolved
};
std::string_view name_of(Resolution resolution);

struct ResolvedInclude {
  Resolution resolution = Resolution::kUnresolved;
  std::string target;                        ///< For an exact or heuristic include.
  std::vector<std::string_view> candidates;  ///< For an ambiguous one.
};

/// Finds the file that an #include means, as a compiler would where the build tells enough.
class IncludeResolver {
 public:
  explicit IncludeResolver(const Context& context);
  ResolvedInclude resolve(std::string_view includer, const Include& include) const;

 private:
  struct Request;
  using Paths = std::vector<std::string_view>;

  void find_staged_prefixes();
  std::string_view only_own_header(std::string_view name) const;
  bool is_system_header(const Request& request) const;
  Paths ending_with(std::string_view ending) const;
  bool is_on_include_path(std::string_view path, std::string_view ending) const;
  ResolvedInclude search(const Request& request) const;
  bool claims_tree(const Request& request) const;

  const Tree& tree_;
  const BuildFacts& build_;
  StringSet system_headers_;
  StringSet include_folders_;
  StringSet staged_prefixes_;  ///< Folders into which the build gathers headers from all over.
  NameMap<Paths> by_file_name_;
};

}  // namespace assay::resolve
