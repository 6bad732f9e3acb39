#include "resolve/python/python_index.h"

#include <map>

#include <gtest/gtest.h>

#include "extract/extractors.h"
#include "model/python_module.h"

namespace assay::resolve {
namespace {

Tree tree_of(const std::map<std::string, std::string>& sources) {
  Tree tree;
  for (const auto& [path, text] : sources) {
    File& file = tree.files.emplace_back();
    file.path = path;
    file.role = Role::kSource;
    if (!path.ends_with(".py")) continue;
    file.facts.python =
        std::make_shared<PythonModule>(extract::extract_python(text, file.facts.reason));
  }
  return tree;
}

TEST(PythonIndex, FollowsReExportsStarImportsAndBases) {
  const Tree tree = tree_of({
      {"py/pkg/__init__.py", "from . import nn\nfrom .nn import Linear as Dense\n"},
      {"py/pkg/nn/__init__.py", "from .layers import *\n"},
      {"py/pkg/nn/layers.py",
       "__all__ = ['Linear']\n"
       "class Base:\n  def train(self, mode): pass\n"
       "@deprecated\nclass Linear(Base): pass\n"},
  });
  const PythonIndex index(tree);
  EXPECT_EQ(index.find("pkg.nn.Linear").exists, Existence::kYes);
  EXPECT_EQ(index.find("pkg.Dense.train").file, tree.find("py/pkg/nn/layers.py"));
  EXPECT_TRUE(index.find("pkg.Dense").is_deprecated);
  EXPECT_FALSE(index.find("pkg.nn.layers.Base").is_deprecated);
  EXPECT_EQ(index.find("pkg.nn.Base").exists, Existence::kNo);
  EXPECT_EQ(index.find("pkg.nn.Linear.fit").exists, Existence::kNo);
  EXPECT_TRUE(index.defines("mode"));
  EXPECT_FALSE(index.defines("fit"));
}

TEST(PythonIndex, DoesNotKnowWhatIsNativeGeneratedOrDynamic) {
  const Tree tree = tree_of({
      {"pkg/__init__.py", "from . import engine\n"},
      {"pkg/fast.pyx", ""},
      {"pkg/lazy.py", "def __getattr__(name): pass\n"},
      {"pkg/ops.py", "from .engine import *\n"},
      {"pkg/patch.py", "import pkg\npkg.added = 1\n"},
  });
  const PythonIndex index(tree);
  for (const char* name :
       {"pkg.engine.run", "pkg.fast", "pkg.lazy.any", "pkg.ops.any", "pkg.added", "numpy.sum"}) {
    EXPECT_EQ(index.find(name).exists, Existence::kUnknown) << name;
  }
  EXPECT_EQ(index.find("pkg.gone").exists, Existence::kNo);
}

TEST(PythonIndex, EndsOnImportCycles) {
  const Tree tree = tree_of({{"pkg/__init__.py", "from .a import *\n"},
                             {"pkg/a.py", "from . import *\nclass A(A): pass\n"}});
  const PythonIndex index(tree);
  EXPECT_EQ(index.find("pkg.gone").exists, Existence::kNo);
  EXPECT_EQ(index.find("pkg.A.gone").exists, Existence::kUnknown);
}

TEST(PythonIndex, ReadsCrlfAndGbkAsTheCleanFile) {
  // The character ends in the byte of a backslash.
  const Tree tree =
      tree_of({{"pkg/__init__.py", "a = '\x95\\' + \\\r\n  'x'\r\ndef b(): pass\r\n"}});
  EXPECT_EQ(tree.files[0].facts.reason, "");
  const PythonTarget found = PythonIndex(tree).find("pkg.b");
  ASSERT_EQ(found.exists, Existence::kYes);
  EXPECT_EQ(tree.files[0].facts.python->symbols[found.symbol].line, 3);
}

}  // namespace
}  // namespace assay::resolve
