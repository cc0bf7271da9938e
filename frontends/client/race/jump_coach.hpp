#pragma once

#include <optional>
#include <string_view>

#include "sim/event.hpp"

namespace qek::client {

struct JumpReport {
  // From the jump to the shot. Nothing for a shot with no jump, or one from high in the air.
  std::optional<int> delay_ticks;
  int pitch_degrees = 0;  // -90 is straight down
  int height = 0;         // this and the next are in player units
  int best_height = 0;    // of a perfect one, from open ground
  bool is_perfect = false;
  std::string_view advice;
};

// Watches the player's commands, and reports on each rocket jump at its top.
class JumpCoach {
 public:
  void note(const Player& player, const Events& events, const Rules& rules);
  std::optional<JumpReport> take_report() { return std::exchange(report_, std::nullopt); }

 private:
  // A rocket jump that is still rising.
  struct Climb {
    std::optional<int> delay_ticks;
    bool is_from_ground = false;
    bool is_off_wall = false;
    int16_t pitch = 0;
    float base = 0;
    float top = 0;
  };

  void begin(const Player& player, const Exploded& blast, const Rules& rules);
  static JumpReport report_on(const Climb& climb, const Rules& rules);

  std::optional<uint32_t> jump_command_;  // since the player last stood
  uint32_t ground_command_ = 0;
  float ground_height_ = 0;
  Rocket shot_;
  int16_t shot_pitch_ = 0;
  std::optional<Climb> climb_;
  std::optional<JumpReport> report_;
};

}  // namespace qek::client
