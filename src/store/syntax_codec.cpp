#include "store/syntax_codec.h"

#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <zstd.h>

#include "assay/error.h"
#include "model/all_syntax.h"
#include "store/archives.h"

namespace assay::store {
namespace {

/// Level 1 saves a fifth of the bytes, and takes twice the time.
constexpr int kLevel = -2;

template <typename Part>
void transfer_part(auto& archive, std::shared_ptr<Part>& part) {
  bool present = part != nullptr;
  archive(present);
  if (!present) return;
  if (!part) part = std::make_shared<Part>();
  archive(*part);
}

void transfer(auto& archive, SyntaxFacts& facts) {
  archive(facts.status, facts.reason, facts.lines, facts.is_text, facts.generated_banner_line,
          facts.ignores);
  facts.for_each_part([&](auto&... parts) { (transfer_part(archive, parts), ...); });
}

}  // namespace

std::string encode(SyntaxFacts& facts) {
  thread_local Writer writer(Numbers::kShort);
  writer.clear();
  transfer(writer, facts);
  thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(writer.bytes().size()), '\0');
  const size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(),
                                     writer.bytes().data(), writer.bytes().size());
  if (ZSTD_isError(size) != 0)
    throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

std::optional<SyntaxFacts> decode(std::string_view bytes) {
  constexpr size_t kMaxBytes = size_t{1} << 30;
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > kMaxBytes) return std::nullopt;
  thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                                ZSTD_freeDCtx);
  std::string plain(size, '\0');
  if (ZSTD_decompressDCtx(context.get(), plain.data(), size, bytes.data(), bytes.size()) != size) {
    return std::nullopt;
  }
  SyntaxFacts facts;
  try {
    Reader reader(Numbers::kShort, plain);
    transfer(reader, facts);
  } catch (const cereal::Exception&) {
    return std::nullopt;
  }
  return facts;
}

Rows tabulate(SyntaxFacts& facts) {
  Rows rows;
  const auto add = [&](const auto& part) {
    if constexpr (requires { part->tabulate(rows); }) {
      if (part) part->tabulate(rows);
    }
  };
  facts.for_each_part([&](auto&... parts) { (add(parts), ...); });
  return rows;
}

}  // namespace assay::store
