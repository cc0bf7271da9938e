#include "frontends/client/editor/blame_probe.hpp"

#include <utility>

namespace qek::client {

std::optional<wire::AskBlame> BlameProbe::follow(const Pointer& pointer, uint64_t world,
                                                 float seconds) {
  seconds_to_wait_ -= seconds;
  if (seconds_to_wait_ > 0) return std::nullopt;
  const Subject subject{{pointer.cube(kCellSize).min, pointer.outer_cube(kCellSize).min}, world};
  const bool is_new = subject != subject_;
  if (!is_new && has_asked_both_) return std::nullopt;
  subject_ = subject;
  has_asked_both_ = !is_new || subject.cells[0] == subject.cells[1];
  seconds_to_wait_ = kSecondsBetweenQuestions;
  return wire::AskBlame{subject.cells[is_new ? 0 : 1]};
}

bool BlameProbe::forget() { return std::exchange(subject_, std::nullopt).has_value(); }

std::optional<BlameSide> BlameProbe::side_of(const wire::Blame& answer) const {
  if (!subject_) return std::nullopt;
  if (answer.point == subject_->cells[0]) return BlameSide::behind;
  if (answer.point == subject_->cells[1]) return BlameSide::in_front;
  return std::nullopt;
}

}  // namespace qek::client
