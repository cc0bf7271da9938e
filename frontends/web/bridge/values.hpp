#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "schemas/bytes.hpp"
#include "schemas/json.hpp"

// What a message is made of. A struct names its fields in `json_fields`. A field is a bool, an
// integer, a float, text, an enum, another such struct, or an array, vector or span of these. An
// optional field is left out while it is empty. A message itself may also have a ByteView.
namespace qek::web::message {

// An enum crosses the bridge by name. It has an overload of `names_of(Names<Enum>)` in this
// namespace, which lists them in the enum's order.
template <class Enum>
struct Names {};

// A struct of another layer, which cannot have `json_fields`, specialises this instead.
template <class Struct>
struct Fields {
  static void list(const Struct& value, auto field) { value.json_fields(field); }
};

template <class Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

template <class Value>
concept Text = std::is_convertible_v<Value, std::string_view>;

template <class Value>
void write_json(JsonWriter& json, const Value& value) {
  if constexpr (std::is_arithmetic_v<Value> || Text<Value>) {
    json.value(value);
  } else if constexpr (std::is_enum_v<Value>) {
    // A value from a newer server takes the last name.
    constexpr std::array kNames = names_of(Names<Value>());
    json.value(kNames[std::min(static_cast<size_t>(value), kNames.size() - 1)]);
  } else if constexpr (requires { value.begin(); }) {
    json.array([&] {
      for (const auto& item : value) write_json(json, item);
    });
  } else {
    json.object([&] {
      Fields<Value>::list(value, [&]<class Field>(const char* name, const Field& field) {
        if constexpr (Optional<Field>) {
          if (field) write_json(json.key(name), *field);
        } else if constexpr (!std::is_same_v<Field, ByteView>) {
          write_json(json.key(name), field);
        }
      });
    });
  }
}

}  // namespace qek::web::message
