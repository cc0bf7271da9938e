#include "replay/runs/gaps.hpp"

#include <cmath>

namespace qek::replay {
namespace {

constexpr uint32_t kMillisecondsBetweenGaps = 500;
constexpr float kSameWayDistance = 64;  // in player units
// Keeps the search short on a long stage, and off a later pass by the same place.
constexpr double kLongestSwingMilliseconds = 30'000;

size_t point_at(const Track& track, double milliseconds) {
  return static_cast<size_t>(std::lround(track.place_at(milliseconds)));
}

}  // namespace

std::vector<Gap> gaps_between(const Track& first, const Track& second, float scale) {
  std::vector<Gap> gaps;
  double reached = 0;  // on the second run's clock
  const auto add = [&](uint32_t first_clock, double second_clock) {
    reached = second_clock;
    gaps.push_back({first_clock, first.points[point_at(first, first_clock)].position,
                    static_cast<int32_t>(std::lround(second_clock - first_clock))});
  };
  add(0, 0);
  for (size_t stage = 0; stage < first.time.stages(); ++stage) {
    const double second_end = second.time.clock_after(stage);
    for (uint32_t clock = first.time.clock_before(stage) + kMillisecondsBetweenGaps;
         clock < first.time.clock_after(stage); clock += kMillisecondsBetweenGaps) {
      const size_t own = point_at(first, clock);
      const size_t last =
          point_at(second, std::min(second_end, reached + kLongestSwingMilliseconds));
      std::optional<size_t> nearest;
      float least = kSameWayDistance * scale;
      for (size_t point = point_at(second, reached); point <= last; ++point) {
        const float distance =
            glm::distance(second.points[point].position, first.points[own].position);
        if (distance >= least) continue;
        least = distance;
        nearest = point;
      }
      if (nearest)
        add(clock, clock + second.milliseconds_at(*nearest) - first.milliseconds_at(own));
    }
    add(first.time.clock_after(stage), second_end);
  }
  return gaps;
}

}  // namespace qek::replay
