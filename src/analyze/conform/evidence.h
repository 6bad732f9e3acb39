#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::analyze::conform {

/// A design's own words.
struct Quote {
  std::string path;
  int line = 0;
  std::string text;
};

/// A place in an implementation.
struct Site {
  std::string path;
  int line = 0;
  std::string symbol;
  std::string layer;
};

/// A row of `operator_claims`; queries/schema/60_conform.sql describes the columns.
struct Claim {
  Quote quote;
  std::string kind;
  std::string subject;
  std::string value;
  std::string qualifier;
  std::optional<int> slot;
  bool is_firm = true;
};

/// A row of `operator_facts`.
struct Fact {
  Site site;
  std::string kind;
  std::string subject;
  std::string value;
  std::string qualifier;
  std::optional<int> slot;
};

/// The value of a list that is known to have more members than were read.
constexpr std::string_view kOpenList = "*";

/// What was read about one operator. A returned reference lasts until the next addition.
struct Evidence {
  std::vector<Claim> claims;
  std::vector<Fact> facts;

  Claim& claim(const Quote& quote, std::string_view kind, std::string_view subject = {},
               std::string_view value = {});
  Fact& fact(const Site& site, std::string_view kind, std::string_view subject = {},
             std::string_view value = {});
  /// Notes that a file, or the part of it at `line`, was not read, so that no check relies on it.
  void unread(const std::string& path, int line, std::string_view layer, std::string_view reason);
};

/// One spelling for equal literals: "1.0f" and "1" give "1", `"ASC"` gives "asc", "True" "true".
std::string canonical_literal(std::string_view text);
std::optional<double> parse_number(std::string_view text);
std::string format_number(double number);
/// Lower case without underscores, so that keep_dims and keepDims compare equal.
std::string name_key(std::string_view name);

}  // namespace assay::analyze::conform
