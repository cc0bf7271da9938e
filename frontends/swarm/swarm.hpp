#pragma once

#include <string>

#include "frontends/client/client.hpp"
#include "frontends/swarm/intervals.hpp"
#include "frontends/swarm/script.hpp"

// Real clients without screens, against a real server.
namespace qek::swarm {

inline constexpr int kMaxClients = 1000;  // within the usual limit on open files

// The arguments of `qek swarm`, whose help describes them.
struct SwarmOptions {
  std::string url;
  int clients = 16;  // in all
  int rooms = 0;     // with none, they join the one that the address names
  double seconds = 10;
  double round_trip_ms = 0;
  double jitter_ms = 0;
  ScriptKind script = ScriptKind::fight;
  double edits_per_second = 10;
  uint64_t seed = 1;
  std::string admin_password;
};

struct SwarmReport {
  // Summed over the clients; the ping is their mean. Bytes are those on the wire after all had
  // joined, so without the first map.
  client::NetStats totals;
  uint64_t bytes_up = 0;
  double seconds = 0;
  uint64_t edits = 0;
  uint64_t refused_edits = 0;
  uint64_t edits_received = 0;  // as operations, and not within a whole map
  Intervals snapshot_intervals;
};

// Fails if any client is refused or dropped.
Result<SwarmReport> run_swarm(const SwarmOptions& options);

}  // namespace qek::swarm
