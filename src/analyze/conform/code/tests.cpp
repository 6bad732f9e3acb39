#include <algorithm>
#include <charconv>
#include <set>

#include "analyze/conform/code/readers.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// Four-byte elements that fill a 32-byte block.
constexpr uint64_t kAlignedElements = 8;
constexpr size_t kMaxRank = 8;

/// The text with its comment lines and block comments blanked, so that lines keep their numbers.
std::string without_comments(std::string text, Language language) {
  const bool is_cpp = is_c_family(language);
  if (!is_cpp && language != Language::kPython && language != Language::kShell) return text;
  bool at_line_start = true;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    size_t length = 0;
    if (at_line_start && rest.starts_with(is_cpp ? "//" : "#")) length = rest.find('\n');
    if (at_line_start && is_cpp && rest.starts_with("/*")) length = rest.find("*/");
    at_line_start = rest[0] == '\n' || (at_line_start && is_space(rest[0]));
    if (length == 0) continue;
    for (length = std::min(length, rest.size()); length > 0; --length, ++i) {
      if (text[i] != '\n') text[i] = ' ';
    }
    at_line_start = true;
  }
  return text;
}

/// Reads a test as text, since cases are written in C++, Python, CSV and JSON alike.
class TestReader {
 public:
  TestReader(const Vocabulary& vocabulary, Evidence& evidence)
      : vocabulary_(vocabulary), evidence_(evidence) {}

  void read(const File& file, std::string_view text) {
    site_ = {file.path, 1, std::string(file_name(file.path)), "test"};
    count_cases(file, text);
    if (file.language == Language::kPython || is_c_family(file.language)) {
      read_tolerances(site_, text, vocabulary_, evidence_);
    }
    for (size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n') ++site_.line;
      if (text[i] == '[' || text[i] == '{' || (text[i] == '(' && !is_c_family(file.language))) {
        read_shape(text.substr(i + 1));
      }
      const size_t begin = i;
      if (!is_letter(text[i])) continue;
      while (i + 1 < text.size() && is_word_char(text[i + 1])) ++i;
      const std::string_view word = text.substr(begin, i + 1 - begin);
      if (!words_.contains(word)) read_word(*words_.emplace(word).first, file);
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

  /// A bracketed list of whole numbers is taken for a shape.
  void read_shape(std::string_view rest) {
    uint64_t elements = 1;
    size_t rank = 0;
    for (bool has_more = true; has_more && rank <= kMaxRank;) {
      while (rest.starts_with(' ')) rest.remove_prefix(1);
      uint32_t extent = 0;
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), extent);
      if (error != std::errc()) break;
      rest.remove_prefix(end - rest.data());
      elements *= extent;
      ++rank;
      has_more = rest.starts_with(',');
      if (has_more) rest.remove_prefix(1);
    }
    if (rank == 0 || rank > kMaxRank || rest.empty() || !contains(")]}", rest.substr(0, 1))) return;
    // One small number in brackets is more often an index or an initial value.
    if (rank == 1 && elements < kAlignedElements) return;
    add_once("tested_rank", std::to_string(rank));
    if (elements == 0) {
      add_once("tested_case", "empty");
    } else {
      add_once("tested_case", elements % kAlignedElements == 0 ? "aligned" : "unaligned");
    }
  }

  void count_cases(const File& file, std::string_view text) {
    size_t count = 0;
    bool is_exact = true;
    if (extension(file.path) == ".csv") {
      count = std::max(count_lines(trim(text)), 1) - 1;
    } else if (file.language == Language::kJson) {
      for (size_t at = 0; (at = text.find("\"id\"", at)) != std::string_view::npos; ++at) ++count;
      is_exact = count > 0;
    } else {
      count = vocabulary_.pattern("test_case").find_all(text).size();
      is_exact = !vocabulary_.pattern("generated_cases").matches(text);
    }
    if (count == 0 && is_exact) return;
    evidence_.fact(site_, "test_cases", "", std::to_string(count)).qualifier =
        is_exact ? "" : "at least";
  }

  const Vocabulary& vocabulary_;
  Evidence& evidence_;
  Site site_;
  StringSet words_;
  std::set<std::pair<std::string_view, std::string>> seen_;
};

}  // namespace

void read_tests(const Tree& tree, const OperatorFolder& folder, const Vocabulary& vocabulary,
                Evidence& evidence) {
  TestReader reader(vocabulary, evidence);
  for (const File* file : folder.files) {
    const std::string_view path = folder.relative(file->path);
    const std::string_view layer = layer_of(path, vocabulary.settings());
    const bool is_readable = is_c_family(file->language) || extension(path) == ".csv" ||
                             file->language == Language::kPython ||
                             file->language == Language::kJson;
    const bool is_test =
        layer == "test" || (layer.empty() && vocabulary.pattern("test_file").matches(path));
    if (!is_readable || !is_test) continue;
    if (auto text = tree.read(file->path))
      reader.read(*file, without_comments(std::move(*text), file->language));
  }
}

}  // namespace assay::analyze::conform
