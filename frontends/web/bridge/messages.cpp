#include "frontends/web/bridge/messages.hpp"

#include <emscripten/emscripten.h>

// clang-format off
EM_JS(void, js_emit, (const char* topic, const char* json, size_t size), {
  Module["emit"](UTF8ToString(topic), UTF8ToString(json, size));
});
EM_JS(void, js_attach, (const char* field, const void* data, size_t size), {
  Module["attach"](UTF8ToString(field), HEAPU8.slice(data, data + size));
});
EM_JS(void, js_lend, (const char* topic, const void* items, size_t count, size_t item_bytes), {
  Module["lend"](HEAPU8, topic, items, count, item_bytes);
});
// clang-format on

namespace qek::web::detail {

JsonWriter& scratch_json() {
  static JsonWriter json;
  json.clear();
  return json;
}

void emit_json(const char* topic, std::string_view json) {
  js_emit(topic, json.data(), json.size());
}

void attach_bytes(const char* field, ByteView bytes) {
  js_attach(field, bytes.data(), bytes.size());
}

void lend(const char* topic, const void* items, size_t count, size_t item_bytes) {
  js_lend(topic, items, count, item_bytes);
}

}  // namespace qek::web::detail
