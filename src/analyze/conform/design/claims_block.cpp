#include "analyze/conform/design/claims_block.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

using config::Setting;

constexpr size_t kMaxBlockBytes = size_t{16} << 10;

struct Key {
  std::string_view name;
  std::string_view claim;
  std::string_view choices;  ///< Separated by ", "; empty if the values are names in the code.
};

constexpr Key kKeys[] = {
    {"unit", "unit", "vector, cube, cpu"},
    {"form", "form", "queues, simt, registers, template"},
    {"pipeline", "pipeline", "synchronous, pipelined, double-buffered"},
    {"intermediates", "intermediates", "on-chip, global"},
    {"cores", "cores", "one, several"},
    {"precision", "precision", "float32"},
    {"rounding", "rounding", "none, rint, round, floor, ceil, trunc, odd"},
    {"scenarios", "scenario", "empty, broadcast, non-contiguous, unaligned, deterministic"},
    {"requires", "requires", ""},
    {"forbids", "forbids", ""},
    {"functions", "function", ""},
    {"tests", "test", ""},
};

bool is_claims_block(const CodeBlock& block) {
  return is_one_of(block.info, {"assay", "assay-claims", "toml assay"});
}

class BlockReader {
 public:
  BlockReader(const std::string& path, const CodeBlock& block, const Vocabulary& vocabulary,
              Evidence& evidence)
      : path_(path),
        block_(block),
        lines_(split_lines(block.text)),
        vocabulary_(vocabulary),
        evidence_(evidence) {}

  void read() {
    if (block_.text.size() > kMaxBlockBytes) {
      complain(0, fmt::format("it is larger than {} bytes", kMaxBlockBytes));
      return;
    }
    try {
      for (const Setting& entry : config::parse_toml(block_.text, "").items) read_entry(entry);
    } catch (const Error& error) {
      // The message starts with ":LINE: ", counted within the block.
      const std::string_view message = error.what();
      int line = 0;
      std::from_chars(message.data() + 1, message.data() + message.size(), line);
      complain(line, trim(message.substr(message.find(": ") + 1)));
    }
  }

 private:
  Quote quote(int line) const {
    const bool exists = line >= 1 && line <= static_cast<int>(lines_.size());
    return {path_, block_.line + line, std::string(exists ? trim(lines_[line - 1]) : block_.info)};
  }

  void complain(int line, std::string_view reason) {
    evidence_.claim(quote(line), "problem", "claims block", reason);
  }

  void add(const Setting& at, std::string_view kind, std::string_view subject,
           std::string_view value) {
    evidence_.claim(quote(at.line), kind, subject, value).qualifier = "block";
  }

  void read_entry(const Setting& entry) {
    const auto* key = std::ranges::find(kKeys, entry.key, &Key::name);
    if (key != std::end(kKeys)) {
      read_list(entry, *key);
    } else if (entry.key == "test_count" && entry.type == Setting::Type::kNumber) {
      add(entry, "test_count", "", format_number(entry.number));
    } else if (is_one_of(entry.key, {"constants", "tolerance"}) &&
               entry.type == Setting::Type::kTable) {
      for (const Setting& number : entry.items) read_number(entry.key, number);
    } else {
      std::string known;
      for (const Key& each : kKeys) known += fmt::format("{}, ", each.name);
      complain(entry.line, fmt::format("`{}` is not one of {}the number test_count, and the tables "
                                       "constants and tolerance",
                                       entry.key, known));
    }
  }

  void read_list(const Setting& entry, const Key& key) {
    for (const Setting& item :
         entry.type == Setting::Type::kArray ? entry.items : std::vector{entry}) {
      const std::string value = to_lower(item.text);
      if (item.type != Setting::Type::kString || value.empty()) {
        complain(item.line, fmt::format("`{}` takes a string or a list of strings", key.name));
      } else if (key.choices.empty()) {
        add(item, key.claim, item.text.substr(item.text.rfind(':') + 1), "");
      } else if (contains(fmt::format(" {},", key.choices), fmt::format(" {},", value))) {
        add(item, key.claim, "", value);
      } else {
        complain(item.line,
                 fmt::format("`{}` is one of {}, not {}", key.name, key.choices, item.text));
      }
    }
  }

  void read_number(std::string_view table, const Setting& entry) {
    if (entry.type != Setting::Type::kNumber) {
      complain(entry.line, fmt::format("`{}` must be a number", entry.key));
    } else if (table == "constants") {
      add(entry, "constant", entry.key, format_number(entry.number));
    } else if (const auto dtype = vocabulary_.dtype(entry.key); !dtype.empty()) {
      add(entry, "tolerance", dtype, format_number(entry.number));
    } else {
      complain(entry.line, fmt::format("`{}` is not a dtype", entry.key));
    }
  }

  const std::string& path_;
  const CodeBlock& block_;
  std::vector<std::string_view> lines_;
  const Vocabulary& vocabulary_;
  Evidence& evidence_;
};

}  // namespace

bool has_claims_block(std::string_view markdown) {
  return contains(to_lower(markdown), "assay") &&
         std::ranges::any_of(read_design("", markdown).code_blocks, is_claims_block);
}

void read_claims_blocks(const DesignDocument& document, const Vocabulary& vocabulary,
                        Evidence& evidence) {
  for (const CodeBlock& block : document.code_blocks) {
    if (is_claims_block(block)) BlockReader(document.path, block, vocabulary, evidence).read();
  }
}

}  // namespace assay::analyze::conform
