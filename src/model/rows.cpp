#include "model/rows.h"

#include <algorithm>

#include "support/text.h"

namespace assay {

void Rows::Batch::append(std::span<const Value> row) {
  ++size_;
  for (const Value& value : row) {
    Cell& cell = cells_.emplace_back();
    cell.type = value.type;
    if (value.type != Value::Type::kText) {
      cell.bits =
          value.type == Value::Type::kReal ? std::bit_cast<int64_t>(value.real) : value.integer;
      continue;
    }
    cell.bits = std::ssize(text_);
    if (is_ascii(value.text)) {
      text_ += value.text;
    } else {
      text_ += to_valid_utf8(value.text);
    }
    cell.length = static_cast<uint32_t>(std::ssize(text_) - cell.bits);
  }
}

const Rows::Batch* Rows::find(std::string_view table) const {
  const auto batch = std::ranges::find(batches_, table, &Batch::table);
  return batch != batches_.end() ? &*batch : nullptr;
}

size_t Rows::add_row(std::string_view table, std::span<const Value> values) {
  auto batch =
      std::ranges::find_if(batches_, [&](const Batch& one) { return is_same(one.table(), table); });
  if (batch == batches_.end()) batch = batches_.emplace(batch, table, values.size());
  batch->append(values);
  return batch->size() - 1;
}

}  // namespace assay
