#pragma once

#include <algorithm>
#include <vector>

#include "sim/map.hpp"

namespace qek {

// A time on a player's own clock.
struct Moment {
  static constexpr int kPartsPerTick = 1000;
  uint32_t command = 0;  // Player::commands while it ran
  uint16_t part = 0;     // how far into that tick

  bool operator==(const Moment&) const = default;
  static void list_fields(auto&& field) {
    field("command", &Moment::command);
    field("part", &Moment::part);
  }
};

// Rounded down.
inline uint32_t milliseconds_between(Moment from, Moment to) {
  static_assert(Moment::kPartsPerTick == 1000, "a part is a sixtieth of a millisecond");
  const int64_t parts =
      int64_t{to.command - from.command} * Moment::kPartsPerTick + to.part - from.part;
  return static_cast<uint32_t>(std::clamp<int64_t>(parts / kTicksPerSecond, 0, UINT32_MAX));
}

enum class RunPhase : uint8_t { unstarted, running, finished };

// A player's way through a map's zones, since their last spawn or restart.
struct Run {
  SpawnPoint spawn;
  // Nothing but the player's own commands has had a say, so those alone would repeat it.
  bool is_clean = false;
  RunPhase phase = RunPhase::unstarted;
  Moment started;
  uint32_t milliseconds = 0;     // once it has finished
  std::vector<uint32_t> splits;  // for each checkpoint so far; 0 if the clock was not running
  uint16_t checkpoint_yaw = 0;   // as the player passed the last
  bool is_sent_back = false;  // to the spawn by a reset, so next leaving the start keeps the clock

  // What the clock shows at that moment.
  uint32_t clock(Moment now) const {
    return phase == RunPhase::running ? milliseconds_between(started, now) : milliseconds;
  }

  bool operator==(const Run&) const = default;
  static void list_fields(auto&& field) {
    field("spawn", &Run::spawn);
    field("is_clean", &Run::is_clean);
    field("phase", &Run::phase);
    field("started", &Run::started);
    field("milliseconds", &Run::milliseconds);
    field("splits", &Run::splits);
    field("checkpoint_yaw", &Run::checkpoint_yaw);
    field("is_sent_back", &Run::is_sent_back);
  }
};

}  // namespace qek
