#pragma once

#include <span>

#include <clang-c/Index.h>

namespace assay {

/// Owns a libclang translation unit and its index. Units on different threads share nothing.
class ClangUnit {
 public:
  ClangUnit(const char* path, std::span<const char* const> arguments,
            std::span<CXUnsavedFile> unsaved, unsigned options);
  ~ClangUnit();
  ClangUnit(const ClangUnit&) = delete;
  ClangUnit& operator=(const ClangUnit&) = delete;

  /// Null if libclang refused the arguments or crashed.
  CXTranslationUnit get() const { return unit_; }

 private:
  CXIndex index_;
  CXTranslationUnit unit_;
};

}  // namespace assay
