#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qek::client {

// The lines that Up and Down bring back. It never holds a password.
class LineHistory {
 public:
  static constexpr size_t kMaxLines = 200;

  void add(std::string_view line);
  // Each takes the text that is showing, and gives the one to show instead. A half-typed line is
  // still there on the way back down.
  std::string older(std::string_view showing);
  std::string newer(std::string_view showing);

 private:
  std::vector<std::string> lines_;
  size_t steps_back_ = 0;
  std::string draft_;
};

}  // namespace qek::client
