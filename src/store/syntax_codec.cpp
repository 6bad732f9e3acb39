#include "store/syntax_codec.h"

#include <cstring>
#include <type_traits>

#include <cereal/cereal.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <zstd.h>

#include "assay/error.h"
#include "model/all_syntax.h"

namespace assay::store {
namespace {

// cereal's own binary archives go through a stream buffer for every field; these use a string.

struct Writer : cereal::OutputArchive<Writer, cereal::AllowEmptyClassElision> {
  Writer() : OutputArchive(this) {}
  std::string bytes;
};

struct Reader : cereal::InputArchive<Reader, cereal::AllowEmptyClassElision> {
  explicit Reader(std::string_view source) : InputArchive(this), bytes(source) {}
  std::string_view bytes;
};

template <typename T>
void save(Writer& writer, const cereal::BinaryData<T>& data) {
  if (data.size != 0) writer.bytes.append(reinterpret_cast<const char*>(data.data), data.size);
}

template <typename T>
void load(Reader& reader, cereal::BinaryData<T>& data) {
  if (data.size > reader.bytes.size()) throw cereal::Exception("truncated facts");
  if (data.size != 0) std::memcpy(data.data, reader.bytes.data(), data.size);
  reader.bytes.remove_prefix(data.size);
}

template <typename T>
  requires std::is_arithmetic_v<T>
void save(Writer& writer, const T& number) {
  writer.bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

template <typename T>
  requires std::is_arithmetic_v<T>
void load(Reader& reader, T& number) {
  auto data = cereal::binary_data(&number, sizeof(number));
  load(reader, data);
}

template <typename T>
void serialize(auto& archive, cereal::NameValuePair<T>& pair) {
  archive(pair.value);
}

template <typename T>
void serialize(auto& archive, cereal::SizeTag<T>& tag) {
  archive(tag.size);
}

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
}  // namespace assay::store

CEREAL_SETUP_ARCHIVE_TRAITS(assay::store::Reader, assay::store::Writer)

namespace assay::store {

std::string encode(SyntaxFacts& facts) {
  Writer writer;
  transfer(writer, facts);
  thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(writer.bytes.size()), '\0');
  const size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(),
                                     writer.bytes.data(), writer.bytes.size());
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
    Reader reader(plain);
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
