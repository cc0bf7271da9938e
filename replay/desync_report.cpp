#include "replay/desync_report.hpp"

#include "replay/flat.hpp"
#include "replay/packed.hpp"
#include "schemas/desync_report_generated.h"

namespace qek::replay {

Bytes encode_desync_report(const DesyncReport& report) {
  Builder builder;
  const auto build = builder.CreateString(report.build);
  const auto reason = builder.CreateString(report.reason);
  const auto predictions = builder.CreateVector(packed(report.predictions, report.sim_version));
  const auto states = builder.CreateVector(packed(report.server_states, report.sim_version));
  Bytes file;
  append_file_header(file, kDesyncReportFormat, report.sim_version);
  append_table(file, fb::DesyncReportBlock::DesyncReport, builder,
               fb::CreateDesyncReport(builder, build, reason, predictions, states));
  return file;
}

Result<DesyncReport> read_desync_report(Source source) {
  constexpr size_t kMostTextBytes = 200;
  Result<BlockReader> blocks = BlockReader::open(std::move(source), kDesyncReportFormat);
  if (!blocks) return fail(blocks.error());
  const auto block = blocks->next();
  if (!block) return fail(block.error());
  if (!*block) return fail("the desync report is cut short");

  const auto* flat = table_in<fb::DesyncReport>(**block);
  DesyncReport report{.sim_version = blocks->sim_version()};
  if (flat == nullptr ||
      !unpack_all(bytes_in(flat->predictions()), report.predictions, report.sim_version) ||
      !unpack_all(bytes_in(flat->server_states()), report.server_states, report.sim_version)) {
    return damaged(**block, "it is not a desync report");
  }
  if (report.server_states.empty()) return fail("the client had heard nothing from the server yet");
  report.build = printable(flat->build()->str(), kMostTextBytes);
  report.reason = printable(flat->reason()->str(), kMostTextBytes);
  return report;
}

}  // namespace qek::replay
