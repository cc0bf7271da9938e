#pragma once

#include "schemas/wire/base.hpp"

namespace qek::host {

// Makes one command a tick for a base client, from its latest INPUT and any FIRE.
class BaseControls {
 public:
  void hold(const wire::BaseInput& input);
  void fire(const wire::Fire& fire);
  bool wants_god() const { return (keys_ & wire::kBaseKeyGod) != 0; }
  bool wants_editor() const { return (keys_ & button::kEditing) != 0; }

  Command take(const Player& player);

 private:
  Aim aim_;
  uint8_t keys_ = 0;
  Command shot_;
  int shot_ticks_ = 0;  // for which the shot still waits
};

}  // namespace qek::host
