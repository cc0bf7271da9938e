#include "server/net/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace qek::net {

store::LogLine open_log() {
  constexpr size_t kMaxWaitingLines = 1024;
  auto writer = std::make_shared<spdlog::details::thread_pool>(kMaxWaitingLines, 1);
  auto logger = std::make_shared<spdlog::async_logger>(
      "qek", std::make_shared<spdlog::sinks::stderr_sink_mt>(), writer,
      spdlog::async_overflow_policy::overrun_oldest);
  logger->set_pattern("%Y-%m-%d %H:%M:%S %v");
  // The logger holds its writer only weakly.
  return [writer, logger](std::string_view line) {
    logger->log(spdlog::level::info, spdlog::string_view_t(line.data(), line.size()));
  };
}

}  // namespace qek::net
