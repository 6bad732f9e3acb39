// Uses assay as another project would: through its installed headers alone.

#include <iostream>

#include <assay/assay.h>

int main(int count, char** words) {
  if (count != 3) return 2;
  assay::AuditOptions options;
  options.path = words[1];
  options.database = words[2];
  try {
    const assay::Scorecard card = assay::audit(options);
    const auto result = assay::query(card.database, "SELECT name FROM symbols");
    std::cout << card.dimensions.size() << ' ' << result.rows.at(0).at(0).value_or("") << '\n';
  } catch (const assay::Error& error) {
    std::cout << "refused: " << error.what() << '\n';
  }
}
