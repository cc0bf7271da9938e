#pragma once

#include "sim/state.hpp"

namespace qek {

// All that decides how a player goes on from some moment, for them to practise from.
struct Savepoint {
  static constexpr size_t kMaxRockets = 16;

  Body body;
  Aim aim;
  uint16_t reload_ticks = 0;
  std::vector<Rocket> rockets;
  Run run;
  uint32_t commands = 0;  // the player's own clock, which the rockets and the run count by

  bool operator==(const Savepoint&) const = default;
  static void list_fields(auto&& field) {
    field("body", &Savepoint::body);
    field("aim", &Savepoint::aim);
    field("reload_ticks", &Savepoint::reload_ticks);
    field("rockets", &Savepoint::rockets);
    field("run", &Savepoint::run);
    field("commands", &Savepoint::commands);
  }
};

}  // namespace qek
