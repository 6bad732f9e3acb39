#include "compare/stored_sheet.h"

namespace assay::compare {

score::Sheet read_sheet(const store::Database& database) {
  score::Sheet sheet;
  for (auto row = database.query("SELECT dimension, weight FROM scores"); row.step();)
    sheet.dimensions.push_back({row.text(0), row.real(1)});
  for (auto row = database.query(
           "SELECT measure, dimension, weight, value_for_10, value_for_9, value_for_7, value_for_5,"
           " value_for_0, prior, score, amount, population FROM measures ORDER BY measure_id");
       row.step();) {
    sheet.measures.push_back(
        {.id = row.text(0),
         .dimension = row.text(1),
         .weight = row.real(2),
         .scale = {{row.real(3), row.real(4), row.real(5), row.real(6), row.real(7)},
                   row.real(8)}});
    if (!row.is_null(9)) sheet.measures.back().sum = score::Sum{row.real(10), row.real(11)};
  }
  return sheet;
}

}  // namespace assay::compare
