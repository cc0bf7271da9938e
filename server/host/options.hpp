#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/bots/squad.hpp"
#include "server/host/room.hpp"
#include "server/library/log_line.hpp"
#include "server/library/worker.hpp"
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
  // Unset when there is no admin password, and then everyone has every privilege.
  std::function<bool(std::string_view)> is_admin_password;
  LogLine log;
  // Seconds that pass even while the match stands still. With none, the match's own.
  std::function<double()> clock;
  // The forms in which a name is compared: two names that share one look alike, and a blank name
  // has none. With none, only the case of ASCII letters is ignored.
  std::function<std::vector<std::string>(std::string_view name)> looks_of;
  // Encodes large worlds for clients. With none, the tick does.
  library::Worker* map_encoder = nullptr;
  // With none, this is the only room.
  RoomServices* room = nullptr;
  // With none, no run is ranked.
  records::Book* records = nullptr;
  // Whom a token's records belong to. It is stored, and so must not give the token away.
  std::function<std::string(std::string_view token)> identity_of;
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
