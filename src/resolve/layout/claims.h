#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "model/provenance.h"
#include "resolve/layout/steps.h"

namespace assay::resolve {

/// How strongly a file's notices say that it is a copy, from the weakest.
enum class Claim : uint8_t {
  kNone,
  kOtherHolder,  ///< On the project's terms, as a contributor signs.
  kOtherTerms,   ///< Also of a work with no holder, beside such a signature.
  kCredit,       ///< Another project's notice, or a whole one beside another or the root's licence.
  kForeign,      ///< Another holder and other terms, and nothing else.
};

struct Reading {
  Claim claim = Claim::kNone;
  std::string_view holder;
  bool has_other_terms = false;
};

/// Unmarked code whose notices were read.
bool may_be_copy(const File& file);

/// A copy is often given the project's header of export macros or of settings.
bool is_only_macros(const File& file);

/// The notices of a tree's C-family files, read against the project's own.
class Claims {
 public:
  Claims(const Tree& tree, const SureIncludes& includes);

  bool knows_project() const { return !own_.empty(); }
  /// Whether it is a holder or terms that the project's licence or a tenth of its files state.
  bool is_own(std::string_view key) const { return own_.contains(key); }
  /// Whether it is a nested folder with a licence file and under a third of the files.
  bool is_licensed_part(std::string_view folder) const { return parts_.contains(folder); }
  const Reading& of(FileId id) const { return readings_[id]; }
  /// Whether the file includes some of the project's code that does not lie under `outside`.
  bool uses_own_code(FileId id, std::string_view outside) const;
  bool has_own_holder(std::span<const LegalNotice> notices) const;

 private:
  void find_licensed_parts();
  std::set<std::string_view> find_islands() const;
  void find_own_keys();
  void admit_forerunners();
  void admit_partners();
  Reading read(const std::vector<LegalNotice>& notices) const;

  const Tree& tree_;
  const SureIncludes& includes_;
  std::set<std::string_view> parts_;
  StringSet own_;
  bool knows_holder_ = false;
  std::vector<Reading> readings_;
};

/// Single C-family files and CMake modules.
void mark_lone_copies(Tree& tree, const Claims& claims);

}  // namespace assay::resolve
