#include "store/packing.h"

#include <memory>

#include <zstd.h>

#include "assay/error.h"
#include "store/schema.h"

namespace assay::store {
namespace {

/// A negative level trades size for speed.
constexpr int kLevel = -2;
constexpr size_t kMaxUnpackedBytes = size_t{1} << 30;

}  // namespace

std::string compress(std::string_view bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size =
      ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0)
    throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

std::optional<std::string> decompress(std::string_view bytes) {
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > kMaxUnpackedBytes) return std::nullopt;
  thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                                ZSTD_freeDCtx);
  std::string plain(size, '\0');
  if (ZSTD_decompressDCtx(context.get(), plain.data(), size, bytes.data(), bytes.size()) != size)
    return std::nullopt;
  return plain;
}

void transfer_rows(Writer& writer, const Rows& rows) {
  writer(rows.batches().size());
  for (const Rows::Batch& batch : rows.batches()) {
    writer(std::string(batch.table()), batch.size());
    for (size_t cell = 0; cell < batch.size() * batch.width(); ++cell) {
      const Value value = batch.at(cell / batch.width(), cell % batch.width());
      writer(value.type);
      if (value.type == Value::Type::kInteger) writer(value.integer);
      if (value.type == Value::Type::kReal) writer(value.real);
      if (value.type == Value::Type::kText) writer(std::string(value.text));
    }
  }
}

void transfer_rows(Reader& reader, Rows& rows) {
  size_t batches = 0;
  for (reader(batches); batches > 0; --batches) {
    std::string name;
    size_t size = 0;
    reader(name, size);
    const TableSpec* table = declared_table(name);
    if (table == nullptr) throw cereal::Exception("no such table");
    std::vector<Value> values(table->stored.size());
    std::vector<std::string> texts(values.size());
    for (; size > 0; --size) {
      for (size_t column = 0; column < values.size(); ++column) {
        Value& value = values[column];
        reader(value.type);
        if (value.type == Value::Type::kInteger) reader(value.integer);
        if (value.type == Value::Type::kReal) reader(value.real);
        if (value.type == Value::Type::kText) reader(texts[column]);
        value.text = texts[column];
      }
      rows.add_row(table->name, values);
    }
  }
}

}  // namespace assay::store
