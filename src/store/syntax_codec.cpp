#include "store/syntax_codec.h"

#include "model/all_syntax.h"
#include "store/packing.h"

namespace assay::store {
namespace {

template <typename Part>
void transfer_part(auto& archive, std::shared_ptr<Part>& part) {
  bool present = part != nullptr;
  archive(present);
  if (!present) return;
  if (!part) part = std::make_shared<Part>();
  archive(*part);
}

void transfer(auto& archive, SyntaxFacts& facts) {
  archive(facts.status, facts.reason, facts.lines, facts.is_text, facts.generated_banner_line,
          facts.ignores);
  facts.for_each_part([&](auto&... parts) { (transfer_part(archive, parts), ...); });
}

}  // namespace

std::string encode(SyntaxFacts& facts) {
  return pack([&](Writer& writer) { transfer(writer, facts); });
}

std::optional<SyntaxFacts> decode(std::string_view bytes) {
  SyntaxFacts facts;
  if (!unpack(bytes, [&](Reader& reader) { transfer(reader, facts); })) return std::nullopt;
  return facts;
}

Rows tabulate(SyntaxFacts& facts) {
  Rows rows;
  const auto add = [&](const auto& part) {
    if constexpr (requires { part->tabulate(rows); }) {
      if (part) part->tabulate(rows);
    }
  };
  facts.for_each_part([&](auto&... parts) { (add(parts), ...); });
  return rows;
}

}  // namespace assay::store
