#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// A node of the rough syntax tree that uses of names are kept in. Trees are flat: a term is
/// followed by its children. Long chains and qualified names are siblings, so trees stay shallow.
struct Term {
  enum class Kind : uint8_t {
    kOther,  ///< Its children are uses, and nothing is known of its type.

    kName,     ///< Children: template arguments.
    kPath,     ///< Children: the kName of each part of a qualified name.
    kType,     ///< Child: a name, kBuiltin, kAuto or kDecltype.
    kBuiltin,  ///< `name` is the type in its shortest spelling.
    kAuto,
    kDecltype,   ///< Child: the expression.
    kSignature,  ///< A function type. Children: the result, then the parameters.

    kLiteral,  ///< `name` is its type.
    kString,   ///< `name` is its content, if that is one short word.
    kThis,
    kList,    ///< Braces around values.
    kUnary,   ///< `name` is the operator.
    kCast,    ///< Children: the type, the value.
    kNew,     ///< Children: the type, then a kCall.
    kLambda,  ///< Children: captures and parameters, the result's kType, a kBlock.
    kChain,   ///< Children: a value, then the steps below, applied from left to right.
    kCall,    ///< Children: the arguments.
    kLaunch,  ///< Children: what stands in `<<< >>>`.
    kMember,  ///< Child: the name after `.` or `->`.
    kIndex,
    kOperator,     ///< `name` is the operator. Child: its right side.
    kConditional,  ///< Children: the two results.

    kBlock,
    kVariable,  ///< Children: the kType, then a value or a kCall.
    kBindings,  ///< `auto [a, b]`. Children: the value, then a kName for each.
    kReturn,
    kInitializer,     ///< Of a member or a base. Children: its name, a kCall.
    kAlias,           ///< Of a type or a namespace. Child: what it stands for.
    kUsing,           ///< Child: the name.
    kUsingNamespace,  ///< Child: the name.

    kOwned,          ///< A root. `line` holds the symbol that it belongs to, or -1.
    kTemplateHead,   ///< Children: kTypeParameter.
    kTypeParameter,  ///< Also for a value. Child: the default.
    kDeclarator,     ///< Child: the declared name, if it has qualifiers or template arguments.
    kBase,           ///< Child: the kType.
  };

  enum Flag : uint8_t {
    // Of kType; kPack is also of kTypeParameter, and of a value that `...` follows.
    kPointers = 3,
    kConst = 4,
    kReference = 8,
    kMovable = 16,
    kPack = 32,
    kArray = 64,  ///< A reference to an array, which also counts as a pointer.
    // Of one kind each.
    kHasAngles = 1,  ///< kName
    kGlobal = 1,     ///< kPath
    kArrow = 1,      ///< kMember
    kBraces = 1,     ///< kCall
    kZero = 1,       ///< kLiteral
    kElement = 1,    ///< kVariable, kBindings: it ranges over its value.
    kUnwrapped = 2,  ///< kVariable: a macro's argument, which takes its value from the next one.
    kOpen = 1,       ///< kOwned: an inline namespace, or an enum that is not scoped.
    kDeleted = 2,    ///< kOwned
    kExplicit = 4,   ///< kOwned
    kMutable = 8,    ///< kOwned
  };

  class Children;

  Kind kind = Kind::kOther;
  uint8_t flags = 0;
  uint32_t name = 0;  ///< 0 is the empty name.
  uint32_t size = 1;  ///< Itself and all below it.
  int line = 0;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  bool is_name() const { return kind == Kind::kName || kind == Kind::kPath; }
  /// Null if it has no children.
  const Term* first() const { return size > 1 ? this + 1 : nullptr; }
  /// The first child of that kind, or null.
  const Term* find(Kind wanted) const;
  /// The last kName of a name.
  const Term& last_part() const;
  Children children() const;
};

/// A run of siblings.
class Term::Children {
 public:
  struct Iterator {
    const Term* at;
    const Term& operator*() const { return *at; }
    void operator++() { at += at->size; }
    bool operator==(const Iterator&) const = default;
  };

  Children() = default;
  explicit Children(std::span<const Term> terms)
      : begin_(terms.data()), end_(terms.data() + terms.size()) {}

  Iterator begin() const { return {begin_}; }
  Iterator end() const { return {end_}; }
  bool empty() const { return begin_ == end_; }
  /// Removes the first and returns it; null if there is none.
  const Term* take() {
    if (empty()) return nullptr;
    const Term* taken = begin_;
    begin_ += taken->size;
    return taken;
  }
  const Term* peek() const { return empty() ? nullptr : begin_; }

 private:
  const Term* begin_ = nullptr;
  const Term* end_ = nullptr;
};

inline Term::Children Term::children() const { return Children({this + 1, size - 1}); }

/// What a C-family file says of names, with nothing looked up. A tree has millions of terms, so
/// they are packed into about four bytes each.
struct FileTerms {
  std::string names;         ///< Each is followed by a newline. The first is empty.
  std::string declarations;  ///< What other files need: one kOwned for each symbol, with its types.
  std::string directives;    ///< A kOwned for each `using` and namespace alias outside functions.
  std::string bodies;        ///< A kOwned for each body, initialiser and run of loose code.

  void serialize(auto& archive) { archive(names, declarations, directives, bodies); }
};

std::string pack_terms(std::span<const Term> terms);
/// `names` gives the number that each of the file's names is to have.
std::vector<Term> unpack_terms(std::string_view packed, std::span<const uint32_t> names);

}  // namespace assay
