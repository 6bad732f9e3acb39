#include "analyze/conform/design/claims_block.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/text.h"

namespace assay::analyze::conform {
namespace {

using Entry = ClaimsBlock::Entry;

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

class BlockReader {
 public:
  BlockReader(const std::string& path, const ClaimsBlock& block, const Vocabulary& vocabulary,
              Evidence& evidence)
      : path_(path),
        block_(block),
        lines_(split_lines(block.text)),
        vocabulary_(vocabulary),
        evidence_(evidence) {}

  void read() {
    if (!block_.problem.empty()) {
      evidence_.claim(quote(block_.problem_line), "problem", "claims block", block_.problem)
          .qualifier = "unread";
    }
    for (const Entry& entry : block_.entries) read_entry(entry);
  }

 private:
  Quote quote(int line) const {
    const bool exists = line >= 1 && line <= static_cast<int>(lines_.size());
    return {path_, block_.line + line, std::string(exists ? trim(lines_[line - 1]) : block_.label)};
  }

  void complain(int line, std::string_view reason) {
    evidence_.claim(quote(line), "problem", "claims block", reason);
  }

  void add(const Entry& at, std::string_view kind, std::string_view subject,
           std::string_view value) {
    evidence_.claim(quote(at.line), kind, subject, value).qualifier = "block";
  }

  void read_entry(const Entry& entry) {
    const auto* key = std::ranges::find(kKeys, entry.key, &Key::name);
    if (key != std::end(kKeys)) {
      read_list(entry, *key);
    } else if (entry.key == "test_count" && entry.type == Entry::Type::kNumber) {
      add(entry, "test_count", "", format_number(entry.number));
    } else if (is_one_of(entry.key, {"constants", "tolerance"}) &&
               entry.type == Entry::Type::kTable) {
      for (const Entry& number : entry.items) read_number(entry.key, number);
    } else {
      std::string known;
      for (const Key& each : kKeys) known += fmt::format("{}, ", each.name);
      complain(entry.line, fmt::format("`{}` is not one of {}the number test_count, and the tables "
                                       "constants and tolerance",
                                       entry.key, known));
    }
  }

  void read_list(const Entry& entry, const Key& key) {
    for (const Entry& item : entry.type == Entry::Type::kArray ? entry.items : std::vector{entry}) {
      const std::string value = to_lower(item.text);
      if (item.type != Entry::Type::kString || value.empty()) {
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

  void read_number(std::string_view table, const Entry& entry) {
    if (entry.type != Entry::Type::kNumber) {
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
  const ClaimsBlock& block_;
  std::vector<std::string_view> lines_;
  const Vocabulary& vocabulary_;
  Evidence& evidence_;
};

}  // namespace

void read_claims_blocks(const DesignDocument& document, const Vocabulary& vocabulary,
                        Evidence& evidence) {
  for (const ClaimsBlock& block : document.claims_blocks) {
    BlockReader(document.path, block, vocabulary, evidence).read();
  }
}

}  // namespace assay::analyze::conform
