#include "frontends/web/bridge/bridge.hpp"

// clang-format off
EM_JS(size_t, js_argument_size, (int index), {
  return Module["passed"][index].length;
});
EM_JS(void, js_copy_argument, (int index, void* out), {
  HEAPU8.set(Module["passed"][index], out);
});
EM_JS(void, js_emit, (const char* topic, int encoding, const void* data, size_t size), {
  Module["emit"](UTF8ToString(topic), encoding, HEAPU8.slice(data, data + size));
});
EM_JS(void, js_lend, (const char* topic, bool as_numbers, const void* data, size_t count), {
  Module["lend"](HEAPU8, topic, as_numbers, data, count);
});
// clang-format on

namespace qek::web {
namespace {

// In the order of DECODERS in page/core.js.
enum class Encoding : uint8_t { json, text, bytes };

void deliver(const char* topic, Encoding encoding, const void* data, size_t size) {
  js_emit(topic, static_cast<int>(encoding), data, size);
}

template <class Buffer>
Buffer read_argument(Passed argument, Buffer buffer = {}) {
  const int index = static_cast<int>(argument);
  buffer.resize(js_argument_size(index));
  js_copy_argument(index, buffer.data());
  return buffer;
}

}  // namespace

std::string read_text(Passed argument) { return read_argument<std::string>(argument); }

Bytes read_bytes(Passed argument, Bytes reused) {
  return read_argument(argument, std::move(reused));
}

void emit_json(const char* topic, std::string_view json) {
  deliver(topic, Encoding::json, json.data(), json.size());
}

void emit_text(const char* topic, std::string_view text) {
  deliver(topic, Encoding::text, text.data(), text.size());
}

void emit_bytes(const char* topic, ByteView bytes) {
  deliver(topic, Encoding::bytes, bytes.data(), bytes.size());
}

void lend_bytes(const char* topic, ByteView bytes) {
  js_lend(topic, false, bytes.data(), bytes.size());
}

void lend_numbers(const char* topic, std::span<const int32_t> numbers) {
  js_lend(topic, true, numbers.data(), numbers.size());
}

Json& scratch_json() {
  static Json json;
  json.clear();
  return json;
}

void download(std::string_view file_name, ByteView content) {
  emit_text("download_name", file_name);
  emit_bytes("download", content);
}

}  // namespace qek::web
