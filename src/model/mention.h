#pragma once

#include <cstdint>
#include <string>

namespace assay {

/// Something that a document or a comment names.
struct Mention {
  enum class Kind : uint8_t { kLink, kImage, kPath, kSymbol };
  enum class Place : uint8_t { kProse, kExample, kComment };
  /// What the words around it claim: that it exists, that it once did, or that it might.
  enum class Tone : uint8_t { kPlain, kPast, kHypothetical };

  Kind kind = Kind::kPath;
  Place place = Place::kProse;
  Tone tone = Tone::kPlain;
  int line = 0;
  std::string text;

  void serialize(auto& archive) { archive(kind, place, tone, line, text); }
};

}  // namespace assay
