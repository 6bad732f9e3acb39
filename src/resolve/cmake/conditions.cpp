#include "resolve/cmake/conditions.h"

#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

using Truth = std::optional<bool>;

constexpr int kMaxConditionNesting = 50;
/// A test that depends on more conditions than this is shown as it is written.
constexpr uint32_t kMaxExactDepth = 8;

Truth constant_truth(std::string_view text) {
  if (text.ends_with("-NOTFOUND")) return false;
  if (const auto number = to_integer(text)) return *number != 0;
  static const RE2 fraction(R"([-+]?\d*\.\d+|[-+]?\d+\.)");
  if (contains(text, ".") && RE2::FullMatch(text, fraction))
    return text.find_first_of("123456789") != std::string_view::npos;
  if (text.size() > std::string_view("NOTFOUND").size()) return std::nullopt;
  const std::string upper = to_upper(text);
  if (is_one_of(upper, {"ON", "YES", "TRUE", "Y"})) return true;
  if (is_one_of(upper, {"", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"})) return false;
  return std::nullopt;
}

bool is_certain(const Alternative& value) { return !value.is_open && is_known(value.text); }

/// Whether a value that is known in part, as dev-${MAJOR}, starts as no false constant does.
bool starts_as_true(std::string_view text) {
  const std::string start = to_upper(text.substr(0, text.find("${")));
  const auto may_become = [&](std::string_view name) { return name.starts_with(start); };
  return !start.empty() && is_letter(start.front()) && !text.ends_with("NOTFOUND") &&
         std::ranges::none_of(std::array{"OFF", "FALSE", "IGNORE", "NOTFOUND"}, may_become);
}

bool is_unary_test(std::string_view name) {
  return is_one_of(name, {"EXISTS", "DEFINED", "COMMAND", "TARGET", "POLICY", "TEST",
                          "IS_DIRECTORY", "IS_ABSOLUTE", "IS_SYMLINK"});
}

bool is_binary_test(const CMakeArgument& argument) {
  const std::string_view name = argument.text;
  return argument.kind == CMakeArgument::Kind::kUnquoted && is_macro_case(name) &&
         (name.ends_with("EQUAL") || name.ends_with("LESS") || name.ends_with("GREATER") ||
          is_one_of(name, {"MATCHES", "IN_LIST", "IS_NEWER_THAN"}));
}

std::vector<int64_t> version_parts(std::string_view version) {
  std::vector<int64_t> parts;
  for (const std::string_view part : split(version, '.')) {
    parts.push_back(to_integer(part.substr(0, part.find_first_not_of("0123456789"))).value_or(0));
  }
  while (!parts.empty() && parts.back() == 0) parts.pop_back();
  return parts;
}

Truth compare(std::string_view test, const std::string& left, const std::string& right) {
  if (test == "IN_LIST")
    return left.empty() && !right.empty() ? contains(";" + right + ";", ";;")
                                          : has_word(list_items(right), left);
  std::strong_ordering order = left <=> right;
  if (test.starts_with("VERSION_")) {
    if (left.starts_with('-') || right.starts_with('-')) return std::nullopt;
    order = version_parts(left) <=> version_parts(right);
  } else if (!test.starts_with("STR")) {
    if (left.empty() || right.empty() || is_letter(left.front()) || is_letter(right.front()))
      return false;
    if (!to_integer(left) || !to_integer(right)) return std::nullopt;
    order = *to_integer(left) <=> *to_integer(right);
  }
  if (std::is_eq(order)) return test.ends_with("EQUAL");
  return contains(test, std::is_lt(order) ? "LESS" : "GREATER");
}

class Condition {
 public:
  Condition(State& state, std::span<const CMakeArgument> arguments)
      : state_(state), guards_(state.guards), arguments_(arguments) {}

  // AND and OR have the same precedence.
  Guard read_formula(int nesting) {
    Guard result = read_test(nesting);
    while (at_ < arguments_.size()) {
      if (skip("AND")) {
        result = guards_.both(result, read_test(nesting));
      } else if (skip("OR")) {
        result = guards_.either(result, read_test(nesting));
      } else if (skip(")")) {
        break;
      } else {
        stamps_.clear();
        result = undecided(at_++);
      }
    }
    return result;
  }

 private:
  /// Where one test is known to pass and to fail.
  struct Outcome {
    Guard passes = kNever;
    Guard fails = kNever;
    bool has_unknown = false;
  };

  bool skip(std::string_view word) {
    if (at_ == arguments_.size() || !arguments_[at_].is(word)) return false;
    ++at_;
    return true;
  }

  Guard read_test(int nesting) {
    bool is_negated = false;
    while (skip("NOT")) is_negated = !is_negated;
    Guard result = kNever;
    if (nesting < kMaxConditionNesting && skip("(")) {
      result = read_formula(nesting + 1);
    } else if (at_ < arguments_.size()) {
      result = read_simple_test();
    }
    return is_negated ? guards_.negate(result) : result;
  }

  Guard read_simple_test() {
    const size_t first = at_;
    const auto rest = arguments_.subspan(at_);
    outcome_ = {};
    stamps_.clear();
    if (rest.size() >= 3 && is_binary_test(rest[1])) {
      at_ += 3;
      test_pair(rest[0], rest[1].text, rest[2]);
    } else if (rest.size() >= 2 && is_unary_test(rest[0].text)) {
      at_ += 2;
      test_property(rest[0].text, rest[1]);
    } else {
      ++at_;
      test_truth(rest[0]);
    }
    if (outcome_.has_unknown) return undecided(first);
    if (outcome_.passes == kNever || outcome_.fails == kNever) {
      return outcome_.passes == kNever ? kNever : kAlways;
    }
    const bool is_short =
        guards_.depth(outcome_.passes) <= guards_.depth(state_.path) + kMaxExactDepth;
    return is_short ? outcome_.passes : undecided(first);
  }

  /// The test from `first` to here as a condition of its own, until its variables change.
  Guard undecided(size_t first) {
    std::string text;
    for (const CMakeArgument& argument : arguments_.subspan(first, at_ - first)) {
      const std::string_view quote = argument.kind == CMakeArgument::Kind::kUnquoted ? "" : "\"";
      const Alternatives values = expand_text(state_, argument);
      const bool is_name =
          values.size() == 1 && is_certain(values[0]) && is_identifier(values[0].text);
      text.append(text.empty() ? "" : " ").append(quote);
      text.append(is_name ? values[0].text : argument.text).append(quote);
      for (const Alternative& value : values)
        stamps_.append(" #").append(std::to_string(hash64(value.text)));
      if (argument.text.starts_with("${")) {
        note_stamp(std::string_view(argument.text).substr(2, argument.text.find('}') - 2));
      }
    }
    return guards_.condition(text + stamps_, text);
  }

  bool note_stamp(std::string_view name) {
    const Binding* binding = state_.variables.find(name);
    if (binding != nullptr) stamps_.append(" ").append(std::to_string(binding->stamp));
    return binding != nullptr;
  }

  void record(Guard guard, Truth truth) {
    if (!truth) {
      outcome_.has_unknown = true;
    } else {
      Guard& side = *truth ? outcome_.passes : outcome_.fails;
      side = guards_.either(side, guard);
    }
  }

  /// An unquoted word stands for the variable of that name. One that nothing here has set may
  /// come from the user or the platform, if `may_be_outside` says that it looks like a name.
  Alternatives operand(const CMakeArgument& argument, bool (*may_be_outside)(std::string_view)) {
    Alternatives values;
    for (Alternative& word : expand_text(state_, argument)) {
      const bool is_variable = argument.kind == CMakeArgument::Kind::kUnquoted &&
                               (note_stamp(word.text) || may_be_outside(word.text));
      if (!is_variable) {
        values.push_back(std::move(word));
        continue;
      }
      if (word.text != argument.text) state_.computed_reads.insert(word.text);
      for (Alternative& value : state_.read(word.text)) {
        value.guard = guards_.both(value.guard, word.guard);
        value.is_open |= word.is_open;
        if (state_.allows(value.guard)) values.push_back(std::move(value));
      }
    }
    return values;
  }

  void test_truth(const CMakeArgument& argument) {
    const auto is_name = [](std::string_view word) { return !constant_truth(word); };
    const bool is_quoted = argument.kind != CMakeArgument::Kind::kUnquoted;
    for (const Alternative& value : operand(argument, is_name)) {
      Truth truth = constant_truth(value.text);
      // A variable is false only for the named constants and a plain 0.
      const bool is_number = !value.text.empty() && is_digit(value.text.back());
      if (is_number && value.text != "0" && truth == false && value.text != argument.text)
        truth = is_known(argument.text) && !is_quoted ? Truth(true) : Truth();
      else if (!truth && !is_quoted)
        truth = true;
      const bool is_held = !is_quoted && !value.is_open && is_known(argument.text);
      if (!is_certain(value)) truth = is_held && starts_as_true(value.text) ? Truth(true) : Truth();
      record(value.guard, truth);
    }
  }

  Truth exists(std::string_view test, const std::string& word) const {
    const auto path = state_.tree_path(word);
    if (!path) return std::nullopt;
    const FolderIndex& folders = state_.folders;
    if (folders.gitlink_at(*path) != nullptr) return std::nullopt;
    if (folders.is_folder(*path)) return true;
    if (folders.tree().has_file(*path)) return test == "EXISTS";
    // What else is absent may be downloaded or generated.
    const Language language = language_of(*path);
    const bool is_code =
        language == Language::kCMake || (is_c_family(language) && !is_header(*path));
    const std::string_view folder = parent_folder(*path);
    return (is_code && folders.is_folder(folder)) || folders.find(folder) ? Truth(false) : Truth();
  }

  void test_property(std::string_view test, const CMakeArgument& argument) {
    for (const Alternative& word : expand_text(state_, argument)) {
      if (!is_certain(word)) {
        record(word.guard, std::nullopt);
      } else if (test == "DEFINED") {
        note_stamp(word.text);
        for (const Alternative& value : state_.read(word.text)) {
          record(guards_.both(word.guard, value.guard),
                 value.text == unknown(word.text) ? Truth() : Truth(!value.is_unset));
        }
      } else if (test == "EXISTS" || test == "IS_DIRECTORY") {
        record(word.guard, exists(test, word.text));
      } else {
        record(word.guard, test == "IS_ABSOLUTE" ? Truth(word.text.starts_with('/')) : Truth());
      }
    }
  }

  /// Each test clears the groups of the one before.
  void set_groups(Guard guard, std::span<const re2::StringPiece> groups, bool are_unknown) {
    constexpr size_t kGroups = 10;
    for (size_t at = 0; at < kGroups; ++at) {
      const std::string name = "CMAKE_MATCH_" + std::to_string(at);
      if (at >= groups.size() && state_.variables.find(name) == nullptr) break;
      const std::string text = at < groups.size() ? std::string(groups[at]) : "";
      state_.variables.assign(name, {{guard, are_unknown ? uncomputed(name) : text}}, state_.path);
    }
  }

  Truth matches(const std::string& text, const std::string& pattern, Guard guard) {
    const RE2* expression = state_.pattern(pattern);
    if (expression == nullptr) return std::nullopt;
    std::vector<re2::StringPiece> groups(1 + std::min(expression->NumberOfCapturingGroups(), 9));
    if (!expression->Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(),
                           static_cast<int>(groups.size()))) {
      groups.clear();
    }
    set_groups(guard, groups, false);
    return !groups.empty();
  }

  void test_pair(const CMakeArgument& left, std::string_view test, const CMakeArgument& right) {
    const auto is_long_name = [](std::string_view word) {
      return is_macro_case(word) && contains(word, "_");
    };
    Alternatives firsts = operand(left, is_known(left.text) ? &is_identifier : +is_long_name);
    // A word that names no variable stands for itself.
    for (Alternative& first : firsts) {
      if (first.is_unset) first.text = left.text;
    }
    const Alternatives seconds = test == "MATCHES"   ? expand_text(state_, right)
                                 : test == "IN_LIST" ? operand(right, is_identifier)
                                                     : operand(right, is_long_name);
    for (const Alternative& first : firsts) {
      for (const Alternative& second : seconds) {
        const Guard guard = guards_.both(first.guard, second.guard);
        if (!state_.allows(guard)) continue;
        state_.work.spend_on_text(first.text.size() + second.text.size());
        if (!is_certain(first) || !is_certain(second)) {
          if (test == "MATCHES") set_groups(kAlways, {}, true);
          return record(guard, std::nullopt);
        }
        record(guard, test == "MATCHES" ? matches(first.text, second.text, guard)
                                        : compare(test, first.text, second.text));
      }
    }
  }

  State& state_;
  Guards& guards_;
  std::span<const CMakeArgument> arguments_;
  size_t at_ = 0;
  Outcome outcome_;
  std::string stamps_;
};

}  // namespace

Guard evaluate_condition(State& state, std::span<const CMakeArgument> arguments) {
  state.work.spend(arguments.size() / 2);
  return Condition(state, arguments).read_formula(0);
}

}  // namespace assay::resolve::cmake
