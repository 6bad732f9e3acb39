#include "extract/docs/parameters.h"

#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract {
namespace {

using Status = DocumentedParameter::Status;

/// One comment may serve a run of overloads; this many are looked at.
constexpr int kMaxOverloads = 16;

bool is_command(std::string_view text, std::initializer_list<std::string_view> names) {
  if (!text.starts_with('\\') && !text.starts_with('@')) return false;
  text.remove_prefix(1);
  return is_one_of({text.begin(), std::ranges::find_if_not(text, is_letter)}, names);
}

/// A binding's comment may describe the method that Ruby or PHP sees, in that language's notation.
bool is_foreign_notation(std::string_view line) {
  static const RE2 typed(
      R"(^(call-seq:|@return +\[[A-Za-z][\w:<>, ]*\] *$|@param +([\w\\|?]+ +)?\$\w|)"
      R"(@param +\w+ +\[[A-Z][a-z][\w:<>, ]*\]))");
  static const RE2 direction(R"((?i)\[(in|out|inout|input|output|optional|required)\b)");
  return RE2::PartialMatch(line, typed) && !RE2::PartialMatch(line, direction);
}

/// Whether a declaration was commented out below its comment, which then describes nothing.
bool ends_in_dead_declaration(const CommentBlock& block) {
  static const RE2 declaration(R"(^[\w:<>,*&~ ]*(\(.*)?\)[\w =]*;$)", RE2::Latin1);
  const std::string_view last = trim(block.source.substr(block.source.rfind('\n') + 1));
  return last.starts_with("//") && !last.starts_with("///") &&
         RE2::PartialMatch(trim(last.substr(2)), declaration);
}

std::vector<DocumentedParameter> named_parameters(const CommentBlock& block) {
  static const RE2 command(R"(^.param\s*(?:\[[^\]]*\]\s*)*:?\s*[*&`]*([A-Za-z_]\w*(?:,\w+)*))");
  std::vector<DocumentedParameter> parameters;
  for (const auto& [line, text] : block.lines()) {
    // These say that the comment is about something other than what follows it.
    if (is_command(text, {"fn", "def", "name", "typedef", "class", "file", "defgroup"})) return {};
    if (is_foreign_notation(text)) return {};
    std::string names;
    if (!is_command(text, {"param"}) || !RE2::PartialMatch(text, command, &names)) continue;
    for (const std::string_view name : split(names, ',')) {
      parameters.push_back({line, std::string(name), {}, Status::kFound, {}});
    }
  }
  return parameters;
}

class ParameterCheck {
 public:
  ParameterCheck(const TokenizedFile& file, const ParsedFile& parsed)
      : file_(file), parsed_(parsed) {
    for (size_t index = 0; index < parsed.spans.size(); ++index) {
      const Symbol& symbol = parsed.structure.symbols[index];
      if (symbol.is_callable() && !symbol.has(Symbol::kMacroHead)) {
        functions_.emplace(parsed.spans[index].first, index);
      }
    }
  }

  /// Returns false if the block stands above no function.
  bool judge(const CommentBlock& block, std::vector<DocumentedParameter>& parameters) const {
    const auto found = functions_.find(block.next_token);
    if (found == functions_.end() || file_.code[block.next_token].is_disabled) return false;
    const Symbol& function = parsed_.structure.symbols[found->second];
    if (function.first_line > block.end_line + 2 || has_definition_between(block)) return false;
    if (function.first_line > block.end_line + 1 && ends_in_dead_declaration(block)) return false;

    const StringSet words = declared_words(found->second);
    const bool has_unnamed = std::ranges::count(function.parameters, "") > 0;
    for (DocumentedParameter& parameter : parameters) {
      parameter.function = function.qualified_name;
      if (words.contains(parameter.name)) continue;
      // In "\param the size", the name was left out rather than wrong.
      const bool is_prose = is_one_of(to_lower(parameter.name),
                                      {"the", "a", "an", "none", "void", "null", "no", "if", "n"});
      const bool is_open = has_unnamed || words.contains("...") || words.contains("#");
      parameter.status = is_open || is_prose ? Status::kUnknown : Status::kMissing;
    }
    suggest(function, parameters);
    return true;
  }

