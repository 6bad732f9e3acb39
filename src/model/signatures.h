#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

class Rows;

/// The types of a declaration as they are written, spaced the same however it was formatted.
struct Signature {
  struct Parameter {
    std::string type;
    std::string name;
    std::string default_value;
  };

  std::string template_head;  ///< Such as "template<typename T>".
  std::string type;           ///< A function's result, a variable's type, or what an alias means.
  std::string qualifiers;     ///< const, volatile, &, &&, noexcept and "= delete".
  std::vector<Parameter> parameters;
};

/// Those of a file's functions, variables, fields, aliases and class templates.
class Signatures {
 public:
  /// Symbols must come in ascending order.
  void add(int symbol, const Signature& signature);
  std::optional<Signature> of(int symbol) const;
  size_t bytes() const { return packed_.size(); }

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) { archive(packed_, ends_); }

 private:
  std::string packed_;
  std::vector<uint32_t> ends_;  ///< By symbol.
};

}  // namespace assay
