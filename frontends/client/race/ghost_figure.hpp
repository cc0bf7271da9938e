#pragma once

#include "frontends/client/scene/between.hpp"
#include "frontends/client/scene/scene.hpp"
#include "replay/runs/track.hpp"

namespace qek::client {

// A ghost as it is when its clock shows this.
inline ScenePlayer figure_on(const replay::Track& track, double milliseconds) {
  const double place = track.place_at(milliseconds);
  const auto index = static_cast<size_t>(place);
  const bool has_ended = index + 1 == track.points.size();
  const replay::TrackPoint& from = track.points[index];
  const replay::TrackPoint& to =
      has_ended || track.points[index + 1].is_jump_cut ? from : track.points[index + 1];
  const auto fraction = static_cast<float>(place - static_cast<double>(index));
  return {.position = glm::mix(from.position, to.position, fraction),
          .velocity = has_ended ? Vec3(0) : to.velocity,
          .aim = aim_between(from.aim, to.aim, fraction),
          .crouched = (to.buttons & button::kCrouch) != 0};
}

// What the player's clock would show in a frame so far towards their last command, had it not
// stopped at the finish. Nothing before the start.
inline std::optional<double> race_clock(const Run& run, uint32_t commands, float fraction) {
  if (run.phase == RunPhase::unstarted) return std::nullopt;
  const auto part = static_cast<uint16_t>(fraction * Moment::kPartsPerTick);
  return milliseconds_between(run.started, {commands, part});
}

}  // namespace qek::client
