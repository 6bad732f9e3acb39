#include "extract/details/extract_details.h"

#include <fmt/format.h>

#include "assay/error.h"
#include "extract/details/readers.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxOutlinedBytes = size_t{2} << 20;

std::vector<uint64_t> digests_of_lines(std::string_view text) {
  std::vector<uint64_t> digests;
  const std::string plain = replace_all(text, "\r\n", "\n");
  for (const std::string_view line : split(plain, '\n')) digests.push_back(hash64(line));
  return digests;
}

}  // namespace

std::vector<Details> extract_details(const std::vector<DetailedBlob>& blobs) {
  std::vector<Details> all(blobs.size());
  std::vector<Details*> outlined;
  std::vector<std::string_view> sources;
  for (size_t i = 0; i < blobs.size(); ++i) {
    const std::string_view text = without_bom(blobs[i].bytes);
    Details& details = all[i];
    details.kinds = blobs[i].kinds;
    if (details.has(Details::kBody)) details.body = extract_document_body(text);
    if (details.has(Details::kTestText))
      details.test_text = extract_test_text(blobs[i].language, text);
    if (details.has(Details::kLineDigests)) details.line_digests = digests_of_lines(text);
    if (!details.has(Details::kOutline)) continue;
    if (text.size() > kMaxOutlinedBytes) {
      details.outline_problem = fmt::format("it is larger than {} bytes", kMaxOutlinedBytes);
    } else {
      outlined.push_back(&details);
      sources.push_back(text);
    }
  }
  std::vector<TokenizedFile> tokenized = tokenize(sources);
  for (size_t i = 0; i < tokenized.size(); ++i) {
    try {
      outlined[i]->outline = extract_outline(std::move(tokenized[i]));
    } catch (const Error& error) {
      outlined[i]->outline_problem = error.what();
    }
  }
  return all;
}

}  // namespace assay::extract
