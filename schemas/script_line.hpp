#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "schemas/result.hpp"
#include "sim/world/space.hpp"

// The words of a map script, however its author's editor saved them.
namespace qek {

inline constexpr std::array<std::string_view, kFaceCount> kFaceNames{"-x", "+x", "-y",
                                                                     "+y", "-z", "+z"};

// UTF-16 needs its byte-order mark.
std::string script_as_utf8(std::string_view file);
// With "\n" line ends, and ASCII spaces and minus signs.
std::string with_plain_forms(std::string_view text);
// Both of those.
std::string plain_script_text(std::string_view file);

// These take UTF-8 as it was typed, so that a sign keeps its dashes.
std::string_view take_script_line(std::string_view& text);
std::string_view first_words(std::string_view line, size_t count);
std::string_view without_outer_blanks(std::string_view text);

// Reads one line word by word. After a mistake it gives harmless values and keeps the first error,
// so a caller checks once, with `finish`. `what` names the value in that error.
class ScriptLine {
 public:
  explicit ScriptLine(std::string_view line);

  size_t words_left() const { return words_.size() - next_; }

  std::string word(std::string_view what);  // in lower case
  double number(std::string_view what, double min, double max);
  int integer(std::string_view what, int min, int max);
  Face face(std::string_view what);
  // Whether the line ends with `keyword`, which is then dropped.
  bool take_last(std::string_view keyword);

  void reject(std::string why);
  // Succeeds if every word was read without a mistake.
  Result<> finish() const;

 private:
  std::vector<std::string_view> words_;
  size_t next_ = 0;
  std::string error_;
};

}  // namespace qek
