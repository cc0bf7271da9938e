#pragma once

#include <span>
#include <string_view>

#include "frontends/web/bridge/values.hpp"

// From C++ to JavaScript. The other half is page/bridge/program.js.
//
// A message is a struct with a `kTopic` and `json_fields`. Its program's interface.hpp lists it,
// and the scripts' types are generated from that list.
namespace qek::web {

namespace detail {
JsonWriter& scratch_json();  // emptied, but with the memory of its last use
void emit_json(const char* topic, std::string_view json);
void attach_bytes(const char* field, ByteView bytes);  // to the latest message
void lend(const char* topic, const void* items, size_t count, size_t item_bytes);
}  // namespace detail

// Gives a copy to the topic's `on` listeners, once JavaScript's call into C++ has returned.
template <class Message>
void emit(const Message& content) {
  JsonWriter& json = detail::scratch_json();
  message::write_json(json, content);
  detail::emit_json(Message::kTopic, json.text());
  content.json_fields([]<class Field>(const char* name, const Field& field) {
    if constexpr (std::is_same_v<Field, ByteView>) detail::attach_bytes(name, field);
  });
}

// Emits a message that carries state, unless it is the same as the last. Once its buffers have
// grown it allocates nothing, so it can be given one in every frame.
template <class Message>
class StateTopic {
 public:
  void publish(const Message& content) {
    next_.clear();
    message::write_json(next_, content);
    if (next_.text() == sent_.text()) return;
    std::swap(next_, sent_);
    detail::emit_json(Message::kTopic, sent_.text());
  }

 private:
  JsonWriter next_, sent_;
};

// Runs the topic's `borrow` listener at once, on a view of the caller's own memory. That leaves no
// garbage, and so is for what happens in every frame.
template <class Item>
requires std::is_same_v<Item, uint8_t> || std::is_same_v<Item, int32_t>
struct ViewTopic {
  const char* name;

  void lend(std::span<const Item> items) const {
    detail::lend(name, items.data(), items.size(), sizeof(Item));
  }
};

}  // namespace qek::web
