#include "model/rows.h"

#include <algorithm>

#include "support/text.h"

namespace assay {

void Rows::Batch::append(const Value& value) {
  if (value.type != Value::Type::kText) {
    const bool real = value.type == Value::Type::kReal;
    cells_.push_back({real ? std::bit_cast<int64_t>(value.real) : value.integer, 0, value.type});
    return;
  }
  const size_t offset = text_.size();
  if (is_ascii(value.text)) {
    text_ += value.text;
  } else {
    text_ += to_valid_utf8(value.text);
  }
  cells_.push_back(
      {static_cast<int64_t>(offset), static_cast<uint32_t>(text_.size() - offset), value.type});
}

const Rows::Batch* Rows::find(std::string_view table) const {
  const auto batch = std::ranges::find(batches_, table, &Batch::table);
  return batch != batches_.end() ? &*batch : nullptr;
}

size_t Rows::add_row(std::string_view table, std::span<const Value> values) {
  auto batch = std::ranges::find(batches_, table, &Batch::table);
  if (batch == batches_.end()) batch = batches_.emplace(batch, table, values.size());
  for (const Value& value : values) batch->append(value);
  return batch->size() - 1;
}

}  // namespace assay
