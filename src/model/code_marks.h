#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

class Rows;

/// A place that one file alone shows to be worth a look; a row of the `code_marks` view.
struct CodeMark {
  // clang-format off
  enum class Kind : uint8_t {
    kConditionals, kDisabledCode, kCommentedCode, kTodo, kDowncast, kLaunchSetting, kMutableGlobal
  };
  // clang-format on

  Kind kind = Kind::kTodo;
  int line = 0;
  std::string symbol;
  std::string detail;
  int amount = 1;

  void serialize(auto& archive) { archive(kind, line, symbol, detail, amount); }
};

/// A switch, or an if-else chain, whose arms do work rather than look up a value.
struct Branching {
  int line = 0;
  int function = 0;  ///< Into CppStructure::symbols, as are all symbols below.
  bool is_switch = false;
  std::string subject;            ///< The names that every arm tests, separated by spaces.
  std::vector<std::string> arms;  ///< The names that set each arm apart, likewise.

  void serialize(auto& archive) { archive(line, function, is_switch, subject, arms); }
};

struct Deprecation {
  static constexpr int kWholeFile = -1;

  int symbol = kWholeFile;
  int line = 0;
  std::string note;
  bool names_replacement = false;

  void serialize(auto& archive) { archive(symbol, line, note, names_replacement); }
};

/// Lines between which the compiler's warning about deprecated uses is turned off.
struct MutedLines {
  int first = 0;
  int last = 0;

  void serialize(auto& archive) { archive(first, last); }
};

/// What a class's tokens say beyond its symbol.
struct ClassNote {
  int symbol = 0;
  bool has_parameter_base = false;  ///< It derives from one of its template parameters.
  bool has_member_macro = false;    ///< A macro in its body may declare a destructor.

  void serialize(auto& archive) { archive(symbol, has_parameter_base, has_member_macro); }
};

/// Signs of how a C-family file is designed and kept.
struct CodeMarks {
  std::vector<CodeMark> marks;
  std::vector<Branching> branchings;
  std::vector<Deprecation> deprecations;
  std::vector<MutedLines> muted;  ///< In order, and apart from each other.
  std::vector<ClassNote> class_notes;
  std::vector<int> singleton_accessors;
  std::vector<int> unreferenced_functions;  ///< Internal ones that the file itself never names.
  std::vector<std::string> named_headers;   ///< File names in strings and macro bodies.
  std::vector<int> advice_lines;            ///< Of the strings that tell what to use instead.
  /// The strings that are one snake_case name, as keys and bindings are; separated by spaces.
  std::string quoted_names;
  bool has_computed_include = false;

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) {
    archive(marks, branchings, deprecations, muted, class_notes, singleton_accessors,
            unreferenced_functions, named_headers, advice_lines, quoted_names,
            has_computed_include);
  }
};

}  // namespace assay
