#include "frontends/cli/map/box_option.hpp"

#include <algorithm>

namespace qek::cli {

Result<Box> parse_box(const std::vector<std::string>& words, int least, int most) {
  std::vector<int> numbers;
  for (const std::string_view word : words) {
    for (size_t start = 0, end = 0; start < word.size(); start = end + 1) {
      end = std::min(word.find_first_of(", ", start), word.size());
      if (end == start) continue;
      const std::string_view text = word.substr(start, end - start);
      const std::optional<double> number = parse_number(text);
      if (!number || *number < least || *number > most || *number != static_cast<int>(*number)) {
        return fail("--box: ", in_quotes(text), " is not a whole number from ", least, " to ",
                    most);
      }
      numbers.push_back(static_cast<int>(*number));
    }
  }
  if (numbers.size() != 6) return fail("--box takes six numbers: X0 Y0 Z0 X1 Y1 Z1");
  const Box box{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
  if (box.empty()) return fail("--box: each of X0 Y0 Z0 must be less than X1 Y1 Z1");
  return box;
}

}  // namespace qek::cli
