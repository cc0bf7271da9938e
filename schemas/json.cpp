#include "schemas/json.hpp"

#include <cmath>

#include "schemas/text.hpp"

namespace qek {

JsonWriter& JsonWriter::key(std::string_view name) {
  write_string(name);
  text_ += ':';
  return *this;
}

void JsonWriter::literal(std::string_view json) {
  const bool follows_a_value =
      !text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':';
  if (follows_a_value) text_ += ',';
  text_ += json;
}

void JsonWriter::write_float(float value) {
  literal(std::isfinite(value) ? format_number(value) : "null");
}

void JsonWriter::write_string(std::string_view text) {
  const bool is_valid = is_utf8(text);
  literal("\"");
  for (const char letter : text) {
    const auto byte = static_cast<uint8_t>(letter);
    if (byte < 0x20 || byte == 0x7F || (byte > 0x7F && !is_valid)) {
      text_ += "\\u" + format_hex(byte, 4);
    } else {
      if (letter == '"' || letter == '\\') text_ += '\\';
      text_ += letter;
    }
  }
  text_ += '"';
}

}  // namespace qek
