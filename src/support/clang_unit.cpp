#include "support/clang_unit.h"

#include <mutex>

namespace assay {
namespace {

CXIndex create_index() {
  // Each new index registers LLVM's targets, in a global list that has no lock.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return clang_createIndex(/*excludeDeclarationsFromPCH=*/0, /*displayDiagnostics=*/0);
}

}  // namespace

ClangUnit::ClangUnit(const char* path, std::span<const char* const> arguments,
                     std::span<CXUnsavedFile> unsaved, unsigned options)
    : index_(create_index()),
      unit_(clang_parseTranslationUnit(index_, path, arguments.data(),
                                       static_cast<int>(arguments.size()), unsaved.data(),
                                       static_cast<unsigned>(unsaved.size()), options)) {}

ClangUnit::~ClangUnit() {
  clang_disposeTranslationUnit(unit_);
  clang_disposeIndex(index_);
}

}  // namespace assay
