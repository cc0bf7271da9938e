#include "replay/value.hpp"

#include <algorithm>
#include <cmath>

#include "schemas/json.hpp"

namespace qek::replay {
namespace {

// A reader must not take it for an integer. JSON has no number that is not finite.
void write_real(JsonWriter& json, float value) {
  const std::string text = format_number(value);
  if (!std::isfinite(value)) return json.value(text);
  json.literal(text.find('.') == std::string::npos ? text + ".0" : text);
}

void write_value(JsonWriter& json, const Value& value) {
  switch (value.kind) {
    case Value::Kind::null: return json.literal("null");
    case Value::Kind::flag: return json.value(value.bits != 0);
    case Value::Kind::integer: return json.value(value.bits);
    case Value::Kind::real:
      return write_real(json, __builtin_bit_cast(float, static_cast<uint32_t>(value.bits)));
    case Value::Kind::text: return json.value(value.text);
    case Value::Kind::object:
      return json.object([&] {
        for (const Value& child : value.children) write_value(json.key(child.name), child);
      });
    case Value::Kind::list:
      return json.array([&] {
        for (const Value& child : value.children) write_value(json, child);
      });
  }
}

}  // namespace

const Value* Value::find(std::string_view child) const {
  const auto found = std::find_if(children.begin(), children.end(),
                                  [&](const Value& value) { return value.name == child; });
  return found == children.end() ? nullptr : &*found;
}

Value* Value::find(std::string_view child) {
  return const_cast<Value*>(std::as_const(*this).find(child));
}

std::optional<int64_t> Value::integer(std::string_view child) const {
  const Value* found = find(child);
  if (found == nullptr || found->kind != Kind::integer) return std::nullopt;
  return found->bits;
}

bool Value::operator==(const Value& other) const {
  // Some tools that rewrite a trace turn 400.0 into 400.
  if (kind == Kind::integer && other.kind == Kind::real) return other == *this;
  if (kind == Kind::real && other.kind == Kind::integer) {
    return *this == as_value(other.name, static_cast<float>(other.bits));
  }
  return kind == other.kind && bits == other.bits && name == other.name && text == other.text &&
         children == other.children;
}

Value object_value(std::string name, std::vector<Value> children) {
  return {.name = std::move(name), .kind = Value::Kind::object, .children = std::move(children)};
}

Value list_value(std::string name, std::vector<Value> children) {
  return {.name = std::move(name), .kind = Value::Kind::list, .children = std::move(children)};
}

Value text_value(std::string name, std::string_view text) {
  return {.name = std::move(name), .kind = Value::Kind::text, .text = std::string(text)};
}

Value number_value(std::string name, Value::Kind kind, int64_t bits) {
  return {.name = std::move(name), .kind = kind, .bits = bits};
}

Value world_value(std::string name, const Node& world) {
  Value value = object_value(std::move(name), {as_value("hash", world.hash())});
  value.world = world;
  return value;
}

std::string_view name_of(Life life) {
  switch (life) {
    case Life::waiting: return "waiting";
    case Life::alive: return "alive";
    case Life::dead: return "dead";
  }
  return "unknown";
}

std::string_view name_of(EditOp op) {
  switch (op) {
    case EditOp::carve: return "carve";
    case EditOp::build: return "build";
    case EditOp::paint: return "paint";
  }
  return "unknown";
}

std::string to_json(const Value& value) {
  JsonWriter json;
  write_value(json, value);
  return json.text();
}

std::string to_text(const Value& value) {
  if (value.kind != Value::Kind::object && value.kind != Value::Kind::list) return to_json(value);
  std::string text;
  for (const Value& child : value.children) {
    if (!text.empty()) text += ' ';
    if (child.name == "type") {
      text += child.text;
      continue;
    }
    if (!child.name.empty()) text += child.name + '=';
    const bool is_nested = child.kind == Value::Kind::object || child.kind == Value::Kind::list;
    text += is_nested ? concat('(', to_text(child), ')') : to_text(child);
  }
  return text;
}

}  // namespace qek::replay
