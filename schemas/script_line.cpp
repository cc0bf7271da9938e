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

// Surrogates come out as invalid UTF-8, which is harmless: they can only stand in comments.
std::string utf16_to_utf8(std::string_view file, bool big_endian) {
  std::string text;
  for (size_t i = 0; i + 1 < file.size(); i += 2) {
    const auto low = static_cast<uint8_t>(file[big_endian ? i + 1 : i]);
    const auto high = static_cast<uint8_t>(file[big_endian ? i : i + 1]);
    const int code = high << 8 | low;
    if (code >= 0x800) {
      text += static_cast<char>(0xE0 | code >> 12);
      text += static_cast<char>(0x80 | (code >> 6 & 0x3F));
    } else if (code >= 0x80) {
      text += static_cast<char>(0xC0 | code >> 6);
    }
    text += static_cast<char>(code < 0x80 ? code : 0x80 | (code & 0x3F));
  }
  return text;
}

std::string with_plain_forms(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    std::pair form{text.substr(0, 1), text.substr(0, 1)};
    if (text[0] < ' ' || text[0] > '~') {
      const auto* found = std::find_if(kPlainForms.begin(), kPlainForms.end(),
                                       [&](const auto& f) { return text.starts_with(f.first); });
      if (found != kPlainForms.end()) form = *found;
    }
    plain += form.second;
    text.remove_prefix(form.first.size());
  }
  return plain;
}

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

std::string plain_script_text(std::string_view file) {
  if (file.starts_with("\xFF\xFE")) return with_plain_forms(utf16_to_utf8(file, false));
  if (file.starts_with("\xFE\xFF")) return with_plain_forms(utf16_to_utf8(file, true));
  return with_plain_forms(file);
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
