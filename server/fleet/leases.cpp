#include "server/fleet/leases.hpp"

#include <algorithm>

#include "schemas/room_name.hpp"

namespace qek::fleet {
namespace {

// Never NULL, even for a lease whose server has no row.
std::string is_silent_for(std::chrono::seconds time) {
  return concat("COALESCE(seen_at < now() - interval '", time.count(), " s', TRUE)");
}

// The lease of a room that was never created has nothing to remember.
void release_where(Connection& connection, std::string_view condition,
                   std::initializer_list<database::Parameter> parameters) {
  connection.run(concat("DELETE FROM leases WHERE ", condition, " AND room <> '", kMainRoom,
                        "' AND NOT EXISTS (SELECT FROM rooms WHERE name = room)"),
                 parameters);
  connection.run(
      concat("UPDATE leases SET server = '', serial = DEFAULT, players = 0 WHERE ", condition),
      parameters);
}

template <class IsBetter>
const Overview::Server* best_with_space(const std::vector<Overview::Server>& servers,
                                        const std::string& left_out, IsBetter is_better) {
  const Overview::Server* best = nullptr;
  for (const Overview::Server& each : servers) {
    if (each.is_late || each.rooms >= each.member.max_rooms || each.member.id == left_out) continue;
    if (best == nullptr || is_better(each.rooms, best->rooms)) best = &each;
  }
  return best;
}

}  // namespace

void check_lease(Connection& connection, const Lease& lease) {
  if (connection.run("SELECT 1 FROM leases WHERE serial = $1 FOR KEY SHARE", {lease.serial})
          .empty()) {
    connection.refuse(std::string(kRoomHasMoved));
  }
}

Claim claim_room(Connection& connection, const std::string& room, const std::string& server,
                 bool may_take_lapsed) {
  constexpr int kMostTries = 4;
  for (int tries = 0; tries < kMostTries && connection.status(); ++tries) {
    const database::Rows found =
        connection.run(concat("SELECT serial, server, address, ", is_silent_for(kLeaseTime),
                              " FROM leases LEFT JOIN servers ON id = server WHERE room = $1"),
                       {room});
    int64_t serial = 0;
    if (found.empty()) {
      serial = connection.number(
          "INSERT INTO leases (room, server) VALUES ($1, $2) ON CONFLICT DO NOTHING"
          " RETURNING serial",
          {room, server});
    } else {
      const database::Row& row = found.front();
      const bool has_lapsed = number_of(row[3]) != 0 && (may_take_lapsed || row[2].empty());
      if (row[1] != server && !has_lapsed) return {.holder = row[2]};
      serial = connection.number(
          "UPDATE leases SET server = $2, serial = DEFAULT, claimed_at = now(), players = 0"
          " WHERE serial = $1 RETURNING serial",
          {number_of(row[0]), server});
    }
    if (serial != 0) return {Lease{room, serial}};
  }
  connection.refuse("says that this room is changing hands");
  return {};
}

void release_room(Connection& connection, const Lease& lease) {
  release_where(connection, "serial = $1", {lease.serial});
}

std::string current_map(Connection& connection, const std::string& room) {
  const database::Rows rows = connection.run("SELECT map FROM leases WHERE room = $1", {room});
  return rows.empty() ? "" : rows.front().front();
}

void set_current_map(Connection& connection, const Lease& lease, const std::string& map) {
  const database::Rows changed = connection.run(
      "UPDATE leases SET map = $2 WHERE serial = $1 RETURNING 1", {lease.serial, map});
  if (changed.empty()) connection.refuse(std::string(kRoomHasMoved));
}

const Overview::Server* Overview::server_at(const std::string& address) const {
  const auto found = std::find_if(servers.begin(), servers.end(), [&](const Server& each) {
    return each.member.address == address;
  });
  return found == servers.end() ? nullptr : &*found;
}

const Overview::Server* Overview::fullest_with_space() const {
  return best_with_space(servers, "", std::greater<>());
}

const Overview::Server* Overview::emptiest_besides(const std::string& server) const {
  return best_with_space(servers, server, std::less<>());
}

void report_in(Connection& connection, const Member& member,
               const std::map<int64_t, int>& players) {
  connection.run(
      "INSERT INTO servers VALUES ($1, $2, $3, $4, now())"
      " ON CONFLICT (id) DO UPDATE SET max_rooms = $4, seen_at = now()",
      {member.id, member.address, member.admin_secret, int64_t{member.max_rooms}});
  if (players.empty()) return;
  std::string counts;
  for (const auto& [serial, count] : players) {
    counts += concat(counts.empty() ? "{\"" : ",\"", serial, "\":", count);
  }
  connection.run(
      "UPDATE leases SET players = value::bigint FROM json_each_text($1::json)"
      " WHERE serial = key::bigint",
      {counts + '}'});
}

Overview read_overview(Connection& connection) {
  Overview overview{.main_map = current_map(connection, std::string(kMainRoom))};
  std::map<std::string, int> rooms_of;
  for (const database::Row& row :
       connection.run(concat("SELECT room, serial, server, address, ", is_silent_for(kLeaseTime),
                             ", ", is_silent_for(kLateTime),
                             ", players, (1000 * date_part('epoch', now() - claimed_at))::bigint"
                             " FROM leases JOIN servers ON id = server WHERE server <> ''"))) {
    overview.holdings[row[0]] = {.serial = number_of(row[1]),
                                 .server = row[2],
                                 .address = row[3],
                                 .has_lapsed = number_of(row[4]) != 0,
                                 .is_late = number_of(row[5]) != 0,
                                 .players = static_cast<int>(number_of(row[6])),
                                 .held_ms = number_of(row[7])};
    ++rooms_of[row[2]];
  }
  for (const database::Row& row : connection.run(
           concat("SELECT id, address, admin_secret, max_rooms, ", is_silent_for(kLateTime),
                  " FROM servers WHERE NOT ", is_silent_for(kLeaseTime), " ORDER BY id"))) {
    overview.servers.push_back({{row[0], row[1], row[2], static_cast<int>(number_of(row[3]))},
                                rooms_of[row[0]],
                                number_of(row[4]) != 0});
  }
  return overview;
}

void replace_earlier_runs(Connection& connection, const Member& member) {
  for (const database::Row& row : connection.run(
           "SELECT id FROM servers WHERE address = $1 AND id <> $2", {member.address, member.id})) {
    leave_fleet(connection, row.front());
  }
}

void leave_fleet(Connection& connection, const std::string& server) {
  release_where(connection, "server = $1", {server});
  connection.run("DELETE FROM servers WHERE id = $1", {server});
}

void forget_dead_servers(Connection& connection) {
  for (const database::Row& row :
       connection.run("SELECT id FROM servers WHERE seen_at < now() - interval '1 day'")) {
    leave_fleet(connection, row.front());
  }
}

}  // namespace qek::fleet
