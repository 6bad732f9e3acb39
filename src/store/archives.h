#pragma once

// cereal's own binary archives go through a stream buffer for every field; these use a string.

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include <cereal/cereal.hpp>

namespace assay::store {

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
  if (data.size > reader.bytes.size()) throw cereal::Exception("truncated");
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
void serialize(Writer& writer, cereal::SizeTag<T>& tag) {
  writer(tag.size);
}

/// Each element takes a byte at least, so a damaged length is refused before it is allocated.
template <typename T>
void serialize(Reader& reader, cereal::SizeTag<T>& tag) {
  reader(tag.size);
  if (tag.size > reader.bytes.size()) throw cereal::Exception("a length past the end");
}

}  // namespace assay::store

CEREAL_SETUP_ARCHIVE_TRAITS(assay::store::Reader, assay::store::Writer)
