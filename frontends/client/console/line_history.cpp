#include "frontends/client/console/line_history.hpp"

#include "frontends/client/console/syntax.hpp"

namespace qek::client {

void LineHistory::add(std::string_view line) {
  steps_back_ = 0;
  line = before_password(line);
  if (!lines_.empty() && lines_.back() == line) return;
  if (lines_.size() == kMaxLines) lines_.erase(lines_.begin());
  lines_.emplace_back(line);
}

std::string LineHistory::older(std::string_view showing) {
  if (steps_back_ == lines_.size()) return std::string(showing);
  if (steps_back_ == 0) draft_ = before_password(showing);
  return lines_[lines_.size() - ++steps_back_];
}

std::string LineHistory::newer(std::string_view showing) {
  if (steps_back_ == 0) return std::string(showing);
  return --steps_back_ == 0 ? draft_ : lines_[lines_.size() - steps_back_];
}

}  // namespace qek::client
