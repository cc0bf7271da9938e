#include "frontends/web/json.hpp"

#include <cmath>

#include "schemas/text.hpp"

namespace qek::web {

void append_hex(std::string& text, uint8_t byte) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  text += kDigits[byte / kDigits.size()];
  text += kDigits[byte % kDigits.size()];
}

Json& Json::key(std::string_view name) {
  value(name);
  text_ += ':';
  return *this;
}

void Json::separate() {
  if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') {
    text_ += ',';
  }
}

void Json::append_float(float value) {
  text_ += std::isfinite(value) ? format_number(value) : "null";
}

void Json::append_string(std::string_view text) {
  text_ += '"';
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte == '"' || byte == '\\') {
      text_ += "\\u00";
      append_hex(text_, byte);
    } else {
      text_ += character;
    }
  }
  text_ += '"';
}

}  // namespace qek::web
