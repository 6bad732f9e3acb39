#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <re2/re2.h>

#include "report/chapters/catalogue.h"

namespace assay::report {

/// The index holds finished English sentences. This finds the catalogue's entry that made one, and
/// its arguments, and words it anew. docs/extending.md gives the entries' syntax.
class Recogniser {
 public:
  /// Reads every catalogue of that embedded folder.
  explicit Recogniser(std::string_view folder);

  bool knows(std::string_view context) const { return contexts_.contains(context); }
  /// Nothing if no entry of the context fits.
  std::optional<std::string> translate(std::string_view context, std::string_view english,
                                       int depth = 0) const;

 private:
  struct Pattern {
    std::unique_ptr<RE2> english;
    std::vector<std::string> shapes;  ///< Of each argument.
    std::string wording;
  };
  struct Context {
    std::map<std::string, std::string, std::less<>> fixed;
    std::vector<Pattern> patterns;
  };

  void add(const Catalogue& catalogue);
  static Pattern compile(std::string_view english, const std::string& wording);
  std::optional<std::string> apply(const Pattern& pattern, std::string_view context,
                                   std::string_view english, int depth) const;
  std::optional<std::string> argument(std::string_view shape, std::string_view context,
                                      const std::string& value, int depth) const;

  std::map<std::string, Context, std::less<>> contexts_;
};

}  // namespace assay::report
