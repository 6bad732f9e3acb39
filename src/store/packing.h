#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/unordered_map.hpp>
#include <cereal/types/unordered_set.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "model/rows.h"
#include "store/archives.h"

namespace assay::store {

std::string compress(std::string_view bytes);
/// Nothing if the bytes are damaged.
std::optional<std::string> decompress(std::string_view bytes);

/// What `transfer` gives an archive, as the bytes of a cache. Only the same build reads them back.
std::string pack(const auto& transfer) {
  thread_local Writer writer(Numbers::kShort);
  writer.clear();
  transfer(writer);
  return compress(writer.bytes());
}

/// False if the bytes are damaged.
bool unpack(std::string_view bytes, const auto& transfer) {
  const std::optional<std::string> plain = decompress(bytes);
  if (!plain) return false;
  try {
    Reader reader(Numbers::kShort, *plain);
    transfer(reader);
  } catch (const cereal::Exception&) {
    return false;
  }
  return true;
}

void transfer_rows(Writer& writer, const Rows& rows);
void transfer_rows(Reader& reader, Rows& rows);

}  // namespace assay::store
