#include "frontends/web/bridge.hpp"

// clang-format off
EM_JS(size_t, js_argument_size, (int index), {
  return Module["passed"][index].length;
});
EM_JS(void, js_copy_argument, (int index, void* out), {
  HEAPU8.set(Module["passed"][index], out);
});
EM_JS(void, js_deliver, (const char* topic, int encoding, const void* data, size_t size), {
  Module["deliver"](UTF8ToString(topic), encoding, HEAPU8.slice(data, data + size));
});
// clang-format on

namespace qek::web {
namespace {

// In the order of DECODERS in page/core.js.
enum class Encoding : uint8_t { json, text, bytes, floats };

void deliver(const char* topic, Encoding encoding, const void* data, size_t size) {
  js_deliver(topic, static_cast<int>(encoding), data, size);
}

template <class Buffer>
Buffer read_argument(Passed argument) {
  const int index = static_cast<int>(argument);
  Buffer buffer(js_argument_size(index), 0);
  js_copy_argument(index, buffer.data());
  return buffer;
}

}  // namespace

std::string read_text(Passed argument) { return read_argument<std::string>(argument); }

Bytes read_bytes(Passed argument) { return read_argument<Bytes>(argument); }

void emit(const char* topic, const Json& value) {
  deliver(topic, Encoding::json, value.text().data(), value.text().size());
}

void emit_text(const char* topic, std::string_view text) {
  deliver(topic, Encoding::text, text.data(), text.size());
}

void emit_bytes(const char* topic, ByteView bytes) {
  deliver(topic, Encoding::bytes, bytes.data(), bytes.size());
}

void emit_floats(const char* topic, std::span<const float> floats) {
  deliver(topic, Encoding::floats, floats.data(), floats.size_bytes());
}

void download(std::string_view file_name, ByteView content) {
  emit_text("download_name", file_name);
  emit_bytes("download", content);
}

}  // namespace qek::web
