#pragma once

#include <unordered_map>

#include "analyze/registrations/vocabulary.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze {

/// What a macro's definitions do, with those of the macros that they use.
struct BodyTraits {
  bool names_registry = false;  ///< It mentions a registry, a registrar or a factory.
  bool adds = false;            ///< It puts something into a container, or makes an object.
  bool defines_object = false;  ///< It defines a variable, whose initialiser runs before main.
  bool makes_named = false;     ///< It quotes a parameter, and allocates an object.
  bool only_declares = true;    ///< It is empty, or a type, a function or a declaration.
  bool is_excluded = false;     ///< It serves tests or flags, or refers to a registration.
};

class MacroBodies {
 public:
  MacroBodies(const resolve::MacroTable& table, const Vocabulary& vocabulary)
      : table_(table), vocabulary_(vocabulary) {}

  BodyTraits traits(std::string_view name, int depth = 0);
  /// Adds what one definition does.
  void add(const resolve::PlacedMacro& macro, BodyTraits& result, int depth = 0);

 private:
  void add_word(std::string_view word, BodyTraits& traits) const;

  const resolve::MacroTable& table_;
  const Vocabulary& vocabulary_;
  std::unordered_map<std::string_view, BodyTraits> known_;
};

}  // namespace assay::analyze
