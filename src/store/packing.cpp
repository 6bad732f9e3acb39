#include "store/packing.h"

#include <cstring>

#include <lz4.h>

#include "assay/error.h"
#include "store/schema.h"
#include "support/text.h"

namespace assay::store {
namespace {

constexpr size_t kMaxUnpackedBytes = size_t{1} << 30;

/// Stands before the compressed bytes.
struct PackingHead {
  uint32_t size;
  uint32_t digest;
};

}  // namespace

std::string compress(std::string_view bytes) {
  if (bytes.size() > kMaxUnpackedBytes) throw Error("cannot cache over 1 GiB in one piece");
  const PackingHead head{static_cast<uint32_t>(bytes.size()), static_cast<uint32_t>(hash64(bytes))};
  const int room = LZ4_compressBound(static_cast<int>(head.size));
  std::string packed(sizeof head + room, '\0');
  std::memcpy(packed.data(), &head, sizeof head);
  packed.resize(sizeof head + LZ4_compress_default(bytes.data(), &packed[sizeof head],
                                                   static_cast<int>(head.size), room));
  return packed;
}

std::optional<std::string> decompress(std::string_view bytes) {
  PackingHead head{};
  if (bytes.size() <= sizeof head) return std::nullopt;
  std::memcpy(&head, bytes.data(), sizeof head);
  if (head.size > kMaxUnpackedBytes) return std::nullopt;
  bytes.remove_prefix(sizeof head);
  std::string plain(head.size, '\0');
  const int size = LZ4_decompress_safe(bytes.data(), plain.data(), static_cast<int>(bytes.size()),
                                       static_cast<int>(head.size));
  if (size != std::ssize(plain) || static_cast<uint32_t>(hash64(plain)) != head.digest)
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
