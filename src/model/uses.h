#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// Something that a body calls, names or passes. Profiles say which uses assert, name an operator,
/// set a tolerance or require a device. Text fields are positions for Uses::text; 0 is empty.
struct Use {
  enum class Kind : uint8_t {
    kCall,       ///< `name` is the callee, or a statement such as assert, raise or throw.
    kName,       ///< `name` is mentioned and not called; a function may be handed to `callee`.
    kString,     ///< `value` is a one-word literal, bound to the key `name` or passed to `callee`.
    kNumber,     ///< The same for a number; a positional argument's `name` is its position from 1.
    kDecorator,  ///< `value` is its first argument, if that is one literal.
    // How C++ with no framework reports a failure. These have no texts.
    kFailure,        ///< On some path it exits with a status, or notes a failure in a variable.
    kFailingReturn,  ///< On some path it returns false or a status other than zero.
    kResultReturn,   ///< It returns what it has computed.
  };

  Kind kind = Kind::kCall;
  bool is_conditional = false;  ///< Some path through the body does not get here.
  uint16_t count = 1;           ///< Repeats within a body are merged, except numbers.
  int owner = -1;               ///< The body's symbol, or -1 for the file's top level.
  int line = 0;
  uint32_t name = 0;
  uint32_t value = 0;
  uint32_t callee = 0;
  uint32_t requirement = 0;   ///< Into Uses::requirements.
  bool is_ruled_out = false;  ///< It is in a condition under which the body returns at once.
  bool is_dropped = false;    ///< A call, or `==`, whose result a Python statement throws away.

  void serialize(auto& archive) {
    archive(kind, is_conditional, count, owner, line, name, value, callee, requirement,
            is_ruled_out, is_dropped);
  }
};

/// A predicate, such as `has_gpu()`, that must be true for a use to run.
struct Requirement {
  uint32_t name = 0;
  uint32_t outer = 0;  ///< An earlier requirement that must hold too; 0 is none.

  void serialize(auto& archive) { archive(name, outer); }
};

/// The uses of one file.
struct Uses {
  std::vector<Use> all;  ///< By owner, then in source order.
  std::vector<Requirement> requirements{Requirement{}};
  std::string characters;              ///< Every distinct text, end to end.
  std::vector<uint32_t> starts{0, 0};  ///< Where each text starts, and where the last one ends.

  size_t text_count() const { return starts.size() - 1; }
  std::string_view text(uint32_t position) const {
    return {characters.data() + starts[position], starts[position + 1] - starts[position]};
  }
  std::span<const Use> of(int owner) const;

  void serialize(auto& archive) { archive(all, requirements, characters, starts); }
};

/// Whether one of the name's words says that it is a test's, as in RUN_TEST or tst_heap.
bool names_test(std::string_view name);

/// "a.b.c" gives "c".
constexpr std::string_view last_name(std::string_view dotted) {
  return dotted.substr(dotted.rfind('.') + 1);
}

/// "a.b.c" gives "a".
constexpr std::string_view first_name(std::string_view dotted) {
  return dotted.substr(0, dotted.find('.'));
}

}  // namespace assay
