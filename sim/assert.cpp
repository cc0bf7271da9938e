#include "sim/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace qek {

void assertion_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace qek
