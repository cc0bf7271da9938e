#include "frontends/client/console/syntax.hpp"

#include "schemas/console_commands.hpp"

namespace qek::client {
namespace {

constexpr std::string_view kLogin = "login";

bool starts_with_word(std::string_view text, std::string_view word) {
  return text.size() > word.size() && to_lower(text.substr(0, word.size())) == word &&
         console::leading_blank(text.substr(word.size())) > 0;
}

bool starts_with_login(std::string_view text) { return starts_with_word(text, kLogin); }

size_t end_of_command(std::string_view line) {
  if (starts_with_login(line)) return line.size();
  bool is_quoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') is_quoted = !is_quoted;
    if (line[i] == ';' && !is_quoted) return i;
  }
  return line.size();
}

std::vector<std::string> list_bindable_keys() {
  // clang-format off
  std::vector<std::string> keys{
      "AltLeft", "AltRight", "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp", "Backquote",
      "Backslash", "Backspace", "BracketLeft", "BracketRight", "CapsLock", "Comma", "Delete", "End",
      "Enter", "Equal", "Home", "Insert", "IntlBackslash", "IntlRo", "IntlYen", "Minus",
      "NumpadAdd", "NumpadDecimal", "NumpadDivide", "NumpadEnter", "NumpadMultiply",
      "NumpadSubtract", "PageDown", "PageUp", "Pause", "Period", "Quote", "Semicolon", "ShiftLeft",
      "ShiftRight", "Slash", "Space", "Tab", "WheelDown", "WheelUp"};
  // clang-format on
  const auto add_series = [&](std::string_view prefix, auto first, auto last) {
    for (auto suffix = first; suffix <= last; ++suffix) keys.push_back(concat(prefix, suffix));
  };
  add_series("Key", 'A', 'Z');
  add_series("Digit", 0, 9);
  add_series("Numpad", 0, 9);
  add_series("F", 1, 24);
  add_series("Mouse", 0, 4);
  return keys;
}

}  // namespace

std::vector<std::string_view> split_commands(std::string_view line) {
  std::vector<std::string_view> commands;
  while (true) {
    while (const size_t bytes = console::leading_blank(line)) line.remove_prefix(bytes);
    const size_t end = end_of_command(line);
    commands.push_back(line.substr(0, end));
    if (end == line.size()) return commands;
    line.remove_prefix(end + 1);
  }
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::string_view before_password(std::string_view line) {
  // A mistyped command may hide a password anywhere. What is said aloud is no secret.
  bool is_speech = false;
  for (size_t i = 0; i < line.size(); ++i) {
    const bool starts_word =
        i == 0 || line[i - 1] == ' ' || line[i - 1] == ';' || line[i - 1] == '"';
    const std::string_view rest = line.substr(i);
    if (line[i] == ';') is_speech = false;
    if (starts_word && (starts_with_word(rest, "say") || starts_with_word(rest, "name")))
      is_speech = true;
    if (is_speech || !starts_with_login(rest)) continue;
    const size_t end = i + kLogin.size();
    return line.substr(0, end + console::leading_blank(line.substr(end)));
  }
  return line;
}

std::span<const std::string> bindable_keys() {
  static const std::vector<std::string> keys = list_bindable_keys();
  return keys;
}

std::optional<std::string> find_bindable_key(std::string_view name) {
  const std::string wanted = to_lower(name);
  for (const std::string& key : bindable_keys()) {
    const std::string lower = to_lower(key);
    if (lower == wanted || lower == "key" + wanted || lower == "digit" + wanted) return key;
  }
  return std::nullopt;
}

}  // namespace qek::client
