#include "frontends/client/editor/jump_preview.hpp"

#include <algorithm>
#include <cmath>

#include "frontends/client/race/flight.hpp"
#include "schemas/text.hpp"
#include "sim/zones/course.hpp"

namespace qek::client {
namespace {

std::string describe_arc(std::string_view name, const Arc& arc) {
  const Vec3 way = arc.points.back() - arc.points.front();
  const std::string rise = concat(name, " rises ", std::lround(height_of(arc)));
  if (!arc.lands) return rise + ", and does not land";
  const long drop = std::lround(-way.y);
  return concat(rise, ", and lands ", std::lround(glm::length(horizontal(way))), " away",
                drop == 0 ? "" : concat(", ", std::abs(drop), drop > 0 ? " lower" : " higher"));
}

float distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
  const float along = glm::dot(point - from, to - from) / std::max(length_squared(to - from), 1.0F);
  return glm::distance(point, glm::mix(from, to, std::clamp(along, 0.0F, 1.0F)));
}

}  // namespace

void JumpPreview::switch_mode() {
  mode_ = mode_ == Mode::off             ? Mode::following
          : follows_crosshair() && from_ ? Mode::pinned
                                         : Mode::off;
}

void JumpPreview::follow(const Map& map, std::optional<SpawnPoint> pointed) {
  if (mode_ == Mode::off) pointed.reset();
  if (mode_ == Mode::pinned) pointed = from_;
  if (pointed == from_ && (!from_ || map == map_)) return;
  from_ = pointed;
  map_ = map;
  arcs_ = {};
  summary_.clear();
  if (!from_) return;
  const Aim down{from_->yaw, -kQuarterTurn};
  arcs_[0] = arc_of(map, {from_->position, down, true}, collider_);
  arcs_[1] = arc_of(map, {from_->position, down, true, 0}, collider_);
  summary_ =
      concat(describe_arc("A jump", arcs_[0]), '\n', describe_arc("A rocket jump", arcs_[1]));
}

Savepoint savepoint_on_course(const Map& map, SpawnPoint spot) {
  std::vector<Vec3> marks{map.spawns.empty() ? spot.position : map.spawns.front().position};
  for (const Box& checkpoint : map.zones.checkpoints()) marks.push_back(foot_of(checkpoint));
  marks.push_back(marks.back());
  for (const Zone& zone : map.zones) {
    if (zone.kind == ZoneKind::finish) marks.back() = foot_of(zone.box);
  }
  const auto distance_to = [&](size_t stage) {
    return distance_to_segment(spot.position, marks[stage], marks[stage + 1]);
  };
  size_t passed = 0;
  for (size_t stage = 1; stage + 1 < marks.size(); ++stage) {
    if (distance_to(stage) < distance_to(passed)) passed = stage;
  }
  return {.body = {spot.position},
          .aim = {spot.yaw},
          .run = {.phase = RunPhase::running,
                  .splits = std::vector<uint32_t>(passed),
                  .checkpoint_yaw = spot.yaw}};
}

}  // namespace qek::client
