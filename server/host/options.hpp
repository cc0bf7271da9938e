#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "server/bots/squad.hpp"
#include "server/library/log_line.hpp"
#include "server/library/worker.hpp"

namespace qek::host {

inline constexpr int kMaxHumans = 64;
inline constexpr size_t kMaxClientMessageBytes = 4096;
static_assert(kMaxHumans + kMaxMapBots <= UINT8_MAX, "each has a PlayerId");

struct HostOptions {
  uint64_t seed = 1;
  int max_players = 16;
  std::optional<int> bots;  // overrides each map's own number, and may pass what addbot allows
  bots::Skill bot_skill = bots::kDefaultSkill;
  // Unset when there is no admin password, and then everyone has every privilege.
  std::function<bool(std::string_view)> is_admin_password;
  LogLine log;
  // Encodes large worlds for clients. With none, the tick does.
  library::Worker* map_encoder = nullptr;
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
