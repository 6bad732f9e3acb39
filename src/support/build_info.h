#pragma once

namespace assay {

extern const char* const kVersion;
/// Changes with any source that shapes syntax facts; part of the key of the blob cache.
extern const char* const kExtractorDigest;
/// Changes with any source, rule or profile; part of the key of a stored revision.
extern const char* const kEngineDigest;

}  // namespace assay