 private:
  bool has_definition_between(const CommentBlock& block) const {
    const auto next =
        std::ranges::upper_bound(file_.directives, block.end_line, {}, &Directive::line);
    return next != file_.directives.end() && next->next_token == block.next_token &&
           next->name == "define";
  }

  /// All words of the function's head and of the overloads after it: also template parameters and
  /// those of a callback. "#" stands for a macro that may hide parameters.
  StringSet declared_words(size_t index) const {
    StringSet words;
    const std::string& name = parsed_.structure.symbols[index].name;
    for (int overloads = 0; overloads < kMaxOverloads; ++overloads) {
      const SymbolTokens& span = parsed_.spans[index];
      for (uint32_t at = span.first; at < span.body; ++at) {
        const Token& token = file_.code[at];
        words.emplace(token.text);
        const bool starts_parameter =
            at > span.name && is_one_of(file_.code[at - 1].text, {"(", ","});
        if (starts_parameter && is_macro_case(token.text) && at + 1 < span.body &&
            is_one_of(file_.code[at + 1].text, {"(", ",", ")"})) {
          words.emplace("#");
        }
      }
      const auto next = functions_.find(span.end);
      if (next == functions_.end() || parsed_.structure.symbols[next->second].name != name ||
          std::ranges::binary_search(file_.comments, span.end, {}, &Comment::next_token)) {
        break;
      }
      index = next->second;
    }
    return words;
  }

  /// A wrong name means the one undocumented parameter that holds it. When as many names are wrong
  /// as parameters are undocumented, the others pair up in order, if each pair has its place or its
  /// first letters in common.
  static void suggest(const Symbol& function, std::vector<DocumentedParameter>& parameters) {
    StringSet documented;
    std::vector<DocumentedParameter*> wrong;
    for (DocumentedParameter& parameter : parameters) {
      documented.insert(parameter.name);
      if (parameter.status == Status::kMissing) wrong.push_back(&parameter);
    }
    std::vector<std::string> left = function.parameters;
    std::erase_if(left, [&](const std::string& name) { return documented.contains(name); });
    for (DocumentedParameter* parameter : wrong) {
      const auto holds_it = [&](const std::string& name) {
        return parameter->name.size() > 2 && contains(to_lower(name), to_lower(parameter->name));
      };
      if (std::ranges::count_if(left, holds_it) == 1)
        parameter->meant = *std::ranges::find_if(left, holds_it);
    }
    if (left.size() != wrong.size()) return;
    for (size_t at = 0; at < wrong.size(); ++at) {
      const auto place = static_cast<size_t>(wrong[at] - parameters.data());
      const bool is_in_place =
          place < function.parameters.size() && function.parameters[place] == left[at];
      if (wrong[at]->meant.empty() &&
          (is_in_place || contains(left[at], wrong[at]->name.substr(0, 3))))
        wrong[at]->meant = left[at];
    }
  }

  const TokenizedFile& file_;
  const ParsedFile& parsed_;
  std::map<uint32_t, size_t> functions_;  ///< By first token.
};

}  // namespace

std::vector<DocumentedParameter> check_parameters(const TokenizedFile& file,
                                                  const ParsedFile& parsed,
                                                  const std::vector<CommentBlock>& blocks) {
  if (!contains(file.source, "@param") && !contains(file.source, "\\param")) return {};
  const ParameterCheck check(file, parsed);
  std::vector<DocumentedParameter> all;
  for (size_t at = 0; at < blocks.size(); ++at) {
    const CommentBlock& block = blocks[at];
    // Of two comments above a function, the first may be that of a function commented out.
    const bool is_last = at + 1 == blocks.size() || blocks[at + 1].next_token != block.next_token;
    if (block.is_trailing || !is_last) continue;
    std::vector<DocumentedParameter> parameters = named_parameters(block);
    if (!parameters.empty() && check.judge(block, parameters)) {
      std::ranges::move(parameters, std::back_inserter(all));
    }
  }
  return all;
}

}  // namespace assay::extract
