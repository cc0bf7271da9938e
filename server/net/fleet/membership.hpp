#pragma once

#include "server/fleet/leases.hpp"
#include "server/net/rooms/server_parts.hpp"
#include "server/rooms/directory.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::net {

// Of a whole fleet, asleep or awake.
inline constexpr int kMaxFleetRooms = 10'000;

struct FleetParts {
  fleet::Postgres& postgres;
  fleet::Postgres& for_reports;  // a connection of its own, so that no load delays a report
  fleet::Member self;
};

// This server's part in a fleet. It claims a room before the directory may wake it, releases it
// when it sleeps, and reports to the database every second. To the directory, the rows of rooms
// that it does not hold are only a recent copy. It belongs to the front loop, and no call waits.
class Membership final : public rooms::Store {
 public:
  // Waits for the first report. It does not use the directory until the loop runs.
  Membership(const ServerParts& parts, rooms::Directory& directory, int max_rooms);
  ~Membership() override;  // gives up every room
  Membership(const Membership&) = delete;
  Membership& operator=(const Membership&) = delete;

  // Gives the address of the server to ask instead, or none if this one holds the room now. It does
  // so only until the callback returns, unless that enters the room.
  using Held = std::function<void(const Result<std::string>& elsewhere)>;
  void hold(const std::string& room, Held held);
  // 0 unless this server holds the room.
  int64_t serial_of(const std::string& room) const;
  void on_players(const std::string& room, int players);
  void release_unused();
  // Brings the directory's rows up to date, as far as the database allows, and then calls back.
  void refresh(Callback done);
  // The same for one row, which it reads however fresh the others are.
  void refresh(const std::string& room, Callback done);
  bool are_rows_current() const { return Clock::now() < rows_are_fresh_until_; }
  void forget_old_rows();
  // Tells the others to send no more rooms here.
  void close();

  // These answer from the last report.
  struct Place {
    std::string address;  // of the room's holder, or else of a server with space
    bool is_held = false;
    int64_t held_ms = 0;
  };
  Place place_of(const std::string& room) const;
  rooms::Status main_status() const;
  const Result<>& database_status() const { return status_; }
  const std::string& address() const { return self_.address; }

  void put(const rooms::Row& row, rooms::Done done) override;
  void erase(const std::string& name, rooms::Erasure erasure, rooms::Done done) override;

 private:
  struct Holding {
    int64_t serial = 0;
    int players = 0;
  };
  using Holdings = std::map<std::string, Holding>;
  struct Report {
    fleet::Overview overview;
    std::vector<std::pair<fleet::Lease, rooms::Refusal>> lost;
  };
  struct Claimed {
    fleet::Claim claim;
    std::vector<rooms::Row> rows;  // the room's, if it exists
  };

  void report_every_second();
  void report_soon();
  // On the reporter's thread.
  Result<Report> report(const fleet::Member& self, const Holdings& held,
                        const std::map<int64_t, int>& players);
  void on_reported(const Result<Report>& report);
  void warn_of_shared_address();
  bool may_take_lapsed() const;
  void on_claimed(const std::string& room, const Result<Claimed>& claimed);
  void answer_claim(const std::string& room, const Result<std::string>& elsewhere);
  void release(const fleet::Lease& lease);
  void forget(const std::string& room);
  void on_refreshed();

  const ServerParts& parts_;
  fleet::Postgres& postgres_;
  rooms::Directory& directory_;
  fleet::Member self_;
  Holdings held_;
  std::map<std::string, std::vector<Held>> claiming_;

  fleet::Overview overview_;
  Result<> status_;
  Clock::time_point reported_at_ = Clock::now();
  Clock::time_point takes_lapsed_from_;
  bool is_address_shared_ = false;
  bool is_reporting_ = false;
  Timer report_timer_;

  std::vector<Callback> awaiting_rows_;
  Clock::time_point rows_are_fresh_until_;

  int64_t boards_revision_ = 0;  // the reporter's own
  // Last, so that they finish their tasks first.
  store::ThreadWorker worker_;
  store::ThreadWorker reporter_;
};

}  // namespace qek::net
