#include <algorithm>
#include <map>
#include <set>

#include "analyze/conform/code/readers.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// A loop over at most this many elements is bookkeeping, not a missed vector instruction.
constexpr double kSmallLoop = 64;
constexpr ptrdiff_t kMaxTypeTokens = 24;

/// The tensors of one name, which the variants and helpers of a kernel give to the same memory.
struct GlobalTensor {
  std::string_view address;  ///< The pointer that it is bound to.
  std::optional<Site> bound, read, written;
  bool is_used = false;  ///< Other than to declare or bind it.
};

class KernelReader {
 public:
  KernelReader(const Implementation& code, Evidence& evidence)
      : code_(code), vocabulary_(code.vocabulary()), evidence_(evidence) {}

  void read() {
    const std::vector<const SourceFile*> files = code_.files_of("kernel");
    for (const SourceFile* file : files) read_declarations(*file);
    for (const SourceFile* file : files) {
      read_uses(*file);
      for (const Call& call : file->calls) read_call(*file, call);
      read_scalar_loops(*file);
    }
    for (const auto& [name, tensor] : tensors_) add_path(name, tensor);
  }

 private:
  GlobalTensor* tensor_named(std::string_view name) {
    const auto found = tensors_.find(name);
    return found == tensors_.end() ? nullptr : &found->second;
  }

  void read_declarations(const SourceFile& file) {
    for (const Token& token : file.code()) {
      if (token.kind != TokenKind::kIdentifier) continue;
      if (vocabulary_.is("entry_keyword", token.text)) read_entry(file, token);
      if (!vocabulary_.is("global_tensor", token.text)) continue;
      ptrdiff_t at = 1;
      while (at < kMaxTypeTokens && !is_one_of(file.beside(&token, at).text, {">", ">>"})) ++at;
      for (; file.beside(&token, at + 1).kind == TokenKind::kIdentifier; at += 2) {
        const std::string_view after = file.beside(&token, at + 2).text;
        if (!is_one_of(after, {",", ";", "="})) break;
        tensors_.try_emplace(file.beside(&token, at + 1).text);
        if (after != "," || !is_one_of(file.beside(&token, at + 4).text, {",", ";"})) break;
      }
    }
  }

  void read_uses(const SourceFile& file) {
    for (const Token& token : file.code()) {
      GlobalTensor* tensor = token.is_word() ? tensor_named(token.text) : nullptr;
      if (tensor == nullptr || tensor->is_used) continue;
      tensor->is_used =
          !file.declares(token) && !vocabulary_.is("binds_global", file.beside(&token, 2).text);
    }
  }

  void read_entry(const SourceFile& file, const Token& keyword) {
    ptrdiff_t at = 1;
    while (at < kMaxTypeTokens && !file.beside(&keyword, at + 1).is("(")) ++at;
    const Token& name = file.beside(&keyword, at);
    if (name.is_word()) evidence_.fact(file.site(name.line), "part", name.text, "kernel");
  }

  void read_call(const SourceFile& file, const Call& call) {
    const std::string_view name = call.name->text;
    const int line = call.name->line;
    GlobalTensor* receiver = tensor_named(call.receiver);
    if (vocabulary_.is("copies", name)) {
      read_copy(file, call);
    } else if (vocabulary_.is("allocates_buffers", name)) {
      const std::vector<Tokens> arguments = arguments_of(call.arguments);
      if (arguments.size() != 3) return;
      const auto count = code_.evaluate(arguments[1], file);
      const auto named = code_.constants(variable_in(arguments[1]), file);
      evidence_.fact(
          named.size() == 1 ? named[0].file->site(named[0]->name->line) : file.site(line),
          "buffers", named.size() == 1 ? variable_of(arguments[1]) : variable_of(arguments[0]),
          count ? format_number(*count) : std::string(kOpenList));
    } else if (receiver != nullptr && vocabulary_.is("binds_global", name)) {
      receiver->bound = file.site(line);
      receiver->address = address_in(call.arguments);
    } else if (vocabulary_.is("vector_apis", name) && calls_toolkit(file, call) &&
               computed_.insert(name).second) {
      evidence_.fact(file.site(line), "compute", name);
    }
  }

