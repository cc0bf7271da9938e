#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace qek::web {

// Appends two hexadecimal digits.
void append_hex(std::string& text, uint8_t byte);

// Writes JSON for the page's scripts; a JSON library would be a large part of the download.
//
//   json.object([&] {
//     json.field("health", 100);
//     json.key("names").array([&] { for (const auto& name : names) json.value(name); });
//   });
class Json {
 public:
  void object(auto&& write_fields) { enclose('{', write_fields, '}'); }
  void array(auto&& write_values) { enclose('[', write_values, ']'); }
  Json& key(std::string_view name);

  // A bool, a number or text.
  template <class Value>
  void value(const Value& value) {
    separate();
    if constexpr (std::is_same_v<Value, bool>) {
      text_ += value ? "true" : "false";
    } else if constexpr (std::is_floating_point_v<Value>) {
      append_float(static_cast<float>(value));
    } else if constexpr (std::is_integral_v<Value>) {
      text_ += std::to_string(value);
    } else {
      append_string(value);
    }
  }
  void field(std::string_view name, const auto& content) { key(name).value(content); }

  void clear() { text_.clear(); }
  std::string_view text() const { return text_; }

 private:
  void enclose(char open, auto&& write, char close) {
    separate();
    text_ += open;
    write();
    text_ += close;
  }
  void separate();
  void append_float(float value);
  void append_string(std::string_view text);

  std::string text_;
};

}  // namespace qek::web
