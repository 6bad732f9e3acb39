#include <algorithm>
#include <set>
#include <unordered_set>

#include "analyze/conform/code/readers.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// Four-byte elements that fill a 32-byte block.
constexpr uint64_t kAlignedElements = 8;

class TestReader {
 public:
  TestReader(const Vocabulary& vocabulary, Evidence& evidence)
      : vocabulary_(vocabulary), evidence_(evidence) {}

  void read(const File& file, const TestText& text) {
    site_ = {file.path, 1, std::string(file_name(file.path)), "test"};
    count_cases(file, text);
    read_tolerances(site_, text, vocabulary_, evidence_);
    for (const TestText::Sighting& sighting : text.sightings) {
      site_.line = sighting.line;
      if (sighting.word.empty()) {
        read_shape(sighting.rank, sighting.elements);
      } else if (words_.insert(sighting.word).second) {
        read_word(sighting.word, file);
      }
    }
  }

 private:
  void add_once(std::string_view kind, std::string_view value) {
    if (seen_.insert({kind, std::string(value)}).second) evidence_.fact(site_, kind, "", value);
  }

  void read_word(std::string_view word, const File& file) {
    if (const auto dtype = vocabulary_.dtype(word); !dtype.empty()) add_once("tested_dtype", dtype);
    if (extension(file.path) != ".csv" && vocabulary_.pattern("empty_test_name").matches(word)) {
      add_once("tested_case", "empty");
    }
  }

  void read_shape(int rank, uint64_t elements) {
    // One small number in brackets is more often an index or an initial value.
    if (rank == 1 && elements < kAlignedElements) return;
    add_once("tested_rank", std::to_string(rank));
    if (elements == 0) {
      add_once("tested_case", "empty");
    } else {
      add_once("tested_case", elements % kAlignedElements == 0 ? "aligned" : "unaligned");
    }
  }

  void count_cases(const File& file, const TestText& text) {
    int count = 0;
    bool is_exact = true;
    if (extension(file.path) == ".csv") {
      count = std::max(text.lines, 1) - 1;
    } else if (file.language == Language::kJson) {
      count = text.ids;
      is_exact = count > 0;
    } else {
      for (const auto& [phrase, times] : text.phrases) {
        if (vocabulary_.pattern("test_case").matches(phrase)) count += times;
      }
      const Pattern& generated = vocabulary_.pattern("generated_cases");
      is_exact =
          std::ranges::none_of(text.phrases, [&](auto& p) { return generated.matches(p.first); }) &&
          std::ranges::none_of(text.sightings, [&](auto& s) { return generated.matches(s.word); });
    }
    if (count == 0 && is_exact) return;
    evidence_.fact(site_, "test_cases", "", std::to_string(count)).qualifier =
        is_exact ? "" : "at least";
  }

  const Vocabulary& vocabulary_;
  Evidence& evidence_;
  Site site_;
  std::unordered_set<std::string_view> words_;
  std::set<std::pair<std::string_view, std::string>> seen_;
};

}  // namespace

void read_tests(const OperatorFolder& folder, const Vocabulary& vocabulary, Evidence& evidence) {
  TestReader reader(vocabulary, evidence);
  for (const File* file : folder.tests) {
    if (const std::string problem = why_unread(*file, Details::kTestText); !problem.empty()) {
      evidence.unread(file->path, 1, "test", problem);
    } else {
      reader.read(*file, file->facts.details->test_text);
    }
  }
}

}  // namespace assay::analyze::conform