  /// A kernel's class or method may share its name with an API.
  bool calls_toolkit(const SourceFile& file, const Call& call) const {
    return !call.arguments.empty() && !code_.is_own(*call.name, file) &&
           (call.receiver.empty() || vocabulary_.is("api_namespaces", call.receiver));
  }

  static std::string_view address_in(Tokens arguments) {
    const auto star = std::ranges::find(arguments, "*", &Token::text);
    return variable_of(star == arguments.end() ? arguments : Tokens(star, arguments.end()));
  }

  void read_copy(const SourceFile& file, const Call& call) {
    const std::vector<Tokens> arguments = arguments_of(call.arguments);
    if (arguments.size() < 3) return;
    GlobalTensor* target = tensor_named(variable_of(arguments[0]));
    GlobalTensor* source = tensor_named(variable_of(arguments[1]));
    if (target != nullptr && !target->written) target->written = file.site(call.name->line);
    if (source != nullptr && !source->read) source->read = file.site(call.name->line);
    if ((target != nullptr || source != nullptr) && computed_.insert(call.name->text).second) {
      evidence_.fact(file.site(call.name->line), "copy", call.name->text,
                     vocabulary_.is("padded_copies", call.name->text) ? "padded" : "whole blocks");
    }
  }

  void add_path(std::string_view name, const GlobalTensor& tensor) {
    if (tensor.read) evidence_.fact(*tensor.read, "copy_in", name);
    if (tensor.written) {
      const Pattern& scratch = vocabulary_.pattern("scratch_name");
      const bool is_scratch = scratch.matches(name) || scratch.matches(tensor.address);
      evidence_.fact(*tensor.written, "copy_out", name, is_scratch ? "scratch" : "result")
          .qualifier = tensor.read ? "read back" : "";
    }
    if (tensor.bound && !tensor.is_used)
      evidence_.fact(*tensor.bound, "idle_tensor", name, tensor.address);
  }

  /// Whether the loop's own variable picks the element, over more than a few elements.
  bool walks_elements(const SourceFile& file, const Block& loop, const Call& access) const {
    const Tokens head = loop.condition;
    const auto equals = std::ranges::find(head, "=", &Token::text);
    const auto less = std::ranges::find(head, "<", &Token::text);
    if (equals == head.end() || equals == head.begin() || less == head.end()) return false;
    const Tokens bound(less + 1, std::ranges::find(less, head.end(), ";", &Token::text));
    return has_token(access.arguments, (equals - 1)->text) &&
           code_.evaluate(bound, file).value_or(kSmallLoop + 1) > kSmallLoop &&
           !vocabulary_.pattern("few_name").matches(variable_of(bound));
  }

  /// The most deeply nested one of each function.
  void read_scalar_loops(const SourceFile& file) {
    std::map<std::string, std::pair<int, Fact>> deepest;
    const Block* last = nullptr;
    for (const Call& call : file.calls) {
      if (!vocabulary_.is("scalar_accesses", call.name->text)) continue;
      const Block* loop = nullptr;
      int depth = 0;
      for (const Block* block = file.block_at(call.name); block; block = file.parent_of(*block)) {
        if (block->is_loop && depth++ == 0) loop = block;
      }
      if (loop == nullptr || loop == last || !walks_elements(file, *loop, call)) continue;
      last = loop;
      const Site site = file.site(loop->line);
      auto& [known_depth, fact] = deepest[site.symbol];
      if (depth <= known_depth) continue;
      known_depth = depth;
      fact = {site,
              "scalar_loop",
              std::string(call.name->text),
              tensors_.contains(call.receiver) ? "global" : "local",
              "",
              {}};
    }
    for (auto& [function, found] : deepest) evidence_.facts.push_back(std::move(found.second));
  }

  const Implementation& code_;
  const Vocabulary& vocabulary_;
  Evidence& evidence_;
  std::map<std::string_view, GlobalTensor> tensors_;
  std::set<std::string_view> computed_;
};

}  // namespace

void read_kernel(const Implementation& code, Evidence& evidence) {
  KernelReader(code, evidence).read();
}

}  // namespace assay::analyze::conform
