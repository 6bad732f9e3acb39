#pragma once

// Every part of SyntaxFacts, for the code that makes or stores them all.

#include "model/clone_units.h"
#include "model/cmake_script.h"
#include "model/code_marks.h"
#include "model/comment_facts.h"
#include "model/cpp_structure.h"
#include "model/cpp_tests.h"
#include "model/details.h"
#include "model/document.h"
#include "model/macro_facts.h"
#include "model/manifest.h"
#include "model/provenance.h"
#include "model/python_module.h"
#include "model/signatures.h"
#include "model/starlark.h"
#include "model/syntax.h"
#include "model/terms.h"
#include "model/text_facts.h"
#include "model/yaml_facts.h"
