#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "link/python/python_index.h"
#include "link/tests/bodies.h"
#include "model/python_module.h"

namespace assay::link::tests {

/// Resolves the uses of Python bodies, and the methods of their classes.
class PythonBodies {
 public:
  struct Lineage {
    std::vector<Body*> classes;  ///< The class and its bases, in the order of method lookup.
    bool has_unseen_base = false;
    bool is_test_case = false;  ///< Some base from outside the tree may be unittest's.
  };

  explicit PythonBodies(Linker& linker) : linker_(linker) {}

  void read(Body& body);
  const Lineage& lineage(FileId file, int symbol);
  /// The method that `call`, made in `caller`, reaches in a class with these bases; or null.
  Body* find_method(const std::vector<Body*>& classes, const Body& caller,
                    const Body::MethodCall& call);
  /// The functions and classes directly in a symbol.
  const std::unordered_map<std::string_view, Body*>& members(const Body& owner);
  const PythonModule& module_of(FileId file) const {
    return *linker_.tree.files[file].facts.python;
  }

 private:
  struct Name {
    const Meaning* meaning = nullptr;
    Body* target = nullptr;
    bool is_resolved = false;
  };
  struct Module {
    std::vector<Name> names;  ///< By text.
    std::unordered_map<std::string_view, PythonTarget> heads;
    std::unordered_set<std::string_view> inner;  ///< Names that depend on the scope.
    std::unordered_map<std::string_view, std::vector<Body*>> methods;
    std::unordered_map<int, std::unordered_map<std::string_view, Body*>> members;
  };

  Module& prepare(FileId file);
  Body* resolve(const Body& body, const Use& use, Module& module);
  Body* look_up(FileId file, int scope, std::string_view name);
  void read_name(Body& body, const Use& use, Module& module);
  void link_operator_call(Body& body, std::string_view name);
  void follow_by_name(Body& body, std::string_view name, Devices needed, Module& module);

  Linker& linker_;
  std::unordered_map<FileId, Module> modules_;
  std::unordered_map<uint64_t, Lineage> lineages_;
  /// What ".a.b" leads to from a module: most files ask the same of the same few.
  std::unordered_map<FileId, std::unordered_map<std::string_view, Body*>> exports_;
  const std::unordered_map<std::string_view, Body*> no_members_;
  int depth_ = 0;
};

}  // namespace assay::link::tests
