#pragma once

// Each reader adds facts of a few kinds, which the checks in queries/conform/ look for.

#include <vector>

#include "analyze/conform/code/implementation.h"
#include "analyze/conform/signature.h"

namespace assay::analyze::conform {

/// The definitions for the device, those for the CPU, then the graph prototypes. Where a folder
/// declares several operators, those of the one that it is named after.
std::vector<Signature> declared_signatures(const Implementation& code, Evidence& evidence);

/// The profile's markers, the dtypes that each layer names, and code taken from other folders.
void read_layers(const Implementation& code, Evidence& evidence);
/// What the host refuses and assumes: dtypes, ranks, attributes and cores.
void read_host(const Implementation& code, Evidence& evidence);
/// What becomes of the element count: its type, its rounding, its split and the empty case.
void read_lengths(const Implementation& code, Evidence& evidence);
/// Buffers, copies, computation and scalar loops.
void read_kernel(const Implementation& code, Evidence& evidence);
/// Looks up the APIs, functions, constants and files that the claims name.
void read_claimed_names(const Implementation& code, Evidence& evidence);

/// The dtypes, shapes, scenarios, case counts and tolerances of the tests.
void read_tests(const OperatorFolder& folder, const Vocabulary& vocabulary, Evidence& evidence);
void read_tolerances(Site site, const TestText& text, const Vocabulary& vocabulary,
                     Evidence& evidence);

}  // namespace assay::analyze::conform
