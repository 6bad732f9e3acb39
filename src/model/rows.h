#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// One SQL value that does not own its text. Empty text is NULL, since what is not known is NULL.
struct Value {
  enum class Type : uint8_t { kNull, kInteger, kReal, kText };

  // NOLINTBEGIN(google-explicit-constructor): rows are written as plain argument lists.
  Value() = default;
  Value(std::nullopt_t) {}
  template <std::integral T>
  Value(T number) : type(Type::kInteger), integer(static_cast<int64_t>(number)) {}
  Value(double number) : type(Type::kReal), real(number) {}
  Value(std::string_view chars) : type(chars.empty() ? Type::kNull : Type::kText), text(chars) {}
  Value(const std::string& chars) : Value(std::string_view(chars)) {}
  Value(const char* chars) : Value(std::string_view(chars)) {}
  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
  // NOLINTEND(google-explicit-constructor)

  Type type = Type::kNull;
  int64_t integer = 0;
  double real = 0;
  std::string_view text;
};

/// Rows on their way to the index: how a stage hands over facts without knowing the database.
/// The store adds the owner (`blob_id` or `revision_id`), and `seq`, which counts its rows from 0.
/// Text is copied, and made valid UTF-8.
class Rows {
 public:
  class Batch {
   public:
    Batch(std::string_view table, size_t width) : table_(table), width_(width) {}
    std::string_view table() const { return table_; }
    size_t width() const { return width_; }
    size_t size() const { return size_; }
    Value at(size_t row, size_t column) const {
      const Cell& cell = cells_[row * width_ + column];
      Value value;
      value.type = cell.type;
      if (cell.type == Value::Type::kInteger) value.integer = cell.bits;
      if (cell.type == Value::Type::kReal) value.real = std::bit_cast<double>(cell.bits);
      if (cell.type == Value::Type::kText) value.text = {text_.data() + cell.bits, cell.length};
      return value;
    }
    void append(std::span<const Value> row);

   private:
    struct Cell {
      int64_t bits;  ///< The number, or the text's offset.
      uint32_t length;
      Value::Type type;
    };
    std::string_view table_;
    size_t width_;
    size_t size_ = 0;
    std::vector<Cell> cells_;
    std::string text_;
  };

  /// Takes a struct of "tables/TOPIC.h", as in `add(table::Notice{.message = text})`. Returns the
  /// row's `seq`.
  template <typename Row>
  size_t add(const Row& row) {
    return add_row(Row::kTable, row.cells());
  }
  size_t add_row(std::string_view table, std::span<const Value> values);

  const std::vector<Batch>& batches() const { return batches_; }
  /// Null if the table has no rows here.
  const Batch* find(std::string_view table) const;

 private:
  std::vector<Batch> batches_;
};

}  // namespace assay
