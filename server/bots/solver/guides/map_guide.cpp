#include "server/bots/solver/guides/map_guide.hpp"

namespace qek::solver {
namespace {

constexpr int kMostPlacesInAll = 3'000'000;  // bounds the memory
constexpr float kSpeedLastsSeconds = 0.6F;   // how long a player's speed is taken to help
constexpr float kReloadShare = 0.3F;         // of the wait for a rocket, that is taken to be lost

std::vector<Box> boxes_of(const Map& map, ZoneKind kind) {
  std::vector<Box> boxes;
  for (const Zone& zone : map.zones) {
    if (zone.kind == kind) boxes.push_back(zone.box);
  }
  return boxes;
}

}  // namespace

MapGuide::MapGuide(const Map& map, const Airspace& airspace, const Prices& prices)
    : map_(map), airspace_(airspace), prices_(prices) {
  stages_.push_back({boxes_of(map, ZoneKind::start)});
  for (const Box& checkpoint : map.zones.checkpoints()) stages_.push_back({{checkpoint}});
  stages_.push_back({boxes_of(map, ZoneKind::finish)});
  unready_ = static_cast<int>(stages_.size());
}

bool MapGuide::prepare(WorkBudget& work) {
  const auto count = static_cast<int>(stages_.size());
  for (; unready_ > 0; --unready_) {
    Stage& stage = stages_[unready_ - 1];
    if (!flood_) {
      flood_.emplace(map_, airspace_, prices_, kMostPlacesInAll / count);
      goals_added_ = 0;
      if (unready_ > 1) {
        for (const Box& box : stages_[unready_ - 2].goals) flood_->add_beginning(box);
      }
    }
    const auto onward = [&](Vec3 point) {
      const Pose pose{{.position = point, .on_ground = true}, unready_};
      return unready_ == count ? 0 : seconds_from_rest(pose, best_place(pose));
    };
    for (; goals_added_ < stage.goals.size(); ++goals_added_) {
      if (work.exceeded()) return false;
      flood_->add_goal(stage.goals[goals_added_], onward, work);
    }
    if (!flood_->spread(work)) return false;
    stage.costs = flood_->take_costs();
    flood_.reset();
  }
  return true;
}

MapGuide::Choice MapGuide::best_place(const Pose& pose) const {
  const StageCosts& costs = *stages_[pose.stage].costs;
  const float y = pose.position.y;
  const float rising = std::max(pose.velocity.y, 0.0F);
  const float peak = y + rising * rising / (2 * prices_.abilities.gravity);
  Choice best;
  const auto weigh = [&](Place place, const Span& span) {
    const Way way = costs.way_from(place);
    if (!way.is_known()) return;
    const float seconds =
        way.seconds + prices_.travel(glm::distance(span.column.at(y), pose.position)) +
        prices_.climb(way.height - (way.height > y ? std::min(peak, way.height) : y));
    if (seconds < best.seconds) best = {place, seconds};
  };
  airspace_.for_each_around(pose.position, [&](int index, const Span& span) {
    if (span.distance_to(y) > kStepHeight) return;
    weigh(Place::on_floor(index), span);
    if (!pose.on_ground || !span.has_floor || y > span.bottom + kStepHeight) {
      weigh(Place::in_air(index), span);
    }
  });
  return best;
}

Vec3 MapGuide::nearest_goal(const Pose& pose) const {
  Vec3 nearest = pose.position;
  float least = Way::kUnknown;
  for (const Box& box : stages_[pose.stage].goals) {
    const float scale = map_.rules.scale;
    const Vec3 point = glm::clamp(pose.position, Vec3(box.min) / scale, Vec3(box.max) / scale);
    if (length_squared(point - pose.position) >= least) continue;
    least = length_squared(point - pose.position);
    nearest = point;
  }
  return nearest;
}

float MapGuide::seconds_from_rest(const Pose& pose, const Choice& choice) const {
  if (choice.place.exists()) return choice.seconds;
  return stages_[pose.stage].costs->longest +
         prices_.travel(glm::distance(pose.position, nearest_goal(pose)));
}

float MapGuide::seconds_left(const Pose& pose) const {
  constexpr float kLookAhead = 128;
  const Choice choice = best_place(pose);
  const Vec3 ahead = horizontal(follow(pose, choice.place, kLookAhead) - pose.position);
  const float speed = glm::dot(pose.velocity, direction_or(ahead, Vec3(0)));
  const float seconds = seconds_from_rest(pose, choice);
  const float reload = static_cast<float>(pose.reload_ticks) * kTickSeconds;
  // Near the finish there is less to gain or to lose.
  const float weight = std::min(seconds, 1.0F);
  return seconds + weight * (kReloadShare * std::min(reload, 1.0F) +
                             kSpeedLastsSeconds * (1 - speed / prices_.abilities.pace));
}

Vec3 MapGuide::point_ahead(const Pose& pose, float distance) const {
  return follow(pose, best_place(pose).place, distance);
}

Vec3 MapGuide::follow(const Pose& pose, Place place, float distance) const {
  if (!place.exists()) return nearest_goal(pose);
  const StageCosts& costs = *stages_[pose.stage].costs;
  Vec3 point = pose.position;
  // The places of one span are no distance apart, so the steps are counted too.
  for (int steps = 0; place.exists() && distance > 0 && steps < kWorldSize; ++steps) {
    const Way way = costs.way_from(place);
    const Span& span = airspace_[place.span()];
    const Vec3 next = span.column.at(std::min(way.height, span.top));
    // The edge of a landing is a poor thing to aim at, so a leap counts as a step at most.
    distance -= std::min(glm::length(horizontal(next - point)), 2.0F * kColumnSpacing);
    point = next;
    place = way.next;
  }
  return point;
}

}  // namespace qek::solver
