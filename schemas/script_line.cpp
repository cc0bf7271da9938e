#include "schemas/script_line.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace qek {
namespace {

constexpr std::string_view kWordSeparators = " \t,";
// More than any line takes, so that one huge line costs no memory.
constexpr size_t kMostWordsInLine = 32;

// What word processors, web pages and other systems put in place of the plain character.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kPlainForms{{
    {"\r\n", "\n"},
    {"\r", "\n"},
    {"\f", " "},
    {"\x1A", " "},          // DOS's end of file
    {"\xC2\xA0", " "},      // no-break space
    {"\xE2\x80\xAF", " "},  // narrow no-break space
    {"\xE2\x80\x8B", ""},   // zero-width space
    {"\xEF\xBB\xBF", ""},   // byte-order mark
    {"\xE2\x88\x92", "-"},  // minus sign
    {"\xE2\x80\x93", "-"},  // en dash
}};

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<uint8_t, 4> kLeadBits{0, 0xC0, 0xE0, 0xF0};
  int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(kLeadBits[following] | code >> 6 * following);
  while (following-- > 0) text += static_cast<char>(0x80 | (code >> 6 * following & 0x3F));
}

// A lone surrogate comes out as invalid UTF-8.
std::string utf16_to_utf8(std::string_view file, bool big_endian) {
  const auto unit_at = [&](size_t i) -> char32_t {
    if (i + 1 >= file.size()) return 0;
    return static_cast<uint8_t>(file[big_endian ? i : i + 1]) << 8 |
           static_cast<uint8_t>(file[big_endian ? i + 1 : i]);
  };
  std::string text;
  for (size_t i = 0; i + 1 < file.size(); i += 2) {
    char32_t code = unit_at(i);
    if (code >> 10 == 0xD800 >> 10 && unit_at(i + 2) >> 10 == 0xDC00 >> 10) {
      i += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(i) & 0x3FF));
    }
    append_utf8(text, code);
  }
  return text;
}

// How the text starts, and what stands for that. The text is not empty.
std::pair<std::string_view, std::string_view> first_form(std::string_view text) {
  if (text[0] < ' ' || text[0] > '~') {
    for (const auto& form : kPlainForms) {
      if (text.starts_with(form.first)) return form;
    }
  }
  return {text.substr(0, 1), text.substr(0, 1)};
}

bool is_blank(std::string_view plain_form) { return plain_form.empty() || plain_form == " "; }

// Commas may stand between numbers, as in 32,80,32. Just one between two blanks is ambiguous.
std::string_view find_decimal_comma(std::string_view line) {
  while (!line.empty()) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (has_decimal_comma(word)) return word;
    line.remove_prefix(std::min(word.size() + 1, line.size()));
  }
  return {};
}

}  // namespace

std::string script_as_utf8(std::string_view file) {
  if (file.starts_with("\xFF\xFE")) return utf16_to_utf8(file, false);
  if (file.starts_with("\xFE\xFF")) return utf16_to_utf8(file, true);
  return std::string(file);
}

std::string with_plain_forms(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const auto [typed, plain_form] = first_form(text);
    plain += plain_form;
    text.remove_prefix(typed.size());
  }
  return plain;
}

std::string plain_script_text(std::string_view file) {
  return with_plain_forms(script_as_utf8(file));
}

std::string_view take_script_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(first_form(text).first.size());
  return line;
}

std::string_view first_words(std::string_view line, size_t count) {
  bool is_in_word = false;
  for (size_t end = 0; end < line.size();) {
    const auto [typed, plain] = first_form(line.substr(end));
    const bool separates = plain.find_first_of(kWordSeparators) != std::string_view::npos;
    if (separates && is_in_word && --count == 0) return line.substr(0, end + typed.size());
    if (!plain.empty()) is_in_word = !separates;
    end += typed.size();
  }
  return line;
}

std::string_view without_outer_blanks(std::string_view text) {
  size_t start = text.size();
  size_t end = text.size();
  for (size_t at = 0; at < text.size();) {
    const auto [typed, plain] = first_form(text.substr(at));
    if (!is_blank(plain)) {
      start = std::min(start, at);
      end = at + typed.size();
    }
    at += typed.size();
  }
  return text.substr(start, end - start);
}

ScriptLine::ScriptLine(std::string_view line) {
  line = line.substr(0, line.find('#'));
  if (const std::string_view word = find_decimal_comma(line); !word.empty()) {
    reject(describe_decimal_comma(word));
  }
  size_t start = line.find_first_not_of(kWordSeparators);
  while (start != std::string_view::npos && words_.size() < kMostWordsInLine) {
    const size_t end = line.find_first_of(kWordSeparators, start);
    words_.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(kWordSeparators, end);
  }
}

std::string ScriptLine::word(std::string_view what) {
  if (words_left() > 0) return to_lower(words_[next_++]);
  reject(concat(what, " is missing"));
  return {};
}

double ScriptLine::number(std::string_view what, double min, double max) {
  const std::string text = word(what);
  const std::optional<double> value = parse_number(text);
  // The limits come from floats, so 0.1 must count as 0.1F.
  const auto as_float = [](double number) { return static_cast<float>(number); };
  if (value && as_float(*value) >= as_float(min) && as_float(*value) <= as_float(max)) {
    return *value;
  }
  reject(concat(what, " must be a number from ", min, " to ", max, ", not ", in_quotes(text)));
  return min;
}

int ScriptLine::integer(std::string_view what, int min, int max) {
  const std::string text = word(what);
  const std::optional<double> value = parse_number(text);
  if (value && *value >= min && *value <= max && *value == std::floor(*value)) {
    return static_cast<int>(*value);
  }
  reject(
      concat(what, " must be a whole number from ", min, " to ", max, ", not ", in_quotes(text)));
  return min;
}

Face ScriptLine::face(std::string_view what) {
  const std::string text = word(what);
  const auto* found = std::find(kFaceNames.begin(), kFaceNames.end(), text);
  if (found != kFaceNames.end()) return Face(found - kFaceNames.begin());
  reject(concat(what, " must be a sign and an axis, such as +x, not ", in_quotes(text)));
  return Face::neg_x;
}

bool ScriptLine::take_last(std::string_view keyword) {
  if (words_left() == 0 || to_lower(words_.back()) != keyword) return false;
  words_.pop_back();
  return true;
}

void ScriptLine::reject(std::string why) {
  if (error_.empty()) error_ = std::move(why);
}

Result<> ScriptLine::finish() const {
  if (!error_.empty()) return fail(error_);
  if (words_left() > 0) return fail(in_quotes(words_[next_]), " is one value too many");
  return {};
}

}  // namespace qek
