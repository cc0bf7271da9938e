#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/bots/squad.hpp"
#include "server/host/editing/map_history.hpp"
#include "server/host/room.hpp"
#include "server/library/log_line.hpp"
#include "server/library/worker.hpp"
#include "server/people/registry.hpp"
#include "server/records/book.hpp"

namespace qek::host {

inline constexpr int kMaxHumans = 64;
inline constexpr size_t kMaxClientMessageBytes = 4096;
static_assert(kMaxHumans + kMaxMapBots <= UINT8_MAX, "each has a PlayerId");

struct HostOptions {
  uint64_t seed = 1;
  int max_players = 16;
  std::optional<int> bots;  // overrides each map's own number, and may pass what addbot allows
  std::optional<bots::Skill> bot_skill;  // likewise
  // Roles, bans and the password. With none, the host has its own, in memory and with no password.
  people::Registry* people = nullptr;
  LogLine log;
  // Seconds that pass even while the match stands still. With none, the match's own.
  std::function<double()> clock;
  // Encodes large worlds for clients. With none, the tick does.
  library::Worker* map_encoder = nullptr;
  // With none, this is the only room.
  RoomServices* room = nullptr;
  // With none, there is neither blame nor rollback.
  MapHistory* history = nullptr;
  // With none, no run is ranked.
  records::Book* records = nullptr;
};

// Totals since the start, for /metrics.
struct HostCounters {
  uint64_t edits = 0;
  uint64_t refused_edits = 0;
  uint64_t refused_commands = 0;
  uint64_t refused_joins = 0;
  uint64_t dropped_clients = 0;
};

}  // namespace qek::host
