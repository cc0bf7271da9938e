// Counts the page's calls of malloc. A test holds steady play to none.

#include <cstddef>

#include "frontends/web/bridge/bridge.hpp"

namespace qek::web {
namespace {

uint32_t malloc_calls = 0;

}  // namespace

QEK_EXPORT uint32_t count_allocations() { return malloc_calls; }

// The linker's --wrap=malloc gives these their names.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real_malloc(size_t size);
extern "C" void* __wrap_malloc(size_t size) {
  ++malloc_calls;
  return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace qek::web
