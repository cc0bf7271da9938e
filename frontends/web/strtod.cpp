// The C library's strtod computes in 128-bit floats, which take 6 KB of the download. The browser
// has one that rounds the same way. Unlike the library's, it reads all of the text or none.

#include <emscripten/emscripten.h>

#include <cmath>
#include <cstring>

// clang-format off
EM_JS(double, js_read_number, (const char* text), { return Number(UTF8ToString(text)); });
// clang-format on

// The linker's --wrap=strtod gives it its name.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" double __wrap_strtod(const char* text, char** end) {
  const double number = js_read_number(text);
  if (end != nullptr) *end = const_cast<char*>(text) + (std::isnan(number) ? 0 : std::strlen(text));
  return std::isnan(number) ? 0 : number;
}
