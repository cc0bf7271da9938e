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
Bytes read_bytes(Passed argument, Bytes reused = {});

// These run the topic's core.on listeners, once JavaScript's call into C++ has returned.
void emit_json(const char* topic, std::string_view json);
void emit_text(const char* topic, std::string_view text);
void emit_bytes(const char* topic, ByteView bytes);

// These run the topic's core.borrow listener at once, on a view of this very memory. They leave no
// garbage, and so are for what happens in every frame. `topic` is a literal.
void lend_bytes(const char* topic, ByteView bytes);
void lend_numbers(const char* topic, std::span<const int32_t> numbers);

Json& scratch_json();  // emptied, but with the memory of its last use

// `write` fills an empty Json. It must not emit.
void emit(const char* topic, auto&& write) {
  Json& json = scratch_json();
  write(json);
  emit_json(topic, json.text());
}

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
    emit_json(topic_, sent_.text());
  }

 private:
  const char* topic_;
  Json next_, sent_;
};

}  // namespace qek::web
