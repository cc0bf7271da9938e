#pragma once

#include "frontends/client/scene/overview.hpp"

namespace qek::client {

// Where a recording is watched from.
class ViewerCamera {
 public:
  enum class Mode : uint8_t { overview, eyes, free };

  Mode mode() const { return mode_; }
  // Whose eyes were chosen; nobody in the other modes.
  PlayerId followed() const { return mode_ == Mode::eyes ? followed_ : kNobody; }
  // As of the latest frame.
  const Camera& shown() const { return shown_; }

  void circle() { mode_ = Mode::overview; }
  // While that player is not in the arena, the overview stands in.
  void follow(PlayerId player);
  // The next in order of id, or the first.
  void follow_next(const State& state);
  // Frees the camera where it is.
  void release() { mode_ = Mode::free; }
  // An eye that is not finite is refused.
  void place(Vec3 eye, Aim aim);
  // Frees the camera too. Positive angles turn right and down, as the mouse moves.
  void turn(double right_radians, double down_radians);

  void set_fov(float degrees) { fov_degrees_ = degrees; }
  // Makes the overview circle this world, in place of the one that shows.
  void frame(const Node& world) { framed_ = world; }

  struct Steering {
    float seconds = 0;
    uint16_t buttons = 0;  // as in the editor; flying frees the camera
    bool is_playing = false;
  };

  // Sets the scene's camera and viewer.
  void show(const State& before, const State& after, float fraction, Steering steering,
            Scene& scene);

 private:
  void fly(Steering steering);

  Mode mode_ = Mode::overview;
  PlayerId followed_ = kNobody;
  Camera shown_;
  float fov_degrees_ = Camera{}.fov_degrees;
  Overview overview_;
  Node framed_;
};

}  // namespace qek::client
