#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/chapters/catalogue.h"
#include "report/chapters/chapter.h"
#include "report/chapters/material.h"

namespace assay::report {

/// Turns a message's id and arguments into words. docs/extending.md gives the patterns' syntax.
class Wording {
 public:
  Wording(const Material& input, const Catalogue& catalogue)
      : input_(input), catalogue_(catalogue) {}

  /// A phrase for each cell of the pattern; it is empty if an argument that it needs is null.
  /// `arguments` is a JSON object.
  std::vector<Phrase> cells(std::string_view id, std::string_view arguments) const;

 private:
  using Arguments = std::map<std::string, std::optional<std::string>, std::less<>>;

  Arguments parse(std::string_view object) const;
  const std::string& pattern(std::string_view id, const Arguments& arguments) const;
  /// Takes `rest` up to its end, or past the bracket that closes the group.
  std::optional<Phrase> fill(std::string_view& rest, const Arguments& arguments) const;
  std::optional<Phrase> say(std::string_view id, const Arguments& arguments) const;
  std::optional<Phrase> placeholder(std::string_view inside, const Arguments& arguments) const;
  std::optional<Phrase> shaped(std::string_view shape, const std::string& value) const;
  std::optional<Phrase> listed(std::string_view shape, const std::string& array) const;
  std::optional<Phrase> quoted(const std::string& candidates) const;
  std::optional<Phrase> listing(const std::string& extent) const;

  const Material& input_;
  const Catalogue& catalogue_;
};

}  // namespace assay::report
