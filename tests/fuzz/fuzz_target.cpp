// Drives one parser, and the link passes behind it, through an in-memory tree. The variable
// ASSAY_FUZZ names the parser.

#include <cstdlib>
#include <map>
#include <stdexcept>

#include "assay/error.h"
#include "config/config.h"
#include "extract/extract_blob.h"
#include "link/layout/layout.h"
#include "link/link_tree.h"
#include "rules/rule.h"
#include "scan/conform_stage.h"
#include "scan/load_tree.h"
#include "store/syntax_codec.h"

namespace assay {
namespace {

using Files = std::map<std::string, std::string>;

class MemorySource : public git::Source {
 public:
  explicit MemorySource(const Files& files) : files_(files) {
    for (const auto& file : files) entries_.push_back({file.first, file.first});
  }
  const std::vector<git::Entry>& entries() const override { return entries_; }
  git::Content read(const git::Entry& entry) const override { return {files_.at(entry.path)}; }

 private:
  const Files& files_;
  std::vector<git::Entry> entries_;
};

void analyse(const Files& files, const std::string& settings = "") {
  const MemorySource source(files);
  Tree tree = scan::list_tree(source, "");
  for (File& file : tree.files) {
    const extract::Blob blob{file.language, files.at(file.path)};
    SyntaxFacts facts = extract::extract_blobs({&blob, 1}).front();
    store::tabulate(facts);
    file.facts = store::decode(store::encode(facts)).value();
  }
  const config::Config config = config::configure(tree, config::parse_config(settings, "fuzz"));
  link::assign_layout(tree, config);
  const Workers one(1);
  Progress quiet;
  link::Context context{tree, config, one, quiet};
  link::link_tree(context, [](const Rows&) {});
  Rows rows;
  scan::read_operators(context, {}, rows);
}

void read_user_files(const std::string& text) {
  try {
    config::parse_config(text, "assay.toml");
  } catch (const Error&) {
    try {
      rules::load_rules({{"rule.sql", text}});
    } catch (const Error&) {
      return;  // A refusal with a message is the right answer to most inputs.
    }
  }
}

void fuzz(std::string_view parser, const std::string& text) {
  const std::string paddle = "profiles.paddle = true";
  if (parser == "cpp") {
    analyse({{"op/op_kernel/op.cpp", text}, {"op/op_test.cc", text}},
            paddle + "\nprofiles.ascend-c = true");
  } else if (parser == "cmake") {
    analyse({{"CMakeLists.txt", text},
             {"WORKSPACE", text},
             {"conanfile.py", text},
             {".gitmodules", text}});
  } else if (parser == "python") {
    analyse({{"pkg/__init__.py", text}, {"test/test_op.py", text}}, paddle);
  } else if (parser == "markdown") {
    analyse({{"op/README.md", text}, {"op/op_host/op.cpp", "OP_ADD(Op);"}},
            "profiles.ascend-c = true");
  } else if (parser == "yaml") {
    analyse({{"paddle/phi/api/yaml/ops.yaml", text}}, paddle);
  } else if (parser == "settings") {
    read_user_files(text);
  } else {
    throw std::invalid_argument("set ASSAY_FUZZ to cpp, cmake, python, markdown, yaml or settings");
  }
}

}  // namespace
}  // namespace assay

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const char* parser = std::getenv("ASSAY_FUZZ");
  assay::fuzz(parser != nullptr ? parser : "", std::string(data, data + size));
  return 0;
}
