#include "server/bots/navigation/walker.hpp"

#include <algorithm>

#include "server/bots/hands.hpp"

namespace qek::bots {
namespace {

constexpr float kPassingDistance = 20;  // over one column, so that corners are rounded
constexpr float kStrayDistance = 96;
constexpr float kStrayDepth = 80;
constexpr size_t kWaypointsAhead = 6;
constexpr int kPatienceTicks = 40;
constexpr int kTakeoffPatienceTicks = 120;  // time enough to reload and to turn round
constexpr float kHopDistance = 40;
constexpr float kTakeoffTolerance = 5;
constexpr int kTakeoffAimTolerance = degrees(2);

bool is_at(const Body& body, Vec3 point) {
  const Vec3 offset = body.position - point;
  // In the air, a point is passed from above: from below, the jump to it may yet fall short.
  const bool is_level = body.on_ground ? std::abs(offset.y) <= kStepHeight : offset.y >= 0;
  return glm::length(horizontal(offset)) < kPassingDistance && is_level;
}

}  // namespace

void Walker::follow(Route route) {
  route_ = std::move(route);
  next_ = 0;
  stalled_ticks_ = 0;
  leap_tick_.reset();
}

bool Walker::notice_carried() {
  if (!leap_tick_) return false;
  std::optional<Leap>& leap = route_[next_].leap;
  if (!leap || !leap->entrance) return false;
  leap->is_carried = true;
  return true;
}

Walker::Progress Walker::advance(const Player& self) {
  if (route_.empty()) return Progress::idle;
  const Progress news = progress(self);
  if (news != Progress::under_way) stop();
  return news;
}

Walker::Progress Walker::progress(const Player& self) {
  const Body& body = self.body;
  if (const std::optional<Leap>& leap = route_[next_].leap; leap && leap_tick_) {
    if (!leap->is_over(*leap_tick_, body)) return Progress::under_way;
    if (!leap->has_arrived(body)) return Progress::lost;
    leap_tick_.reset();
    stalled_ticks_ = 0;
    ++next_;
  }
  pass_waypoints(body);
  if (next_ == route_.size()) return Progress::arrived;
  if (!body.on_ground && !route_[next_].needs_hop) return Progress::under_way;

  const Vec3 offset = route_[next_].position - body.position;
  if (glm::length(horizontal(offset)) > kStrayDistance || offset.y > kStrayDepth) {
    return Progress::lost;
  }
  const int patience = route_[next_].leap ? kTakeoffPatienceTicks : kPatienceTicks;
  return ++stalled_ticks_ > patience ? Progress::blocked : Progress::under_way;
}

// Skips to the last nearby waypoint, though never past a takeoff.
void Walker::pass_waypoints(const Body& body) {
  const size_t end = std::min(next_ + kWaypointsAhead, route_.size());
  for (size_t i = next_; i < end && !route_[i].leap; ++i) {
    if (!is_at(body, route_[i].position)) continue;
    next_ = i + 1;
    stalled_ticks_ = 0;
  }
}

std::optional<Aim> Walker::required_aim(const Player& self) const {
  const size_t end = std::min(next_ + kWaypointsAhead, route_.size());
  for (size_t i = next_; i < end; ++i) {
    const std::optional<Leap>& leap = route_[i].leap;
    if (!leap) continue;
    const bool is_away =
        leap_tick_ ? *leap_tick_ > leap->technique.run_ticks : !self.body.on_ground;
    return is_away ? std::nullopt : std::optional(leap->aim());
  }
  return std::nullopt;
}

Vec3 Walker::outlook() const {
  return route_[std::min(next_ + kWaypointsAhead, route_.size() - 1)].position;
}

uint16_t Walker::buttons(const Player& self, Aim aim, const Rules& rules) {
  const Waypoint& next = route_[next_];
  const Vec3 offset = next.position - self.body.position;
  if (next.leap && leap_tick_) return next.leap->buttons((*leap_tick_)++, self.body, aim.yaw);

  const bool hops =
      next.needs_hop && offset.y > kStepHeight && glm::length(horizontal(offset)) < kHopDistance;
  if (hops) return keys_towards(offset, aim.yaw) | button::kJump;
  return next.leap ? prepare_leap(*next.leap, self, aim, rules) : keys_towards(offset, aim.yaw);
}

// Stops on the mark, as the leap was rehearsed from a standstill.
uint16_t Walker::prepare_leap(const Leap& leap, const Player& self, Aim aim, const Rules& rules) {
  const Vec3 offset = horizontal(leap.takeoff - self.body.position);
  const float tolerance = std::max(kTakeoffTolerance, rules.move_speed * kTickSeconds);
  if (glm::length(offset) > tolerance) return keys_towards(offset, aim.yaw);

  const bool is_loaded = !leap.technique.fires || self.reload_ticks <= leap.technique.run_ticks;
  const bool is_aimed = angle_between(aim, leap.aim()) <= kTakeoffAimTolerance;
  if (self.body.on_ground && is_loaded && is_aimed) leap_tick_ = 0;
  return 0;
}

}  // namespace qek::bots
