#include "server/net/log.hpp"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <tuple>

namespace qek::net {
namespace {

constexpr size_t kMaxWaitingLines = 1024;
constexpr int kMaxWaitPerLineMs = 1;

// Drops a line that nobody takes. A write that waited for ever would keep the server from exiting.
class ImpatientSink : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    pollfd output{.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&output, 1, kMaxWaitPerLineMs) == 1) {
      std::ignore = write(STDERR_FILENO, line.data(), line.size());
    }
  }
  void flush_() override {}
};

}  // namespace

LogLine open_log() {
  auto writer = std::make_shared<spdlog::details::thread_pool>(kMaxWaitingLines, 1);
  auto logger =
      std::make_shared<spdlog::async_logger>("qek", std::make_shared<ImpatientSink>(), writer,
                                             spdlog::async_overflow_policy::overrun_oldest);
  logger->set_pattern("%Y-%m-%d %H:%M:%S %v");
  // The logger holds its writer only weakly.
  return [writer, logger](std::string_view line) {
    logger->log(spdlog::level::info, spdlog::string_view_t(line.data(), line.size()));
  };
}

}  // namespace qek::net
