#include <algorithm>
#include <map>
#include <set>

#include "analyze/code/steps.h"
#include "model/code_marks.h"
#include "support/text.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

/// An arm that tests more names than this asks more than which device or type it has.
constexpr size_t kMaxArmNames = 5;
constexpr size_t kMinDevices = 2;
constexpr size_t kMinTypes = 3;
constexpr size_t kCasesLength = 80;

struct Dispatch {
  FileId file = 0;
  const Branching* branching = nullptr;
  std::string_view axis;
  std::vector<std::string> cases;
};

/// Whether every arm asks for a family of types, as `is_float` does, and none for a width.
bool tests_categories(const Branching& branching) {
  return std::ranges::all_of(branching.arms, [](const std::string& arm) {
    return std::ranges::none_of(arm, is_digit) && std::ranges::count(name_words(arm), "is") > 0;
  });
}

/// Whether the file names the function's twins for the devices: Run_cpu and Run_gpu for Run.
bool has_device_twins(const Dispatch& dispatch, const Symbol& function, const CppStructure& file) {
  if (dispatch.axis != "device") return false;
  const auto folded = [](std::string_view text) { return to_lower(replace_all(text, "_", "")); };
  const std::string names = " " + folded(file.identifiers);
  const std::string name = folded(function.name);
  return std::ranges::all_of(dispatch.cases, [&](const std::string& device) {
    return contains(names, " " + name + device + " ") || contains(names, " " + device + name + " ");
  });
}

class Classifier {
 public:
  explicit Classifier(const config::Config& config)
      : devices_(config, "devices"),
        data_types_(config, "data_types"),
        type_codes_(config, "type_codes") {}

  std::optional<Dispatch> classify(FileId file, const Branching& branching) const {
    auto cases = cases_of(branching, [&](auto arm) { return devices_.find_in(arm); });
    if (cases.size() >= kMinDevices) return Dispatch{file, &branching, "device", cases};
    cases = cases_of(branching, [&](auto arm) { return data_types_.find_in(arm); });
    if (cases.size() >= kMinTypes) {
      if (tests_categories(branching)) return std::nullopt;
      return Dispatch{file, &branching, "data type", cases};
    }
    if (type_codes_.find_in(branching.subject).empty()) return std::nullopt;
    cases = cases_of(branching, [](std::string_view arm) {
      return std::string(arm.substr(arm.rfind(' ') + 1));
    });
    if (cases.size() >= kMinTypes) return Dispatch{file, &branching, "type code", cases};
    return std::nullopt;
  }

 private:
  /// What each arm stands for, without repeats; nothing unless half of the arms stand for
  /// something.
  static std::vector<std::string> cases_of(const Branching& branching, auto name_case) {
    std::set<std::string> cases;
    size_t named = 0;
    for (const std::string_view arm : branching.arms) {
      if (static_cast<size_t>(std::ranges::count(arm, ' ')) >= kMaxArmNames) continue;
      std::string name = name_case(arm);
      if (name.empty()) continue;
      ++named;
      cases.insert(std::move(name));
    }
    if (named * 2 < branching.arms.size()) return {};
    return {cases.begin(), cases.end()};
  }

  resolve::CodeVocabulary devices_;
  resolve::CodeVocabulary data_types_;
  resolve::CodeVocabulary type_codes_;
};

/// Counts the files that branch on each case.
class Spread {
 public:
  void add(const Dispatch& dispatch) {
    for (const std::string& name : dispatch.cases)
      files_[{dispatch.axis, name}].insert(dispatch.file);
  }

  /// The files that branch on even the rarest of as many cases as make a dispatch.
  size_t of(const Dispatch& dispatch) const {
    std::vector<size_t> counts;
    for (const std::string& name : dispatch.cases) {
      counts.push_back(files_.at({dispatch.axis, name}).size());
    }
    std::ranges::sort(counts, std::greater());
    return counts[(dispatch.axis == "device" ? kMinDevices : kMinTypes) - 1];
  }

 private:
  std::map<std::pair<std::string_view, std::string_view>, std::set<FileId>> files_;
};

}  // namespace

void add_dispatches(const Context& context, Rows& rows) {
  const Classifier classifier(context.config);
  std::vector<Dispatch> dispatches;
  for (const FileId id : resolve::parsed_files(context.tree)) {
    const File& file = context.tree.files[id];
    if (file.role != Role::kSource) continue;
    for (const Branching& branching : file.facts.marks->branchings) {
      if (auto found = classifier.classify(id, branching)) dispatches.push_back(std::move(*found));
    }
  }
  Spread spread;
  for (const Dispatch& dispatch : dispatches) spread.add(dispatch);
  const resolve::CodeVocabulary dispatchers(context.config, "dispatchers");
  for (const Dispatch& dispatch : dispatches) {
    const Branching& branching = *dispatch.branching;
    const CppStructure& file = *context.tree.files[dispatch.file].facts.cpp;
    const Symbol& function = file.symbols[branching.function];
    rows.add(table::Dispatch{.line = branching.line,
                             .symbol = function.qualified_name,
                             .form = branching.is_switch ? "switch" : "if-else chain",
                             .axis = dispatch.axis,
                             .arms = dispatch.cases.size(),
                             .cases = abbreviate(join(dispatch.cases, ", "), kCasesLength),
                             .spread = spread.of(dispatch),
                             .is_central = !dispatchers.find_in(function.qualified_name).empty() ||
                                           has_device_twins(dispatch, function, file),
                             .file_id = dispatch.file});
  }
}

}  // namespace assay::analyze
