#pragma once

#include "cli/arguments.h"

namespace assay::cli {

constexpr int kDone = 0;
constexpr int kGateFailed = 1;
constexpr int kFailed = 2;

// Each returns the exit status, or throws Error.
int run_scan(const Arguments& arguments);
int run_report(const Arguments& arguments);
int run_query(const Arguments& arguments);
int run_explain(const Arguments& arguments);
int run_revisions(const Arguments& arguments);
int run_diff(const Arguments& arguments);
int run_impact(const Arguments& arguments);
int run_trend(const Arguments& arguments);
int run_compare(const Arguments& arguments);
int run_conform(const Arguments& arguments);
int run_manual(const Arguments& arguments);

}  // namespace assay::cli
