#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "server/fleet/schema.hpp"

namespace qek::fleet {

// A server that has not reported for this long, by the database's clock, may lose its rooms.
inline constexpr std::chrono::seconds kLeaseTime{4};
// From here on it is sent nobody, since its leases may lapse before the next overview is read.
inline constexpr std::chrono::seconds kLateTime{2};

inline constexpr std::string_view kRoomHasMoved = "says that this room has moved to another server";

// One run of `qek serve`.
struct Member {
  std::string id;
  std::string address;  // HOST:PORT, as the router reaches it
  std::string admin_secret;
  int max_rooms = 0;  // 0 once it is stopping
};

// The right to write to a room. Each claim has a new serial, and each write checks it.
struct Lease {
  std::string room;
  int64_t serial = 0;
};

// Fails the transaction unless the lease is the room's latest, and keeps it so until the end.
void check_lease(Connection& connection, const Lease& lease);

struct Claim {
  std::optional<Lease> lease;
  std::string holder;  // if there is no lease, the address of the server that has it
};

// Of any number that claim a room at once, one gets it.
Claim claim_room(Connection& connection, const std::string& room, const std::string& server,
                 bool may_take_lapsed);
// Does nothing if the room has moved already.
void release_room(Connection& connection, const Lease& lease);

// The map that the room had open last; empty if it has had none.
std::string current_map(Connection& connection, const std::string& room);
void set_current_map(Connection& connection, const Lease& lease, const std::string& map);

// The fleet at one moment.
struct Overview {
  struct Server {
    Member member;
    int rooms = 0;
    bool is_late = false;
  };
  struct Holding {
    int64_t serial = 0;
    std::string server;
    std::string address;
    bool has_lapsed = false;
    bool is_late = false;
    int players = 0;
    int64_t held_ms = 0;
  };

  std::vector<Server> servers;              // those whose leases hold
  std::map<std::string, Holding> holdings;  // by room
  std::string main_map;

  const Server* server_at(const std::string& address) const;
  // Null if none has space. Filling one server before the next leaves others empty, for the
  // autoscaler to remove.
  const Server* fullest_with_space() const;
  const Server* emptiest_besides(const std::string& server) const;
};

// Renews all the member's leases. `players` has new counts, by serial.
void report_in(Connection& connection, const Member& member, const std::map<int64_t, int>& players);
Overview read_overview(Connection& connection);
// Whoever had the member's address has ended, so its rooms need not wait for their leases.
void replace_earlier_runs(Connection& connection, const Member& member);
// Gives up every room that it still holds.
void leave_fleet(Connection& connection, const std::string& server);
// Deletes what servers that died a day ago left behind.
void forget_dead_servers(Connection& connection);

}  // namespace qek::fleet
