#pragma once

#include <optional>
#include <sstream>

#include "server/bots/hands.hpp"
#include "tests/support/stage.hpp"

// The safe way round a course, and a plain player who takes it: one who stops on every landing,
// and never strafes for speed.
namespace qek::test {

// A line of tests/maps/routes/NAME.txt.
struct Move {
  // run: to the point. leap: a rocket jump onto it. pad: run at it until thrown.
  // wall: shoot the wall on passing the point, facing `yaw`. land: steer onto it.
  std::string kind;
  Vec3 point{0};
  int yaw = 0;

  bool is_landing() const { return kind == "leap" || kind == "land"; }
};
using Route = std::vector<Move>;

inline Route route_of(std::string_view course) {
  const Bytes file = file_bytes(source_path(concat("tests/maps/routes/", course, ".txt")));
  std::istringstream lines{std::string(text_of(file))};
  Route route;
  for (Move move; lines >> move.kind >> move.point.x >> move.point.y >> move.point.z;) {
    if (move.kind == "wall") lines >> move.yaw;
    route.push_back(move);
  }
  return route;
}

struct Habits {
  int late_ticks = 0;  // from a jump, or from reaching a wall's mark, to the shot
  int pitch = -90;
  int wall_pitch = -65;
  int pause_ticks = 0;  // on each landing
};

class PlainPlayer {
 public:
  PlainPlayer(Stage& stage, Habits habits) : stage_(stage), habits_(habits) {}

  // How many moves were made before one failed.
  size_t follow(std::span<const Move> route) {
    for (size_t index = 0; index < route.size(); ++index) {
      stage_.events.clear();
      ticks_ = 0;
      const bool is_last = index + 1 == route.size();
      if (!make(route[index], is_last ? route[index] : route[index + 1])) return index;
    }
    return route.size();
  }

 private:
  static constexpr int kMostTicks = 8 * kTicksPerSecond;  // for one move

  bool make(const Move& move, const Move& next) {
    if (move.kind == "run") return run(move.point, next);
    if (move.kind == "leap") return leap(move.point);
    if (move.kind == "pad") return take_pad(move.point);
    if (move.kind == "wall") return shoot_wall(move);
    return land(move.point);
  }

  // Turns for a leap a little before its mark, so as to cross the mark at full speed.
  bool run(Vec3 point, const Move& next) {
    mark_ = point;
    const auto has_arrived = [&] {
      return range_to(point) < 32 || (next.kind == "leap" && is_past_mark(next.point));
    };
    while (!has_arrived()) {
      if (!play(button::kForward, facing(point))) return false;
    }
    return true;
  }

  bool leap(Vec3 point) {
    const auto is_ready = [&] {
      const float speed = glm::dot(body().velocity, forward_dir(facing(point).yaw)) / scale();
      return speed > 250 && is_past_mark(point);
    };
    while (!is_ready()) {
      if (!play(button::kForward, facing(point))) return false;
    }
    const Aim aim = facing(point, habits_.pitch);
    for (int tick = 0; tick <= habits_.late_ticks + 4; ++tick) {
      const int jump = tick == 0 ? button::kJump : 0;
      const int fire = tick == habits_.late_ticks ? button::kFire : 0;
      play(button::kForward | jump | fire, aim);
    }
    return land(point);
  }

  bool take_pad(Vec3 point) {
    const Aim aim = facing(point);
    while (stage_.seen<Launched>().empty()) {
      if (!play(button::kForward, aim)) return false;
    }
    return true;
  }

  bool shoot_wall(const Move& move) {
    const Aim aim{static_cast<uint16_t>(bots::degrees(move.yaw)),
                  static_cast<int16_t>(bots::degrees(habits_.wall_pitch))};
    const auto is_at_mark = [&] {
      return glm::distance(body().position, move.point) / scale() < 96 &&
             stage_.player().reload_ticks == 0;
    };
    while (!is_at_mark()) {
      if (!play(button::kForward, aim)) return false;
    }
    for (int tick = 0; tick <= habits_.late_ticks + 3; ++tick) {
      play(button::kForward | (tick == habits_.late_ticks ? button::kFire : 0), aim);
    }
    return true;
  }

  bool land(Vec3 point) {
    const Aim aim = facing(point);
    const float gravity = stage_.state.map.rules.gravity * scale();
    while (!body().on_ground) {
      const float rise = body().velocity.y;
      const float height = body().position.y - point.y;
      const float fall = std::sqrt(std::max(rise * rise + 2 * gravity * height, 0.0F));
      const float seconds = std::max((rise + fall) / gravity, 0.1F);
      const Vec3 error = horizontal((point - body().position) / seconds - body().velocity);
      const bool steers = glm::length(error) > 30 * scale();
      if (!play(steers ? bots::keys_towards(error, aim.yaw) : 0, aim)) return false;
    }
    if (body().position.y < point.y - 32 * scale()) return false;
    stage_.hold(0, habits_.pause_ticks, aim);
    return true;
  }

  // False once the move has ended in a reset, or has taken too long.
  bool play(int buttons, Aim aim) {
    stage_.hold(static_cast<uint16_t>(buttons), 1, aim);
    return ++ticks_ < kMostTicks && stage_.seen<Teleported>().empty();
  }

  const Body& body() const { return stage_.body(); }
  float scale() const { return stage_.state.map.rules.scale; }
  float range_to(Vec3 point) const {
    return glm::length(horizontal(point - body().position)) / scale();
  }
  bool is_past_mark(Vec3 goal) const {
    return range_to(goal) <= glm::length(horizontal(goal - mark_)) / scale();
  }
  Aim facing(Vec3 point, int pitch = 0) const {
    return {aim_along(horizontal(point - body().position)).yaw,
            static_cast<int16_t>(bots::degrees(pitch))};
  }

  Stage& stage_;
  Habits habits_;
  Vec3 mark_{0};  // the last that was run to
  int ticks_ = 0;
};

}  // namespace qek::test
