#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "schemas/text.hpp"
#include "sim/state.hpp"

// Anything with a field list, as a tree of named values. Traces, diffs and the inspector work on
// these trees, so they know no field by name and can compare builds whose fields differ.
namespace qek::replay {

struct Value {
  enum class Kind : uint8_t { object, list, null, flag, integer, real, text };

  std::string name;  // within an object
  Kind kind = Kind::object;
  int64_t bits = 0;  // a flag, an integer, or the bits of a float
  std::string text;
  std::vector<Value> children;
  std::optional<Node> world;  // behind an object that stands for one, where it is at hand

  // The child of that name, or null.
  const Value* find(std::string_view child) const;
  Value* find(std::string_view child);
  // The integer in the child of that name.
  std::optional<int64_t> integer(std::string_view child) const;

  // Floats are equal when their bits are, and worlds when their hashes are.
  bool operator==(const Value& other) const;
};

Value object_value(std::string name, std::vector<Value> children);
Value list_value(std::string name, std::vector<Value> children);
Value text_value(std::string name, std::string_view text);
Value number_value(std::string name, Value::Kind kind, int64_t bits);
Value world_value(std::string name, const Node& world);

std::string_view name_of(Life life);
std::string_view name_of(EditOp op);

// A vector or span becomes a list, an empty optional null, and a variant an object whose first
// child is its "type". A uint64_t becomes hexadecimal text, because readers of JSON would round it.
template <class T>
Value as_value(std::string name, const T& value, int sim_version = kSimVersion) {
  if constexpr (HasFields<T>) {
    Value object = object_value(std::move(name), {});
    for_each_field<T>(sim_version, [&](const char* field, auto member) {
      object.children.push_back(as_value(field, value.*member, sim_version));
    });
    return object;
  } else if constexpr (std::is_same_v<T, bool>) {
    return number_value(std::move(name), Value::Kind::flag, value);
  } else if constexpr (std::is_same_v<T, float>) {
    return number_value(std::move(name), Value::Kind::real, __builtin_bit_cast(uint32_t, value));
  } else if constexpr (std::is_same_v<T, uint64_t>) {
    return text_value(std::move(name), format_hash(value));
  } else if constexpr (requires { name_of(value); }) {
    return text_value(std::move(name), name_of(value));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return number_value(std::move(name), Value::Kind::integer, static_cast<int64_t>(value));
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return text_value(std::move(name), value);
  } else if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, IVec3>) {
    return object_value(std::move(name),
                        {as_value("x", value.x), as_value("y", value.y), as_value("z", value.z)});
  } else if constexpr (std::is_same_v<T, Node>) {
    return world_value(std::move(name), value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? as_value(std::move(name), *value, sim_version)
                 : number_value(std::move(name), Value::Kind::null, 0);
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    const auto describe = [&](const auto& held) {
      Value object = as_value(std::move(name), held, sim_version);
      object.children.insert(object.children.begin(), text_value("type", held.kName));
      return object;
    };
    return std::visit(describe, value);
  } else {
    Value list = list_value(std::move(name), {});
    for (const auto& item : value) list.children.push_back(as_value("", item, sim_version));
    return list;
  }
}

// A count or size, which on some targets is a uint64_t.
inline Value count_value(std::string name, uint64_t count) {
  return as_value(std::move(name), static_cast<int64_t>(count));
}

// On one line. A float reads back with the same bits, and never as an integer.
std::string to_json(const Value& value);

// For people: a scalar as in JSON, and an object as `type field=value ...`.
std::string to_text(const Value& value);

}  // namespace qek::replay
