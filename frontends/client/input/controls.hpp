#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "frontends/client/input/actions.hpp"
#include "frontends/client/input/sticks.hpp"

namespace qek::client {

// What the player is holding, and where they are looking.
class Controls {
 public:
  void press(std::string_view key, Action action);
  void tap(Action action) { tapped_[index_of(action)] = true; }
  // Gives the action that the key was pressed for, unless another key still holds it.
  std::optional<Action> release(std::string_view key);
  void release_all();
  bool holds(Action action) const;

  // The buttons for this frame. A tap since the last call counts, however short it was.
  uint16_t take_buttons(bool editing, const StickResponse& response = {});

  // Positive angles turn right and down, as the mouse moves.
  void turn(double right_radians, double down_radians);
  void face(Aim aim);
  Aim aim() const;

  Tilt move_stick{0};
  Tilt look_stick{0};

 private:
  struct HeldKey {
    std::string key;
    Action action;
  };

  std::vector<HeldKey> held_;
  std::bitset<kActions.size()> tapped_;
  // Finer than an Aim, so that slow mouse movement is not rounded away.
  double yaw_radians_ = 0, pitch_radians_ = 0;
};

}  // namespace qek::client
