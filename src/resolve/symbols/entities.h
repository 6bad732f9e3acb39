#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>

#include "model/terms.h"
#include "resolve/context.h"
#include "resolve/symbols/name_table.h"

namespace assay::resolve::symbols {

/// The same number for the same text, in the whole tree. 0 is the empty name.
using NameId = uint32_t;
using EntityId = uint32_t;

constexpr EntityId kGlobalScope = 0;
constexpr EntityId kMacroScope = 1;
/// Marks the name under which a class template's specialisations are listed.
constexpr NameId kSpecialised = 1U << 31;

/// For keys that are two numbers side by side.
struct KeyHash {
  size_t operator()(uint64_t bits) const { return (bits * 0x9E3779B97F4A7C15ULL) >> 36; }
};

/// One declaration: a symbol, a `using` declaration or a namespace alias.
struct Entity {
  const Symbol* symbol = nullptr;  ///< Null for the two root scopes and for a directive.
  const Term* term = nullptr;      ///< Its kOwned, or the directive.
  const Term* head = nullptr;      ///< Its kTemplateHead.
  const Term* type = nullptr;      ///< What it returns, holds or stands for.
  SymbolKind kind = SymbolKind::kNamespace;
  bool is_member = false;
  bool is_specialisation = false;
  bool is_variadic = false;
  /// The conditions around it that are not negated: 0 in the branch of a build with no options.
  uint8_t demands = 0;
  uint16_t parameters = 0;
  uint16_t required = 0;  ///< Parameters with no default.
  NameId name = 0;
  FileId file = 0;
  EntityId scope = kGlobalScope;
  EntityId first = 0;  ///< The declaration that stands for all of the same thing.
  uint32_t shape = 0;  ///< A digest of a function's parameters, blind to names and qualifiers.

  bool has(Symbol::Flag flag) const { return symbol != nullptr && symbol->has(flag); }
  bool is_record() const { return symbol != nullptr && symbol->is_record(); }
  bool is_callable() const { return symbol != nullptr && symbol->is_callable(); }
  bool is_using() const { return symbol == nullptr && term && term->kind == Term::Kind::kUsing; }
  bool names_scope() const { return kind <= SymbolKind::kEnum || kind == SymbolKind::kTypeAlias; }
  /// Its name with the qualifiers or template arguments that it is declared with, or null.
  const Term* declarator() const;
  bool is_qualified() const { return declarator() && declarator()->kind == Term::Kind::kPath; }
};

/// `using namespace`, or an inline namespace.
struct Nomination {
  EntityId scope = kGlobalScope;
  EntityId nominated = kGlobalScope;
};

/// Every declaration of the tree, listed by scope and name.
class Entities {
 public:
  explicit Entities(const Context& context);

  const Entity& operator[](EntityId id) const { return all_[id]; }
  Entity& operator[](EntityId id) { return all_[id]; }
  /// A symbol of -1 gives the global scope.
  EntityId of(FileId file, int symbol) const {
    return symbol < 0 ? kGlobalScope : files_[file].first_entity + static_cast<EntityId>(symbol);
  }
  EntityId end_of(FileId file) const { return files_[file].end_entity; }
  SymbolId symbol_of(EntityId id) const {
    return {all_[id].file, static_cast<int>(id - files_[all_[id].file].first_entity)};
  }

  /// Makes it a member of the scope.
  void list(EntityId scope, NameId name, EntityId id);
  bool has_member(EntityId scope, NameId name) const { return members_.contains(key(scope, name)); }
  void for_each_member(EntityId scope, NameId name, auto&& visit) const {
    for_each_member(scope, name, [](FileId) { return true; }, visit);
  }
  /// Leaves out those of other files than the wanted ones, unread; but never a namespace.
  void for_each_member(EntityId scope, NameId name, auto&& is_wanted, auto&& visit) const {
    if ((scope_bits_[name & ~kSpecialised] & bit_of(scope)) == 0) return;
    const auto found = members_.find(key(scope, name));
    if (found == members_.end()) return;
    uint32_t link = found->second;
    for (int count = 0; link != 0 && count < kMostNamesakes; ++count, link = links_[link].next) {
      if (links_[link].file == kEveryFile || is_wanted(links_[link].file)) visit(links_[link].id);
    }
  }

  std::string_view text(NameId name) const { return texts_[name]; }
  /// For a name that the resolver itself speaks of; see kOwnNames.
  NameId name(std::string_view text) const { return numbers_.at(text); }
  bool is_declared(NameId name) const { return (traits_[name] & kDeclared) != 0; }
  bool names_function(NameId name) const { return (traits_[name] & kFunction) != 0; }
  bool names_macro(NameId name) const { return (traits_[name] & kMacro) != 0; }
  bool is_in_several_scopes(NameId name) const { return (traits_[name] & kSeveral) != 0; }

  std::vector<Term> bodies(FileId file) const;
  std::span<const Nomination> nominations(FileId file) const { return files_[file].nominations; }
  bool is_header(FileId file) const { return is_header_[file]; }

  NameId constructor_name() const { return constructor_; }

  /// What is kept once every use is resolved.
  NameTable into_name_table() &&;

 private:
  /// More declarations of one name in one scope are not looked at.
  static constexpr int kMostNamesakes = 8192;

  static constexpr FileId kEveryFile = ~FileId{0};

  enum Trait : uint8_t { kDeclared = 1, kFunction = 2, kMacro = 4, kSeveral = 8 };

  struct FileEntities {
    EntityId first_entity = 0;
    EntityId end_entity = 0;
    std::vector<NameId> names;
    std::vector<Term> declarations;
    std::vector<Term> directives;
    std::vector<Nomination> nominations;
  };
  struct Link {
    EntityId id = 0;
    uint32_t next = 0;
    FileId file = kEveryFile;
  };

  static uint64_t key(EntityId scope, NameId name) { return uint64_t{scope} << 32 | name; }
  static uint32_t bit_of(EntityId scope) { return 1U << (KeyHash()(scope) % 32); }
  NameId number(std::string_view text);
  NameId name_of_symbol(const Symbol& symbol);
  void describe_file(FileId file);
  void list_symbol(EntityId id);
  void list_directives(FileId file, Term::Kind kind);
  std::optional<EntityId> find_namespace(const Term& name, EntityId scope, FileId file) const;
  std::optional<EntityId> inner_namespace(EntityId scope, NameId name, FileId file) const;

  const Tree& tree_;
  std::vector<FileEntities> files_;
  std::vector<bool> is_header_;
  std::vector<Entity> all_;
  NameTable::Numbers numbers_;
  std::vector<std::string_view> texts_;
  std::vector<uint8_t> traits_;
  std::vector<EntityId> last_scopes_;  ///< By name.
  /// By name, bit_of each scope that has it. Most searches are in vain, and end here.
  std::vector<uint32_t> scope_bits_;
  tsl::robin_map<uint64_t, uint32_t, KeyHash> members_;
  std::vector<Link> links_{Link{}};
  NameId constructor_ = 0;
};

/// Which of a template's parameters has that name, or -1.
int position_in_head(const Term* head, NameId name);

}  // namespace assay::resolve::symbols
