// Whether a call from Python that fitted one binding fits another.

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "compare/api/python_api.h"
#include "compare/api/verdict.h"
#include "support/text.h"

namespace assay::compare {
namespace {

struct PythonParameter {
  Signature::Parameter written;
  bool by_position = true;
  bool by_keyword = true;
};

struct PythonCall {
  explicit PythonCall(const std::vector<Signature::Parameter>& all) {
    bool by_position = true;
    for (const Signature::Parameter& one : all) {
      if (one.name == "/") {
        for (PythonParameter& earlier : parameters) earlier.by_keyword = false;
      } else if (one.name.starts_with('*')) {
        if (one.name != "*") rests.push_back(one.name);
        by_position = false;
      } else {
        parameters.push_back({one, by_position, !one.name.empty()});
      }
    }
  }

  bool takes(std::string_view rest) const { return std::ranges::count(rests, rest) != 0; }
  /// The position, or the number of parameters.
  size_t find(const std::string& name) const {
    const auto is_it = [&](auto& one) { return !name.empty() && one.written.name == name; };
    return static_cast<size_t>(std::ranges::find_if(parameters, is_it) - parameters.begin());
  }

  std::vector<PythonParameter> parameters;
  std::vector<std::string> rests;  ///< *args and **kwargs.
};

/// A C++ type as Python sees it, in words without its scopes, references and holders.
std::vector<std::string> python_type(const PythonApi& api, const std::string& type) {
  static const RE2 word(R"((?:\w+::)*(\w+))");
  static const RE2 whole_number(R"(u?int(\d+_t)?|long|short|(un)?signed|s?size_t|ptrdiff_t|int_)");
  std::vector<std::string> words;
  re2::StringPiece rest = type;
  for (std::string next; RE2::FindAndConsume(&rest, word, &next);) {
    if (is_one_of(next, {"const", "shared_ptr", "unique_ptr"})) continue;
    const auto bound = api.classes.find(next);
    if (bound != api.classes.end() && !bound->second.empty()) next = "class " + bound->second;
    if (RE2::FullMatch(next, whole_number)) next = "int";
    if (is_one_of(next, {"double", "float_"})) next = "float";
    if (is_one_of(next, {"string", "string_view", "char"})) next = "str";
    if (next != "int" || words.empty() || words.back() != next) words.push_back(next);
  }
  return words;
}

/// Only where Python surely refuses the old argument. Casters and bases may take anything else.
bool refuses(std::string_view is, std::string_view was) {
  if (is_one_of(is, {"int", "float"}) && is_one_of(was, {"str", "vector", "map"})) return true;
  if (is == "int") return was == "float";
  return is_one_of(is, {"str", "vector", "map"}) && is != was &&
         is_one_of(was, {"bool", "int", "float", "str"});
}

class CallJudge {
 public:
  CallJudge(const PythonApi& base, const PythonCall& old, const PythonApi& head,
            const PythonCall& now)
      : base_(base), head_(head), old_(old), new_(now), is_kept_(now.parameters.size()) {}

  Verdict run() {
    for (size_t at = 0; at < old_.parameters.size(); ++at) {
      if (!follow(at)) return verdict_;
    }
    for (const std::string& rest : old_.rests) {
      if (!new_.takes(rest)) verdict_.add("parameter " + rest + " is gone", true);
    }
    bool has_new = false;
    bool is_required = false;
    for (size_t at = 0; at < is_kept_.size(); ++at) {
      has_new |= !is_kept_[at];
      is_required |= !is_kept_[at] && new_.parameters[at].written.default_value.empty();
    }
    // What took any arguments may have demanded these all along.
    if (is_required) verdict_.add("it has a new parameter with no default", old_.rests.empty());
    if (has_new && !is_required) verdict_.add("it has a new parameter with a default", false);
    return verdict_;
  }

 private:
  /// Returns false once the positions after it say nothing.
  bool follow(size_t at) {
    const PythonParameter& was = old_.parameters[at];
    const std::string& name = was.written.name;
    const std::string label = "parameter " + (name.empty() ? std::to_string(at + 1) : name);
    const size_t count = new_.parameters.size();
    size_t now = new_.find(name);
    if (now == count && was.by_position && at < count &&
        old_.find(new_.parameters[at].written.name) == old_.parameters.size())
      now = at;
    if (now == count) {
      verdict_.add(label + " is gone", !new_.takes(was.by_position ? "*args" : "**kwargs"));
      return !was.by_position;
    }
    const PythonParameter& is = new_.parameters[now];
    if (was.by_position && is.by_position && now != at) {
      verdict_.add(fmt::format("{} moved from position {} to {}", label, at + 1, now + 1), true);
      return false;
    }
    is_kept_[now] = true;
    if (was.by_position && !is.by_position) verdict_.add(label + " is now keyword-only", true);
    if (was.by_keyword && !is.by_keyword) {
      verdict_.add(label + " is now positional-only", true);
    } else if (was.by_keyword && name != is.written.name) {
      verdict_.add(label + " is renamed", true);
    }
    judge_value(label, was.written, is.written);
    return true;
  }

  void judge_value(const std::string& label, const Signature::Parameter& was,
                   const Signature::Parameter& is) {
    const std::vector<std::string> from = python_type(base_, was.type);
    const std::vector<std::string> to = python_type(head_, is.type);
    if (!from.empty() && !to.empty() && from != to && python_type(head_, was.type) != to)
      verdict_.add(label + " has another type", refuses(to.front(), from.front()));
    static const RE2 scopes(R"(\w*::)");
    const auto value = [](std::string text) {
      RE2::GlobalReplace(&text, scopes, "");
      return is_one_of(text, {"none()", "nullptr", "nullopt"}) ? "None" : text;
    };
    if (value(was.default_value) == value(is.default_value)) return;
    verdict_.add(label + (is.default_value.empty() ? " lost its default" : " has a new default"),
                 is.default_value.empty());
  }

  const PythonApi& base_;
  const PythonApi& head_;
  const PythonCall& old_;
  const PythonCall& new_;
  std::vector<bool> is_kept_;
  Verdict verdict_;
};

}  // namespace

Verdict judge_python_call(const PythonApi& base, const std::vector<Signature::Parameter>& were,
                          const PythonApi& head, const std::vector<Signature::Parameter>& are) {
  return CallJudge(base, PythonCall(were), head, PythonCall(are)).run();
}

}  // namespace assay::compare
