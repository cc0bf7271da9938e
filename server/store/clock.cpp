#include "server/store/clock.hpp"

#include <array>
#include <chrono>
#include <ctime>

namespace qek::store {

int64_t now_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

std::string format_utc(int64_t time_ms, const char* format) {
  const std::time_t seconds = time_ms / 1000;
  std::tm utc{};
  gmtime_r(&seconds, &utc);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &utc)};
}

std::string time_for_name(int64_t time_ms) {
  return format_utc(time_ms, "%Y%m%d-%H%M%S-") + std::to_string(1000 + time_ms % 1000).substr(1);
}

}  // namespace qek::store
