#include "resolve/cmake/expansion.h"

#include <algorithm>

#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

constexpr int kMaxReferenceDepth = 16;

size_t size_of(const Alternative& alternative) { return alternative.text.size(); }

size_t size_of(const Variant& variant) {
  size_t bytes = 0;
  for (const std::string& word : variant.words) bytes += word.size() + 1;
  return bytes;
}

/// Extends each of `heads` with each of the `tails` that can hold together with it.
template <typename Head>
void combine(State& state, std::vector<Head>& heads, const Alternatives& tails, auto&& append) {
  const auto extend = [&](Head& head, const Alternative& tail) {
    state.work.spend_on_text(tail.text.size());
    append(head, tail.text);
    head.is_open |= tail.is_open;
    head.is_union |= tail.is_union;
  };
  if (tails.size() == 1) {
    for (Head& head : heads) extend(head, tails.front());
    return;
  }
  std::vector<Head> combined;
  for (size_t at = 0; at < heads.size(); ++at) {
    const bool is_full = combined.size() + tails.size() + heads.size() - at > kMaxVariants + 1;
    for (const Alternative& tail : tails) {
      const Guard guard = state.guards.both(heads[at].guard, tail.guard);
      if (!state.allows(guard)) continue;
      state.work.spend(1);
      state.work.spend_on_text(size_of(heads[at]));
      Head& head = combined.emplace_back(heads[at]);
      extend(head, tail);
      if (is_full) {
        head.is_open = true;
        break;
      }
      head.guard = guard;
    }
  }
  if (!combined.empty()) heads = std::move(combined);
}

class TextExpander {
 public:
  TextExpander(State& state, std::string_view text) : state_(state), text_(text) {}

  /// Reads to the end, or inside a reference to its closing brace.
  Alternatives read(int depth) {
    Alternatives result(1);
    while (at_ < text_.size()) {
      const size_t stop = plain_end(depth > 0);
      append(result, text_.substr(at_, stop - at_));
      at_ = stop;
      if (at_ == text_.size() || skip("}")) break;
      if (skip("\\")) {
        append(result, read_escape());
      } else if (auto value = read_reference(depth)) {
        // Most references stand first, and have one value, which may be a long list.
        if (value->size() == 1 && result.size() == 1 && result.front().text.empty()) {
          state_.work.spend_on_text(value->front().text.size());
          result.front().text.swap(value->front().text);
        }
        combine(state_, result, *value, [](auto& head, auto& tail) { head.text += tail; });
      } else {
        append(result, text_.substr(at_++, 1));
      }
    }
    return result;
  }

 private:
  static void append(Alternatives& result, std::string_view text) {
    for (Alternative& alternative : result) alternative.text += text;
  }

  /// Where the text from here on stops standing for itself.
  size_t plain_end(bool is_in_reference) const {
    const auto stops = [&](char c) {
      return c == '$' || c == '\\' || (is_in_reference && c == '}');
    };
    return std::find_if(text_.begin() + at_, text_.end(), stops) - text_.begin();
  }

  [[gnu::always_inline]] bool skip(std::string_view prefix) {
    if (!is_same(text_.substr(at_, prefix.size()), prefix)) return false;
    at_ += prefix.size();
    return true;
  }

  std::string_view read_escape() {
    if (at_ == text_.size() || skip("\n")) return "";
    if (skip("n")) return "\n";
    if (skip("r")) return "\r";
    if (skip("t")) return "\t";
    return skip(";") ? "\\;" : text_.substr(at_++, 1);
  }

  std::optional<Alternatives> read_reference(int depth) {
    if (depth >= kMaxReferenceDepth) return std::nullopt;
    if (skip("$ENV{")) return always(unknown("ENV:" + read(depth + 1).front().text));
    if (skip("$CACHE{")) {
      const std::string name = read(depth + 1).front().text;
      const Binding* entry = state_.variables.find_cached(name);
      return entry != nullptr ? entry->alternatives : always(unknown("CACHE:" + name));
    }
    if (!skip("${")) return std::nullopt;
    const size_t start = at_;
    if (const size_t end = plain_end(true); text_.substr(end).starts_with('}')) {
      at_ = end + 1;
      return value_of(text_.substr(start, end - start));
    }
    const Alternatives names = read(depth + 1);
    if (!contains(text_.substr(start, at_ - start), "$")) return value_of(names.front().text);
    Alternatives values;
    for (const Alternative& name : names) {
      state_.computed_reads.insert(name.text);
      for (Alternative& value : value_of(name.text)) {
        value.guard = state_.guards.both(value.guard, name.guard);
        value.is_open |= name.is_open;
        if (values.size() < kMaxVariants) values.push_back(std::move(value));
      }
    }
    return values;
  }

  Alternatives value_of(std::string_view name) {
    if (state_.macro_arguments != nullptr) {
      const auto found = state_.macro_arguments->find(name);
      if (found != state_.macro_arguments->end()) return found->second;
    }
    return state_.read(name);
  }

  State& state_;
  std::string_view text_;
  size_t at_ = 0;
};

bool is_plain(const CMakeArgument& argument) {
  return argument.kind == CMakeArgument::Kind::kBracket ||
         std::ranges::none_of(argument.text, [](char c) { return c == '$' || c == '\\'; });
}

void add_words(const CMakeArgument& argument, const std::string& text, Words& words) {
  if (argument.kind == CMakeArgument::Kind::kUnquoted) {
    split_list(text, words);
  } else {
    words.push_back(text);
  }
}

}  // namespace

Alternatives expand_text(State& state, const CMakeArgument& argument) {
  state.work.spend_on_text(argument.text.size());
  if (is_plain(argument)) {
    Alternatives plain(1);
    plain.front().text = argument.text;
    return plain;
  }
  return TextExpander(state, argument.text).read(0);
}

std::vector<Variant> expand(State& state, std::span<const CMakeArgument> arguments) {
  std::vector<Variant> variants(1);
  variants.front().words.reserve(arguments.size());
  for (const CMakeArgument& argument : arguments) {
    const auto append = [&](auto& variant, auto& text) {
      add_words(argument, text, variant.words);
    };
    if (variants.size() == 1 && is_plain(argument)) {
      state.work.spend_on_text(argument.text.size());
      append(variants.front(), argument.text);
    } else {
      combine(state, variants, expand_text(state, argument), append);
    }
  }
  state.work.spend(variants.size() * arguments.size() / 8);
  return variants;
}

Words expand_flat(State& state, std::span<const CMakeArgument> arguments, std::string_view wanted) {
  Words words;
  state.work.spend(arguments.size() / 8);
  for (const CMakeArgument& argument : arguments) {
    for (const Alternative& alternative : expand_text(state, argument)) {
      if (contains(alternative.text, wanted)) split_list(alternative.text, words);
    }
  }
  return words;
}

}  // namespace assay::resolve::cmake
