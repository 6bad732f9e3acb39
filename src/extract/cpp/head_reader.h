#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "extract/cpp/record_head.h"
#include "extract/cpp/signature.h"

namespace assay::extract {

/// The specifiers and name of a declaration, as far as they have been read.
struct Head {
  size_t first = 0;
  uint32_t flags = 0;
  bool is_typedef = false;
  bool is_friend = false;
  bool is_constexpr = false;
  bool has_type = false;       ///< Some word stands before the name.
  bool has_sure_type = false;  ///< One of them does not look like a macro.
  std::optional<Name> name;

  size_t parameters = 0;  ///< A function's parenthesis.
  FunctionTail tail;
  RecordHead record;
};

/// Reads one declaration at namespace or class scope, without knowing which names are types or
/// macros. Each call to next() goes on to the next thing that the declaration declares.
class HeadReader {
 public:
  enum class Found : uint8_t {
    kFunction,
    kVariable,
    kRecord,
    kConcept,
    kNewStatement,  ///< What came before at() was macros, and another statement starts there.
    kNothing,       ///< The statement declares nothing that can be told.
  };

  /// `class_name` is empty outside a class.
  HeadReader(const Reading& tokens, size_t at, std::string_view class_name)
      : tokens_(tokens), class_name_(class_name), at_(at), head_{.first = at} {}

  Found next();
  /// Goes on at `at`, with the type read so far.
  void resume(size_t at);

  const Head& head() const { return head_; }
  size_t at() const { return at_; }

 private:
  /// Nothing means that reading goes on.
  using Step = std::optional<Found>;

  Step read_keyword();
  bool read_specifier();
  Step read_template();
  Step read_punctuation();
  Step read_word();
  Step read_call(Name name);
  Step read_declarator(Name name, bool is_typed);
  Step read_parenthesized_name();
  Step skip_macro_use(const Name& name);
  Step found_function(Name name, size_t parameters, const FunctionTail& tail);

  void add_type(bool is_sure);
  bool names_constructor(const Name& name) const;
  bool follows_sure_type() const;
  bool has_return_type(const Name& name, size_t parameters) const;
  bool annotates_variable(const Name& word) const;

  const Reading& tokens_;
  std::string_view class_name_;
  size_t at_;
  Head head_;
};

}  // namespace assay::extract
