#pragma once

#include <emscripten/emscripten.h>

#include <span>
#include <string>
#include <string_view>

#include "frontends/web/json.hpp"
#include "schemas/bytes.hpp"

// All that passes between C++ and JavaScript. The other half is page/core.js.

// Marks a function that JavaScript reaches with core.call("name", ...).
#define QEK_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

namespace qek::web {

// A string or Uint8Array given to core.call. It can be read until that call returns.
enum class Passed : int {};
std::string read_text(Passed argument);
Bytes read_bytes(Passed argument);

// These run the topic's core.on listeners, once JavaScript's call into C++ has returned.
void emit(const char* topic, const Json& value);
void emit_text(const char* topic, std::string_view text);
void emit_bytes(const char* topic, ByteView bytes);
void emit_floats(const char* topic, std::span<const float> floats);

// Offers a file to the user.
void download(std::string_view file_name, ByteView content);

// A topic that carries state, and is silent while the state stays the same. Once its buffers have
// grown it allocates nothing, so it can be written every frame.
class StateTopic {
 public:
  explicit StateTopic(const char* topic) : topic_(topic) {}

  // `write` fills an empty Json.
  void publish(auto&& write) {
    next_.clear();
    write(next_);
    if (next_.text() == sent_.text()) return;
    std::swap(next_, sent_);
    emit(topic_, sent_);
  }

 private:
  const char* topic_;
  Json next_, sent_;
};

}  // namespace qek::web
