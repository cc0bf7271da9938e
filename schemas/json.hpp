#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace qek {

// Writes JSON on one line. It is small enough for the page, which a JSON library is not.
//
//   json.object([&] {
//     json.field("health", 100);
//     json.key("names").array([&] { for (const auto& name : names) json.value(name); });
//   });
class JsonWriter {
 public:
  void object(auto&& write_fields) { enclose('{', write_fields, '}'); }
  void array(auto&& write_values) { enclose('[', write_values, ']'); }
  JsonWriter& key(std::string_view name);

  // A bool, an integer, a float or text. A float that is not finite becomes null. Text that is not
  // UTF-8 is taken for Latin-1, so that the result is always JSON.
  template <class Value>
  void value(const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
      literal(value ? "true" : "false");
    } else if constexpr (std::is_same_v<Value, float>) {
      write_float(value);
    } else if constexpr (std::is_integral_v<Value>) {
      literal(std::to_string(value));
    } else {
      write_string(value);
    }
  }
  void field(std::string_view name, const auto& content) { key(name).value(content); }
  // A value that is JSON already, such as null.
  void literal(std::string_view json);

  // The memory is kept, so a writer that is used again allocates nothing.
  void clear() { text_.clear(); }
  const std::string& text() const { return text_; }

 private:
  void enclose(char open, auto&& write, char close) {
    literal({&open, 1});
    write();
    text_ += close;
  }
  void write_float(float value);
  void write_string(std::string_view text);

  std::string text_;
};

}  // namespace qek
