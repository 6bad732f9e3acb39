#include "model/rows.h"

#include <algorithm>
#include <bit>

#include "support/text.h"

namespace assay {

Value Rows::Batch::at(size_t row, size_t column) const {
  const Cell& cell = cells_[row * width_ + column];
  switch (cell.type) {
    case Value::Type::kInteger:
      return cell.bits;
    case Value::Type::kReal:
      return std::bit_cast<double>(cell.bits);
    case Value::Type::kText:
      return std::string_view(text_).substr(cell.bits, cell.length);
    case Value::Type::kNull:
      break;
  }
  return {};
}

void Rows::Batch::append(const Value& value) {
  if (value.type != Value::Type::kText) {
    const bool real = value.type == Value::Type::kReal;
    cells_.push_back({real ? std::bit_cast<int64_t>(value.real) : value.integer, 0, value.type});
    return;
  }
  const size_t offset = text_.size();
  if (std::ranges::all_of(value.text, [](unsigned char c) { return c < 0x80; })) {
    text_ += value.text;
  } else {
    text_ += to_valid_utf8(value.text);
  }
  cells_.push_back(
      {static_cast<int64_t>(offset), static_cast<uint32_t>(text_.size() - offset), value.type});
}

size_t Rows::add_row(const Table& table, std::span<const Value> values) {
  auto batch = std::ranges::find(batches_, table.name, [](auto& b) { return b.table().name; });
  if (batch == batches_.end()) batch = batches_.emplace(batch, table, values.size());
  for (const Value& value : values) batch->append(value);
  return batch->size() - 1;
}

}  // namespace assay
