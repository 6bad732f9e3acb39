#pragma once

// cereal's own binary archives go through a stream buffer for every field; these use a string.

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include <cereal/cereal.hpp>

namespace assay::store {

/// kWhole writes a number's bytes as they are, and kShort an integer in groups of seven bits.
enum class Numbers : uint8_t { kWhole, kShort };

class Writer : public cereal::OutputArchive<Writer, cereal::AllowEmptyClassElision> {
 public:
  explicit Writer(Numbers numbers) : OutputArchive(this), numbers(numbers) {}

  std::string_view bytes() const { return {buffer_.data(), size_}; }
  void clear() { size_ = 0; }
  void put(const void* data, size_t size) {
    if (size != 0) std::memcpy(room_for(size), data, size);
    size_ += size;
  }
  void put_short(uint64_t number) {
    char* out = room_for(kLongestNumber);
    for (; number >= 128; number >>= 7) *out++ = static_cast<char>(number | 128);
    *out++ = static_cast<char>(number);
    size_ = out - buffer_.data();
  }

  const Numbers numbers;

 private:
  static constexpr size_t kLongestNumber = 10;

  char* room_for(size_t size) {
    if (size > buffer_.size() - size_) buffer_.resize(2 * (size_ + size));
    return buffer_.data() + size_;
  }

  std::string buffer_;
  size_t size_ = 0;
};

struct Reader : cereal::InputArchive<Reader, cereal::AllowEmptyClassElision> {
  Reader(Numbers numbers, std::string_view source)
      : InputArchive(this), numbers(numbers), bytes(source) {}

  void take(void* data, size_t size) {
    if (size > bytes.size()) throw cereal::Exception("truncated");
    if (size != 0) std::memcpy(data, bytes.data(), size);
    bytes.remove_prefix(size);
  }
  uint64_t take_short() {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(bytes.front());
      bytes.remove_prefix(1);
      number |= uint64_t{byte & 127U} << shift;
      if (byte < 128) return number;
    }
    throw cereal::Exception("truncated");
  }

  const Numbers numbers;
  std::string_view bytes;
};

template <typename T>
void save(Writer& writer, const cereal::BinaryData<T>& data) {
  writer.put(data.data, data.size);
}

template <typename T>
void load(Reader& reader, cereal::BinaryData<T>& data) {
  reader.take(data.data, data.size);
}

// One is added to a short number, since -1 is the usual "none".

template <typename T>
  requires std::is_arithmetic_v<T>
void save(Writer& writer, const T& number) {
  if constexpr (std::is_integral_v<T> && sizeof(T) > 1) {
    using Unsigned = std::make_unsigned_t<T>;
    if (writer.numbers == Numbers::kShort) {
      writer.put_short(static_cast<Unsigned>(static_cast<Unsigned>(number) + 1U));
      return;
    }
  }
  writer.put(&number, sizeof(number));
}

template <typename T>
  requires std::is_arithmetic_v<T>
void load(Reader& reader, T& number) {
  if constexpr (std::is_integral_v<T> && sizeof(T) > 1) {
    if (reader.numbers == Numbers::kShort) {
      number = static_cast<T>(reader.take_short() - 1);
      return;
    }
  }
  reader.take(&number, sizeof(number));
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
