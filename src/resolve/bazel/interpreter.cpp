#include "resolve/bazel/interpreter.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/starlark.h"
#include "resolve/bazel/packages.h"
#include "support/override.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::bazel {
namespace {

using Node = StarlarkNode;
using Kind = Node::Kind;
using Nodes = std::span<const Node>;
using Scope = std::map<std::string, Value, std::less<>>;

/// Past any of these, what is left is unknown.
constexpr size_t kMostWorkspaceSteps = 2'000'000;
constexpr size_t kMostPackageSteps = 500'000;
constexpr size_t kMostStepsInAllPackages = 20'000'000;
constexpr int kMostDepth = 200;

/// A dictionary gives its keys, and what is not known one unknown item.
std::vector<Value> loop_items(const Value& items) {
  if (!items.entries) return {items};
  std::vector<Value> values;
  for (const auto& [key, item] : *items.entries) values.push_back(key.empty() ? item : Value{key});
  return values;
}

class Interpreter {
 public:
  Interpreter(const FolderIndex& folders, const RuleVisitor& visit)
      : folders_(folders), visit_(visit) {}

  void run_packages() {
    for (const File& file : folders_.tree().files) {
      if (!is_package_file(file) || folders_.is_foreign(file)) continue;
      last_step_ = std::min(steps_ + kMostPackageSteps, kMostStepsInAllPackages);
      package_ = folders_.id_of(file);
      Scope values;
      Frame frame{*package_, values};
      run_statements(file.facts.starlark->statements, frame);
    }
  }

  void run_workspace() {
    for (const File& file : folders_.tree().files) {
      if (file.facts.starlark && !is_package_file(file) && !folders_.is_foreign(file))
        module_of(folders_.id_of(file));
    }
    // Users of the project call these from their own workspaces.
    for (const auto& [id, module] : modules_) {
      for (const auto& [name, function] : module.functions) {
        if (!called_.contains(function.node)) call_function(function, container({}));
      }
    }
  }

 private:
  struct Function {
    FileId file = 0;
    const Node* node = nullptr;
  };
  struct Module {
    Scope values;
    std::map<std::string, Function, std::less<>> functions;
  };
  struct Frame {
    FileId file = 0;
    Scope& scope;
    Value result = unknown_value();
    std::vector<std::string_view> assigned;
  };

  bool is_spent() { return ++steps_ > last_step_ || depth_ > kMostDepth; }

  Module& module_of(FileId file) {
    const auto [entry, is_new] = modules_.try_emplace(file);
    if (is_new) {
      Frame frame{file, entry->second.values};
      run_statements(folders_.tree().files[file].facts.starlark->statements, frame);
    }
    return entry->second;
  }

  /// A label starts at the workspace, which is some folder above the file.
  std::optional<FileId> find_label(FileId from, std::string_view label) const {
    if (label.starts_with("@//")) label.remove_prefix(1);
    const std::string path = replace_all(label, ":", "/");
    std::string_view folder = folders_.tree().files[from].path;
    do {
      folder = parent_folder(folder);
      const auto file = folders_.find(path_in(folder, path_ending(path)));
      if (file && folders_.tree().files[*file].facts.starlark) return file;
    } while (!folder.empty() && label.starts_with("//"));
    return std::nullopt;
  }

  void load(Nodes arguments, FileId file) {
    const auto source = find_label(file, arguments[0].text);
    if (!source) return;
    const Module& from = module_of(*source);
    Module& into = modules_[file];
    for (const Node& name : arguments.subspan(1)) {
      const std::string& local = name.keyword.empty() ? name.text : name.keyword;
      if (from.values.contains(name.text)) into.values[local] = from.values.at(name.text);
      if (from.functions.contains(name.text)) into.functions[local] = from.functions.at(name.text);
    }
  }

  void run_statements(Nodes statements, Frame& frame) {
    const Override depth(depth_, depth_ + 1);
    for (const Node& statement : statements) {
      if (is_spent()) return;
      if (statement.kind == Kind::kAssignment) {
        frame.scope[statement.text] = evaluate(statement.children[0], frame);
        frame.assigned.push_back(statement.text);
      } else if (statement.kind == Kind::kReturn) {
        frame.result = evaluate(statement.children[0], frame);
      } else if (statement.kind == Kind::kFunction) {
        modules_[frame.file].functions[statement.text] = {frame.file, &statement};
      } else if (statement.kind == Kind::kBlock) {
        run_uncertain(statement.children, frame);
      } else if (statement.kind == Kind::kLoop) {
        for (Value& item : loop_items(evaluate(statement.children[0], frame))) {
          ++steps_;
          frame.scope[statement.text] = std::move(item);
          run_uncertain(Nodes(statement.children).subspan(1), frame);
        }
      } else {
        evaluate(statement, frame);
      }
    }
  }

  /// What such statements assign is unknown after them.
  void run_uncertain(Nodes statements, Frame& frame) {
    const size_t before = frame.assigned.size();
    run_statements(statements, frame);
    for (const std::string_view name : std::span(frame.assigned).subspan(before))
      frame.scope.find(name)->second = unknown_value(name);
  }

  Value evaluate_all(Nodes nodes, Frame& frame) {
    Value::Entries entries;
    for (const Node& node : nodes) {
      Value value = evaluate(node, frame);
      if (node.keyword != "**") {
        entries.emplace_back(node.keyword, std::move(value));
      } else if (value.entries) {
        steps_ += value.entries->size();
        entries.insert(entries.end(), value.entries->begin(), value.entries->end());
      }
    }
    return container(std::move(entries));
  }

