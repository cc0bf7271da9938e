#include "tests/support/seed.hpp"

#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace qek::test {

uint64_t seed_or(uint64_t standard) {
  const char* variable = std::getenv("QEK_SEED");
  const std::string text = variable == nullptr ? "" : variable;
  if (text.empty()) return standard;
  uint64_t seed = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, seed);
  if (read.ec != std::errc() || read.ptr != end) {
    throw std::invalid_argument("QEK_SEED is not a whole number: " + text);
  }
  return seed;
}

}  // namespace qek::test
