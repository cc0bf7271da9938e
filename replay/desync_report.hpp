#pragma once

#include "replay/source.hpp"
#include "sim/state.hpp"

// What one client believed about its own player, to set against what the server did.
namespace qek::replay {

// The client's last word on one command, and what it took the map to be.
struct Prediction {
  Command command;
  Player player;  // after it, so `player.commands` is its number
  Rules rules;
  uint64_t world_hash = 0;

  bool operator==(const Prediction&) const = default;
  static void list_fields(auto&& field) {
    field("command", &Prediction::command);
    field("player", &Prediction::player);
    field("rules", &Prediction::rules);
    field("world_hash", &Prediction::world_hash);
  }
};

struct ServerState {
  uint32_t tick = 0;
  Player player;

  bool operator==(const ServerState&) const = default;
  static void list_fields(auto&& field) {
    field("tick", &ServerState::tick);
    field("player", &ServerState::player);
  }
};

struct DesyncReport {
  std::string build;
  std::string reason;
  int sim_version = kSimVersion;
  std::vector<Prediction> predictions;     // in order of command
  std::vector<ServerState> server_states;  // in order of tick

  bool operator==(const DesyncReport&) const = default;
};

Bytes encode_desync_report(const DesyncReport& report);

// What it holds is only ever compared, never simulated. It has at least one server state.
Result<DesyncReport> read_desync_report(Source source);

}  // namespace qek::replay
