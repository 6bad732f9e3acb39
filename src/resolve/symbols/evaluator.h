#pragma once

#include <optional>
#include <vector>

#include <tsl/robin_map.h>

#include "resolve/symbols/library.h"
#include "resolve/symbols/sight.h"

namespace assay::resolve::symbols {

/// Works out what the names of one file mean, as a compiler would if it had to give up often.
///
/// A declaration of another file is evaluated when a use needs its type, with the includes that
/// this file has in reach. Nothing is kept from one file to the next, so no result depends on the
/// order of files.
class Evaluator {
 public:
  using Form = Type::Form;
  using Kind = Term::Kind;
  using Types = std::span<const Type>;

  Evaluator(const Context& context, const Entities& entities, FileId file)
      : entities_(entities), sight_(context, entities, file), library_(entities, arena_) {}

  /// Resolves all uses in the file.
  FileReferences run(bool is_traced);
  /// The class or namespace that the qualifier of a declaration's own name means.
  std::optional<EntityId> owner_of(EntityId id);
  /// The first declaration, in that scope, of what `id` declares; `id` itself if there is none.
  EntityId first_declaration(EntityId id, EntityId scope) const;

 private:
  /// On a Frame's scope: in the head of that class, which sees its parameters but no members.
  static constexpr EntityId kInHead = 1U << 31;

  /// Where names are being looked up.
  struct Frame {
    EntityId scope = kGlobalScope;
    const Type* bindings = nullptr;  ///< The arguments of the templates around it.
    bool is_own = false;             ///< In this file's code: locals count, and uses are recorded.
    bool is_in_body = false;
  };
  /// Evaluates in another declaration for as long as it lives. False once the limit is met.
  class Excursion {
   public:
    Excursion(Evaluator& evaluator, EntityId scope, const Type* bindings);
    Excursion(const Excursion&) = delete;
    Excursion& operator=(const Excursion&) = delete;
    ~Excursion();
    explicit operator bool() const { return is_allowed_; }

   private:
    Evaluator& evaluator_;
    Frame outer_;
    bool is_allowed_;
  };

  struct Member {
    EntityId id = 0;
    const Type* owner = nullptr;  ///< The class that declares it, with its arguments.
  };
  using Members = std::span<const Member>;

  /// What a name stands for.
  struct Meaning {
    enum class Is : uint8_t { kOpen, kOutside, kValue, kType, kFunctions, kMacro };

    Is is = Is::kOpen;
    OpenUse::Reason reason = OpenUse::Reason::kUndeclared;  ///< For kOpen.
    Type type;  ///< For kOutside, the qualifier or the receiver.
    Members functions;
    Types template_arguments;
    const Term* part = nullptr;  ///< The last part of the name.
  };

  struct Local {
    NameId name = 0;
    int hidden = -1;  ///< The local of the same name that it hides.
    int line = 0;     ///< Of its declaration, if it is a variable.
    bool is_type = false;
    Type type;
    const Term* used = nullptr;  ///< The name in a `using` declaration.
  };

  struct Arguments {
    Types types;
    bool is_open_ended = false;  ///< A pack or a macro's parameter may stand for any number.
  };
  struct Candidate;

  // evaluator_lookup.cpp
  void gather(EntityId scope, NameId name, const Type* owner, bool wants_scope, bool wants_unseen,
              std::vector<Member>& found);
  void add_used(EntityId directive, const Type* owner, bool wants_scope,
                std::vector<Member>& found);
  Members in_namespace(EntityId scope, NameId name, bool wants_scope);
  Members around(EntityId scope, NameId name, bool wants_scope);
  Members search_outwards(EntityId scope, NameId name, bool wants_scope, bool wants_unseen);
  Members in_class(const Type& record, NameId name, bool wants_scope = false);
  Members search_class(const Type& record, NameId name, bool wants_scope);
  Members unqualified(NameId name, bool wants_scope);
  Members by_arguments(NameId name, Members found, Types arguments);
  Types bases_of(const Type& record);
  bool has_unknown_base(const Type& record);
  Type class_around(EntityId scope);
  std::optional<EntityId> macro_named(NameId name);

  // evaluator_names.cpp
  Meaning meaning_of(const Term& name, bool wants_scope);
  Meaning first_part(const Term& part, bool wants_scope);
  Meaning part_of(const Type& owner, const Term& part, bool wants_scope);
  Meaning meaning_of(Members found, const Term& part);
  /// A field has its object's constness, unless it is static, mutable or a reference.
  Type as_member(const Meaning& field, const Type& object) const;
  Type qualifier_of(const Term& path);
  std::optional<Type> template_parameter(NameId name) const;
  Member preferred(Members found) const;
  EntityId definition_of(EntityId record);

  // evaluator_types.cpp
  Type type_of(const Term& term);
  Type named_type(const Term& name);
  Types template_arguments(const Term& part);
  Types with_defaults(EntityId id, Types given, const Type* outer);
  Type instantiate(const Member& record, Types given);
  Type specialise(const Type& primary, NameId name);
  Type declared_type(const Member& member, Types given);
  void deduce(const Term& pattern, const Type& actual, const Term* head, std::span<Type> bound);

