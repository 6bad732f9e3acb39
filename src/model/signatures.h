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

    void serialize(auto& archive) { archive(type, name, default_value); }
  };

  std::string template_head;  ///< Such as "template<typename T>".
  std::string type;           ///< A function's result, a variable's type, or what an alias means.
  std::string qualifiers;     ///< const, volatile, &, &&, noexcept and "= delete".
  std::vector<Parameter> parameters;
};

/// A JSON array with [type, name] or [type, name, default] for each; empty text if there are none.
std::string parameters_as_json(const std::vector<Signature::Parameter>& parameters);

/// What a `.def(...)` of pybind11 or nanobind says of its parameters.
struct BindingCall {
  enum class Callable : uint8_t {
    kUnknown,
    kLambda,  ///< In a method, the first of `parameters` is the object.
    kTyped,   ///< A function, whose `parameters` a cast or `init<...>` gives.
    kNamed    ///< A function, whose declaration gives them.
  };

  int line = 0;  ///< Of the name.
  std::string name;
  Callable callable = Callable::kUnknown;
  bool takes_no_object = false;  ///< A static method, or what `init` is given.
  std::vector<Signature::Parameter> parameters;
  std::vector<Signature::Parameter> keywords;  ///< With no types; `*` and `/` are as in Python.

  void serialize(auto& archive) {
    archive(line, name, callable, takes_no_object, parameters, keywords);
  }
};

/// Those of a file's functions, variables, fields, aliases and class templates.
class Signatures {
 public:
  /// Symbols must come in ascending order.
  void add(int symbol, const Signature& signature);
  std::optional<Signature> of(int symbol) const;
  size_t bytes() const { return packed_.size(); }

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) { archive(packed_, ends_, binding_calls); }

  std::vector<BindingCall> binding_calls;  ///< By line.

 private:
  std::string packed_;
  std::vector<uint32_t> ends_;  ///< By symbol.
};

}  // namespace assay
