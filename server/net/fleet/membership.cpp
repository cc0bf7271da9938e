#include "server/net/fleet/membership.hpp"

#include <algorithm>

#include "server/fleet/changes.hpp"
#include "server/fleet/shared_stores.hpp"

namespace qek::net {
namespace {

constexpr std::chrono::seconds kReportPeriod{1};
// After a longer one, other servers may have missed their reports too, through no fault of theirs.
constexpr auto kLongestGapInReports = fleet::kLeaseTime - kReportPeriod;
constexpr std::chrono::seconds kRowsStayFresh{2};

rooms::Refusal room_moved() {
  return {rooms::Refusal::Kind::for_now, "this room has moved to another server"};
}

// The main room has no row in the database. Here it sleeps and wakes as the others do.
rooms::Row main_row(const ServeOptions& options) {
  return {.name = std::string(kMainRoom),
          .map = options.map.empty() ? std::string(kDefaultMapName) : options.map,
          .is_edited = true,
          .visited_at = std::time(nullptr)};
}

}  // namespace

Membership::Membership(const ServerParts& parts, rooms::Directory& directory, int max_rooms)
    : parts_(parts),
      postgres_(parts.fleet->postgres),
      directory_(directory),
      self_(parts.fleet->self),
      report_timer_(parts.front) {
  self_.max_rooms = max_rooms;
  {
    fleet::Connection connection = postgres_.open();
    fleet::replace_earlier_runs(connection, self_);
    boards_revision_ = fleet::latest_revision(connection, fleet::kBoardChange);
  }
  on_reported(report(self_, {}, {}));
  report_every_second();
}

Membership::~Membership() {
  reporter_.run([] {}).wait();  // or a report could list this server again
  worker_.run([this] {
    fleet::Connection connection = postgres_.open();
    fleet::leave_fleet(connection, self_.id);
  });
}

void Membership::report_every_second() {
  report_timer_.after(kReportPeriod, [this] {
    release_unused();
    report_soon();
    parts_.people.catch_up();
    report_every_second();
  });
}

void Membership::report_soon() {
  if (std::exchange(is_reporting_, true)) return;
  std::map<int64_t, int> players;
  for (const auto& [room, holding] : held_) {
    const auto known = overview_.holdings.find(room);
    if (known == overview_.holdings.end() || known->second.players != holding.players) {
      players[holding.serial] = holding.players;
    }
  }
  reporter_.run([this, self = self_, held = held_, players] {
    parts_.front.post([this, reported = report(self, held, players)] { on_reported(reported); });
  });
}

Result<Membership::Report> Membership::report(const fleet::Member& self, const Holdings& held,
                                              const std::map<int64_t, int>& players) {
  fleet::Connection connection = parts_.fleet->for_reports.open();
  fleet::report_in(connection, self, players);
  Report reported{fleet::read_overview(connection)};
  for (const auto& [room, holding] : held) {
    const auto found = reported.overview.holdings.find(room);
    if (found != reported.overview.holdings.end() && found->second.serial == holding.serial)
      continue;
    const bool exists = room == kMainRoom || !fleet::room_named(connection, room).empty();
    reported.lost.emplace_back(fleet::Lease{room, holding.serial},
                               exists ? room_moved() : rooms::room_deleted());
  }
  const fleet::ChangedNames boards =
      fleet::changed_since(connection, fleet::kBoardChange, boards_revision_);
  boards_revision_ = boards.revision;
  for (const std::string& course : boards.names) parts_.book.revise(course);
  return connection.checked(std::move(reported));
}

void Membership::on_reported(const Result<Report>& report) {
  is_reporting_ = false;
  if (!report) {
    if (status_) parts_.log(report.error() + "; play goes on, and edits are refused meanwhile");
    status_ = fail(report.error());
    return;
  }
  if (!status_) parts_.log("the database is back");
  const Clock::time_point now = Clock::now();
  if (!status_ || now - reported_at_ > kLongestGapInReports)
    takes_lapsed_from_ = now + fleet::kLeaseTime;
  status_ = {};
  reported_at_ = now;
  overview_ = report->overview;
  warn_of_shared_address();
  for (const auto& [lease, why] : report->lost) {
    if (serial_of(lease.room) != lease.serial) continue;
    parts_.log(concat("room ", lease.room, ": ", why.reason));
    directory_.give_up(lease.room, why);
    forget(lease.room);
  }
  // A release may have failed, or the answer to a claim have been lost.
  for (const auto& [room, holding] : overview_.holdings) {
    if (holding.server == self_.id && !held_.contains(room) && !claiming_.contains(room)) {
      release({room, holding.serial});
    }
  }
}

void Membership::warn_of_shared_address() {
  const auto has_our_address = [&](const fleet::Overview::Server& server) {
    return server.member.address == self_.address && server.member.id != self_.id;
  };
  const bool is_shared =
      std::any_of(overview_.servers.begin(), overview_.servers.end(), has_our_address);
  if (!std::exchange(is_address_shared_, is_shared) && is_shared) {
    parts_.log(concat("another server also has the address ", self_.address,
                      "; give each its own --host or --advertise"));
  }
}

bool Membership::may_take_lapsed() const {
  const Clock::time_point now = Clock::now();
  return status_ && now >= takes_lapsed_from_ && now - reported_at_ <= kLongestGapInReports;
}

void Membership::hold(const std::string& room, Held held) {
  if (claiming_.contains(room)) return claiming_[room].push_back(std::move(held));
  if (held_.contains(room)) return held("");
  const bool is_full = static_cast<int>(held_.size() + claiming_.size()) >= self_.max_rooms;
  const bool is_still_closing = directory_.is_busy(room) && directory_.find(room) != nullptr;
  if (is_full || is_still_closing || !status_) {
    const Place place = place_of(room);
    if (place.is_held && place.address != self_.address) return held(place.address);
    if (!status_) return held(fail(status_.error()));
    if (is_still_closing) return held(fail(room_moved().reason));
    if (const auto* other = overview_.emptiest_besides(self_.id))
      return held(other->member.address);
    // With no space anywhere, the directory puts an empty room to sleep or refuses.
  }
  claiming_[room].push_back(std::move(held));
  worker_.run([this, room, may_take = may_take_lapsed()] {
    fleet::Connection connection = postgres_.open();
    Claimed claimed{fleet::claim_room(connection, room, self_.id, may_take)};
    if (claimed.claim.lease) {
      claimed.rows = room == kMainRoom ? std::vector{main_row(parts_.options)}
                                       : fleet::room_named(connection, room);
    }
    parts_.front.post(
        [this, room, outcome = connection.checked(claimed)] { on_claimed(room, outcome); });
  });
}

void Membership::on_claimed(const std::string& room, const Result<Claimed>& claimed) {
  if (!claimed) return answer_claim(room, fail(claimed.error()));
  if (!claimed->claim.lease) return answer_claim(room, claimed->claim.holder);
  held_[room] = {claimed->claim.lease->serial};
  directory_.replace(claimed->rows, [&](const std::string& name) { return name == room; });
  if (!claimed->rows.empty()) return answer_claim(room, "");
  // The limits on creating a room count all the others.
  refresh([this, room] {
    answer_claim(room, held_.contains(room) ? Result<std::string>("") : fail(room_moved().reason));
  });
}

void Membership::answer_claim(const std::string& room, const Result<std::string>& elsewhere) {
  const auto waiting = claiming_.extract(room);
  for (const Held& held : waiting.mapped()) held(elsewhere);
  release_unused();
}

int64_t Membership::serial_of(const std::string& room) const {
  const auto found = held_.find(room);
  return found == held_.end() ? 0 : found->second.serial;
}

void Membership::on_players(const std::string& room, int players) {
  if (held_.contains(room)) held_[room].players = players;
}

void Membership::release_unused() {
  for (const auto& [room, holding] : Holdings(held_)) {
    if (directory_.is_busy(room) || claiming_.contains(room)) continue;
    release({room, holding.serial});
    forget(room);
  }
  // Or it would count as a room that may expire.
  if (const std::string main(kMainRoom);
      !held_.contains(main) && directory_.find(main) != nullptr) {
    directory_.replace({}, [&](const std::string& name) { return name == main; });
  }
}

void Membership::release(const fleet::Lease& lease) {
  worker_.run([this, lease] {
    fleet::Connection connection = postgres_.open();
    fleet::release_room(connection, lease);
  });
}

void Membership::forget(const std::string& room) {
  const auto known = overview_.holdings.find(room);
  if (known != overview_.holdings.end() && known->second.server == self_.id) {
    overview_.holdings.erase(known);
  }
  held_.erase(room);
}

void Membership::refresh(Callback done) {
  awaiting_rows_.push_back(std::move(done));
  if (awaiting_rows_.size() > 1) return;
  if (!status_ || are_rows_current()) return on_refreshed();
  worker_.run([this] {
    fleet::Connection connection = postgres_.open();
    parts_.front.post([this, rows = connection.checked(fleet::all_rooms(connection))] {
      if (rows) {
        directory_.replace(*rows, [&](const std::string& name) { return !held_.contains(name); });
        rows_are_fresh_until_ = Clock::now() + kRowsStayFresh;
      }
      on_refreshed();
    });
  });
}

void Membership::refresh(const std::string& room, Callback done) {
  if (!status_ || held_.contains(room) || room == kMainRoom) return done();
  worker_.run([this, room, done = std::move(done)] {
    fleet::Connection connection = postgres_.open();
    parts_.front.post(
        [this, room, done, rows = connection.checked(fleet::room_named(connection, room))] {
          if (rows)
            directory_.replace(*rows, [&](const std::string& name) { return name == room; });
          done();
        });
  });
}

void Membership::on_refreshed() {
  std::map<std::string, int> players;
  for (const auto& [room, holding] : overview_.holdings) {
    if (!holding.has_lapsed && !held_.contains(room)) players[room] = holding.players;
  }
  directory_.set_elsewhere(players);
  for (const Callback& done : std::exchange(awaiting_rows_, {})) done();
}

void Membership::forget_old_rows() {
  worker_.run([this] {
    fleet::Connection connection = postgres_.open();
    fleet::forget_dead_servers(connection);
    fleet::forget_old_changes(connection);
  });
}

void Membership::close() {
  self_.max_rooms = 0;
  report_soon();
}

Membership::Place Membership::place_of(const std::string& room) const {
  const fleet::Overview::Server* with_space = overview_.fullest_with_space();
  Place place{with_space != nullptr ? with_space->member.address : self_.address};
  const auto found = overview_.holdings.find(room);
  if (found != overview_.holdings.end() && !(found->second.has_lapsed && may_take_lapsed())) {
    const int64_t ms_since = (Clock::now() - reported_at_) / std::chrono::milliseconds(1);
    place.held_ms = found->second.held_ms + ms_since;
    // If its holder is late, the server with space asks the database whose the room is by now.
    if (!found->second.is_late) place = {found->second.address, true, place.held_ms};
  }
  return held_.contains(room) ? Place{self_.address, true, place.held_ms} : place;
}

rooms::Status Membership::main_status() const {
  const auto found = overview_.holdings.find(std::string(kMainRoom));
  const bool is_awake = found != overview_.holdings.end() && !found->second.has_lapsed;
  return {is_awake ? found->second.players : 0,
          overview_.main_map.empty() ? main_row(parts_.options).map : overview_.main_map};
}

void Membership::put(const rooms::Row& row, rooms::Done done) {
  if (row.name == kMainRoom) return;
  worker_.run(
      [this, row, lease = fleet::Lease{row.name, serial_of(row.name)}, done = std::move(done)] {
        fleet::Connection connection = postgres_.open();
        const Result<> stored = fleet::put_room(connection, lease, row);
        if (done) parts_.front.post([done, stored] { done(stored); });
      });
}

void Membership::erase(const std::string& name, rooms::Erasure erasure, rooms::Done done) {
  worker_.run([this, name, erasure, done = std::move(done)] {
    fleet::Connection connection = postgres_.open();
    const Result<bool> is_gone =
        name == kMainRoom ? false : fleet::erase_room(connection, name, erasure, self_.id);
    if (is_gone.value_or(false)) parts_.people.forget_room(name);
    parts_.front.post([this, done, is_gone] {
      done(is_gone.map([](bool /*is_gone*/) {}));
      release_unused();
    });
  });
}

}  // namespace qek::net
