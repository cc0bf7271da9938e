#include "frontends/web/bridge/calls.hpp"

#include <emscripten/emscripten.h>

// clang-format off
EM_JS(size_t, js_argument_size, (int position), {
  return Module["passed"][position].length;
});
EM_JS(void, js_copy_argument, (int position, void* out), {
  HEAPU8.set(Module["passed"][position], out);
});
// clang-format on

namespace qek::web {
namespace {

template <class Buffer>
Buffer copy_argument(int position, Buffer buffer) {
  buffer.resize(js_argument_size(position));
  js_copy_argument(position, buffer.data());
  return buffer;
}

}  // namespace

Bytes PassedBytes::read(Bytes reused) const { return copy_argument(position, std::move(reused)); }

std::string PassedBytes::read_text() const { return copy_argument(position, std::string()); }

}  // namespace qek::web
