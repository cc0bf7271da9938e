#include "replay/value.hpp"

#include <algorithm>
#include <cmath>

namespace qek::replay {
namespace {

void append_json_string(std::string& out, std::string_view text) {
  const bool is_valid = is_utf8(text);
  out += '"';
  for (const char letter : text) {
    const auto byte = static_cast<uint8_t>(letter);
    if (byte < 0x20 || byte == 0x7F || (byte > 0x7F && !is_valid)) {
      out += "\\u" + format_hash(byte).substr(12);
    } else {
      if (letter == '"' || letter == '\\') out += '\\';
      out += letter;
    }
  }
  out += '"';
}

std::string json_float(float value) {
  const std::string text = format_number(value);
  if (!std::isfinite(value)) return concat('"', text, '"');
  return text.find('.') == std::string::npos ? text + ".0" : text;
}

void append_json(std::string& out, const Value& value) {
  switch (value.kind) {
    case Value::Kind::null: out += "null"; return;
    case Value::Kind::flag: out += value.bits != 0 ? "true" : "false"; return;
    case Value::Kind::integer: out += std::to_string(value.bits); return;
    case Value::Kind::real:
      out += json_float(__builtin_bit_cast(float, static_cast<uint32_t>(value.bits)));
      return;
    case Value::Kind::text: append_json_string(out, value.text); return;
    case Value::Kind::object:
    case Value::Kind::list: break;
  }
  const bool is_object = value.kind == Value::Kind::object;
  out += is_object ? '{' : '[';
  for (const Value& child : value.children) {
    if (&child != value.children.data()) out += ',';
    if (is_object) {
      append_json_string(out, child.name);
      out += ':';
    }
    append_json(out, child);
  }
  out += is_object ? '}' : ']';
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
  std::string out;
  append_json(out, value);
  return out;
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
