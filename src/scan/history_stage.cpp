#include "scan/history_stage.h"

namespace assay::scan {

struct HistoryStage::State {};

HistoryStage::HistoryStage(const git::Repository&, const store::Database&, const Workers&,
                           Progress&) {}
HistoryStage::~HistoryStage() = default;
void HistoryStage::expect(const std::vector<std::string>&) {}
HistoryCoverage HistoryStage::record(const std::string&, const link::Context&, Rows&) {
  return {false, "history is not implemented yet"};
}
void drop_unused_history(const store::Database&) {}

}  // namespace assay::scan
