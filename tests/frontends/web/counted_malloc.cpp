// Linked into a copy of the game, build/site-counted, to count its calls of malloc. There a script
// reads the count with countAllocations().

#include <emscripten/emscripten.h>

#include <cstddef>
#include <cstdint>

// clang-format off
EM_JS(void, js_publish_count, (const uint32_t* count), {
  globalThis["countAllocations"] = () => HEAPU32[count >> 2];
});
// clang-format on

// The linker's --wrap=malloc gives these their names.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real_malloc(size_t size);
extern "C" void* __wrap_malloc(size_t size) {
  static uint32_t calls = 0;
  if (++calls == 1) js_publish_count(&calls);
  return __real_malloc(size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
