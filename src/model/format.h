#pragma once

#include <cstdint>
#include <string_view>

namespace assay {

/// What a file's name says about its content, beyond its language. With the language, it is all
/// that an extractor knows of the path, and so a part of the cache's key.
enum class Format : uint8_t {
  kPlain,
  kLicense,  ///< LICENSE, COPYING.txt, LICENSE-MIT, NOTICE or licenses/zlib.md, but not license.py.
  kCredits,  ///< ACKNOWLEDGMENTS or THIRD_PARTY: it speaks of other projects only.
  kReadme,
  kTemplate,  ///< One that a build fills in, such as config.h.cmake.
  kGitattributes,
  kGitignore,
  kGitmodules,
  kConan,
  kVcpkg,
  kStarlark,
  kBazelPackage,
  kSharedExtension,  ///< Of the C family only if its text says so: .m is also MATLAB, .asc also
                     ///< PGP.
  kTableGen,
  kCodeOwners,
};

Format format_of(std::string_view path);
/// Empty for kPlain.
std::string_view name_of(Format format);

}  // namespace assay