  Value evaluate_comprehension(const Node& loop, Frame& frame) {
    Value outer = look_up(loop.text, frame);
    Value::Entries entries;
    for (Value& item : loop_items(evaluate(loop.children[0], frame))) {
      frame.scope[loop.text] = std::move(item);
      entries.emplace_back("", evaluate(loop.children[1], frame));
    }
    frame.scope[loop.text] = std::move(outer);
    return container(std::move(entries));
  }

  Value look_up(const std::string& name, const Frame& frame) {
    for (const Scope* scope : {&frame.scope, &modules_[frame.file].values}) {
      if (const auto found = scope->find(name); found != scope->end()) return found->second;
    }
    return name == "None" ? Value() : unknown_value(name);
  }

  Value evaluate(const Node& node, Frame& frame) {
    if (is_spent()) return unknown_value();
    const Override depth(depth_, depth_ + 1);
    const Nodes children = node.children;
    if (node.kind == Kind::kString) return text_value(node.text);
    if (node.kind == Kind::kName) return look_up(node.text, frame);
    if (node.kind == Kind::kList) return evaluate_all(children, frame);
    if (node.kind == Kind::kCall) return call(children[0], children.subspan(1), frame);
    if (node.kind == Kind::kLoop) return evaluate_comprehension(node, frame);
    if (node.kind == Kind::kDictionary) {
      Value::Entries entries;
      for (size_t at = 0; at < children.size(); at += 2) {
        std::string key = evaluate(children[at], frame).text;
        entries.emplace_back(std::move(key), evaluate(children[at + 1], frame));
      }
      return container(std::move(entries));
    }
    if (children.empty()) return unknown_value();
    Value value = evaluate(children[0], frame);
    if (node.kind == Kind::kMember) return item_of(value, {node.text});
    const auto combine = node.kind == Kind::kSum       ? sum_of
                         : node.kind == Kind::kPercent ? percent_format
                                                       : item_of;
    for (const Node& operand : children.subspan(1)) {
      value = combine(value, evaluate(operand, frame));
      steps_ += value.entries ? value.entries->size() : 0;
    }
    return value;
  }

  Value call(const Node& callee, Nodes arguments, Frame& frame) {
    const std::string& name = callee.text;
    if (name == "maybe" && !arguments.empty())
      return call(arguments[0], arguments.subspan(1), frame);
    if (name == "load" && !arguments.empty()) load(arguments, frame.file);
    Value given = evaluate_all(arguments, frame);
    if (!given.entries || name == "dict" || name == "struct") return given;
    if (is_one_of(name, {"Label", "str"})) return item_of(given, {"0"});
    if (name == "select") return any_choice(item_of(given, {"0"}), steps_);
    if (name == "glob" && package_) {
      return glob_in_package(folders_, parent_folder(folders_.tree().files[*package_].path), given,
                             steps_);
    }
    if (frame.file == package_) outer_line_ = callee.line;

    const bool spells_name = std::ranges::any_of(arguments, [](const Node& argument) {
      return argument.keyword == "name" && argument.kind == Kind::kString;
    });
    const Override site(site_, spells_name ? Site{frame.file, callee.line} : site_);
    const size_t known = declarations_;
    Value result = unknown_value(name);
    const auto& functions = modules_[frame.file].functions;
    if (callee.kind == Kind::kMember) {
      result = call_method(evaluate(callee.children[0], frame), name, given);
    } else if (const auto function = functions.find(name); function != functions.end()) {
      result = call_function(function->second, given);
    }
    const RuleCall done{site_.value_or(Site{frame.file, callee.line}),
                        {package_.value_or(frame.file), outer_line_},
                        name,
                        given,
                        declarations_ > known};
    if (visit_(done)) ++declarations_;
    return result;
  }

  Value call_function(Function function, const Value& given) {
    called_.insert(function.node);
    if (!running_.insert(function.node).second) return unknown_value();
    Scope locals;
    Frame frame{function.file, locals};
    Value::Entries rest = *given.entries;
    for (const Node& parameter : function.node->children[0].children) {
      steps_ += rest.size();
      auto argument = std::ranges::find_if(rest, [&](const auto& entry) {
        return entry.first.empty() || entry.first == parameter.keyword;
      });
      if (parameter.keyword == "**") {
        locals[parameter.text] = container(rest);
      } else if (argument == rest.end()) {
        locals[parameter.keyword] = evaluate(parameter, frame);
      } else {
        locals[parameter.keyword] = std::move(argument->second);
        rest.erase(argument);
      }
    }
    run_statements(Nodes(function.node->children).subspan(1), frame);
    running_.erase(function.node);
    return frame.result;
  }

  const FolderIndex& folders_;
  const RuleVisitor& visit_;
  std::map<FileId, Module> modules_;
  std::set<const Node*> called_;
  std::set<const Node*> running_;
  std::optional<Site> site_;
  std::optional<FileId> package_;  ///< The BUILD file that is being run.
  int outer_line_ = 0;
  size_t last_step_ = kMostWorkspaceSteps;
  size_t declarations_ = 0;
  size_t steps_ = 0;
  int depth_ = 0;
};

}  // namespace

void run_workspace(const FolderIndex& folders, const RuleVisitor& visit) {
  Interpreter(folders, visit).run_workspace();
}

void run_packages(const FolderIndex& folders, const RuleVisitor& visit) {
  Interpreter(folders, visit).run_packages();
}

}  // namespace assay::resolve::bazel
