#pragma once

// The statements that give a scope its names.

#include <vector>

#include "extract/fact_budget.h"
#include "extract/python/tokenizer.h"
#include "model/python_module.h"

namespace assay::extract::python {

/// Reads an `import` or `from` statement.
void read_import(Tokens statement, int scope, std::vector<PythonImport>& imports,
                 FactBudget& budget);
/// Reads a statement that starts with `__all__`.
void read_exports(Tokens statement, PythonModule& module);
/// The variables that an assignment or annotation sets; none for any other statement.
std::vector<PythonSymbol> assigned_variables(Tokens statement);
/// From what is between the brackets after the name of a class or a function.
std::vector<std::string> base_names(Tokens list);
std::vector<std::string> parameter_names(Tokens list);

}  // namespace assay::extract::python
