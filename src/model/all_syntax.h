#pragma once

// Every part of SyntaxFacts, for the code that makes or stores them all.

#include "model/clone_units.h"
#include "model/cmake_script.h"
#include "model/code_marks.h"
#include "model/comment_facts.h"
#include "model/cpp_structure.h"
#include "model/cpp_tests.h"
#include "model/document.h"
#include "model/macro_facts.h"
#include "model/python_module.h"
#include "model/syntax.h"
#include "model/yaml_facts.h"