  // evaluator_values.cpp
  Type value_of(const Term& term);
  Type value_of(const Meaning& meaning);
  Type chain(const Term& term);
  Type apply(const Type& value, const Term& step);
  Type unary(const Term& term);
  Type binary(const Type& left, const Term& step);
  Type pointee(const Type& value, int line, bool is_arrow);
  Type element_of(const Type& range);
  Meaning member_of(Type receiver, const Term& step);
  Type lambda(const Term& term);

  // evaluator_calls.cpp
  Arguments arguments_of(const Term& call);
  Type call(const Meaning& callee, const Term& step, bool is_unqualified);
  Type call_outside(const Meaning& callee, const Arguments& arguments);
  Type call_value(const Type& callee, const Arguments& arguments, int line);
  std::optional<Type> call_operator(const Type& object, NameId name, Types arguments, int line);
  Type construct(const Type& type, const Arguments& arguments, int line);
  /// Nothing if no function takes the arguments.
  std::optional<Type> call_one_of(const Meaning& callee, const Arguments& arguments, int line,
                                  bool needs_proof = false);
  Type result_of(const Candidate& candidate);

  // evaluator_overloads.cpp
  std::vector<Candidate> best_overloads(const Meaning& callee, const Arguments& arguments,
                                        bool needs_proof);
  bool may_take(const Entity& function, const Meaning& callee, const Arguments& arguments) const;
  void bind(Candidate& candidate, Types given, Types arguments);
  void rank(Candidate& candidate, const Meaning& callee, Types arguments);
  int cost(const Type& argument, const Type& parameter, bool may_construct);
  int pointer_cost(const Type& argument, const Type& parameter);
  int outside_cost(const Type& argument, const Type& parameter);
  int construction_cost(const Type& argument, const Type& record);
  int distance_to_base(const Type& derived, EntityId base);

  // evaluator_statements.cpp
  void enter(int symbol);
  void read_declaration(const Entity& entity);
  void statement(const Term& term);
  void using_statement(const Term& term);
  void block(const Term& term);
  Type variable(const Term& term);
  void bindings(const Term& term);
  void initializer(const Term& term);
  void declare(Local local);
  void forget_locals(size_t count);
  const Local* local_named(NameId name) const;
  void record(EntityId id, int line, UseKind use, bool is_exact = true);
  void leave_open(const Term& part, OpenUse::Reason reason);

  // evaluator_trace.cpp
  void trace(int line, std::string_view name, TracedName::Role role, std::pair<FileId, int> home);
  void trace_entity(int line, EntityId id, TracedName::Role role);
  void trace_macros(const Term& part);
  void trace_local(Local& local);

  // evaluator_relations.cpp
  void add_derivation(const Type& base);
  void read_macro_head(const Entity& head, const Term& arguments);
  void add_overrides(EntityId method);
  void find_overridden(const Type& record, EntityId method, std::vector<EntityId>& found);
  bool has_same_parameters(const Member& base, EntityId method);

  // evaluator_python.cpp
  void bind_module(const Term& name, const Term* variable);
  Type bind_to_python(const Meaning& callee, const Term& step, Types arguments,
                      size_t first_reference, Type result);
  Type bind_class(Type type, const Term& call, Types arguments);
  void bind_method_table(const Term& list, size_t first_reference);
  void add_binding(Binding binding, size_t first_reference);
  int add_scope(const PythonScope& scope);
  int add_module(const Term& name, int outer);
  std::string_view name_of_class(const Type& type) const;
  /// For the parameter that was declared last.
  void receive_scope(const Entity& function, int position);
  void hand_over(EntityId function, Types arguments);

  static constexpr int kMostExcursionsDeep = 64;
  static constexpr int kMostStepsInUse = 4000;
  static constexpr int kStepsForEachUse = 200;
  static constexpr size_t kUsualNames = 128;

  using Cache = tsl::robin_map<uint64_t, Members, KeyHash>;

  const Entities& entities_;
  Sight sight_;
  Arena arena_;
  Library library_;
  Frame frame_;
  FileReferences result_;

  bool is_traced_ = false;
  int user_ = -1;
  std::optional<Type> fixture_;  ///< The class that a macro head such as TEST_F(Class, ...) names.
  bool is_in_macro_ = false;
  std::optional<Type> returned_;  ///< By the lambda being read.
  std::vector<Local> locals_;
  size_t first_in_block_ = 0;  ///< Of the locals.
  tsl::robin_map<NameId, int> local_positions_;
  std::vector<EntityId> local_nominations_;

  int depth_ = 0;
  int steps_in_use_ = 0;
  int64_t steps_in_file_ = 100'000;  ///< Those left; each use in the file adds some.
  bool is_exhausted_ = false;        ///< The last use met the limit.

  Cache in_namespaces_{kUsualNames};
  Cache around_{kUsualNames};
  Cache in_classes_{kUsualNames};
  tsl::robin_map<EntityId, Types> bases_;
  tsl::robin_map<EntityId, Type> declared_types_;
  tsl::robin_map<EntityId, EntityId> definitions_;
  tsl::robin_map<NameId, std::optional<EntityId>> macros_;
};

/// A function that a call may mean.
struct Evaluator::Candidate {
  Member member;
  const Type* bindings = nullptr;
  std::vector<int> costs;  ///< Of converting each argument, then the receiver.
  std::vector<Type> parameters;
  int generality = 0;  ///< 0 for no template; more for each parameter that takes anything.
};

}  // namespace assay::resolve::symbols
