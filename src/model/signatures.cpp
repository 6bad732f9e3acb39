#include "model/signatures.h"

#include "model/rows.h"
#include "support/text.h"
#include "tables/signatures.h"

namespace assay {
namespace {

/// Follows each field. A source with this byte early on is binary, and later ones are dropped.
constexpr char kFieldEnd = '\0';

}  // namespace

std::string parameters_as_json(const std::vector<Signature::Parameter>& parameters) {
  std::string json;
  for (const Signature::Parameter& parameter : parameters) {
    json.append(json.empty() ? "[[" : ",[").append(json_string(parameter.type));
    json.append(",").append(json_string(parameter.name));
    if (!parameter.default_value.empty()) {
      json.append(",").append(json_string(parameter.default_value));
    }
    json += ']';
  }
  if (!json.empty()) json += ']';
  return json;
}

void Signatures::add(int symbol, const Signature& signature) {
  ends_.resize(static_cast<size_t>(symbol), static_cast<uint32_t>(packed_.size()));
  const auto put = [&](std::string_view field) {
    packed_.append(field.substr(0, field.find(kFieldEnd))).push_back(kFieldEnd);
  };
  put(signature.template_head);
  put(signature.type);
  put(signature.qualifiers);
  for (const Signature::Parameter& parameter : signature.parameters) {
    put(parameter.type);
    put(parameter.name);
    put(parameter.default_value);
  }
  ends_.push_back(static_cast<uint32_t>(packed_.size()));
}

std::optional<Signature> Signatures::of(int symbol) const {
  const auto position = static_cast<size_t>(symbol);
  if (position >= ends_.size()) return std::nullopt;
  const size_t start = position == 0 ? 0 : ends_[position - 1];
  std::string_view rest = std::string_view(packed_).substr(start, ends_[position] - start);
  if (rest.empty()) return std::nullopt;
  const auto take = [&] {
    std::string field(rest.substr(0, rest.find(kFieldEnd)));
    rest.remove_prefix(field.size() + 1);
    return field;
  };
  Signature signature{take(), take(), take(), {}};
  while (!rest.empty()) signature.parameters.push_back({take(), take(), take()});
  return signature;
}

void Signatures::tabulate(Rows& rows) const {
  for (int symbol = 0; symbol < static_cast<int>(ends_.size()); ++symbol) {
    const std::optional<Signature> signature = of(symbol);
    if (!signature) continue;
    rows.add(table::Signature{.symbol = symbol,
                              .template_head = signature->template_head,
                              .type = signature->type,
                              .parameters = parameters_as_json(signature->parameters),
                              .qualifiers = signature->qualifiers});
  }
}

}  // namespace assay
