#include "server/net/rooms/rooms.hpp"

#include <ctime>
#include <utility>

#include "server/net/fleet/sidecar.hpp"
#include "server/net/process.hpp"

namespace qek::net {
namespace {

constexpr auto kEmptyRoomCheckPeriod = std::chrono::seconds(1);
constexpr auto kExpiryPeriod = std::chrono::hours(1);
// Rooms that go to sleep together share one pass over the heap.
constexpr auto kTrimDelay = std::chrono::milliseconds(500);
constexpr auto kSidecarPingPeriod = std::chrono::seconds(1);

rooms::DirectoryOptions directory_options(const ServerParts& parts, int max_awake) {
  const ServeOptions& options = parts.options;
  return {.max_rooms = parts.fleet != nullptr ? kMaxFleetRooms : rooms::kMaxRooms,
          .max_awake = max_awake,
          .max_per_address = options.max_rooms_per_address,
          .may_anyone_create = options.may_anyone_create_rooms(),
          .steady_seconds = clock_seconds,
          .unix_seconds = [] { return std::time(nullptr); }};
}

}  // namespace

Closure closure_for(const rooms::Refusal& refusal) {
  using Kind = rooms::Refusal::Kind;
  if (refusal.kind == Kind::server_stops) return {close_code::kGoingAway, refusal.reason};
  const bool may_pass = refusal.kind == Kind::for_now;
  return {may_pass ? close_code::kTryLater : close_code::kPolicyViolation, refusal.reason};
}

Rooms::Rooms(const ServerParts& parts, int max_awake)
    : parts_(parts),
      max_awake_(max_awake),
      stored_(parts.fleet != nullptr ? nullptr : std::make_unique<StoredRooms>(parts)),
      fleet_(stored_ ? nullptr : std::make_unique<Membership>(parts, directory_, max_awake)),
      directory_(directory_options(parts, max_awake),
                 stored_ ? static_cast<rooms::Store&>(*stored_) : *fleet_, *this),
      survey_(parts.front),
      sleep_timer_(parts.front),
      expiry_timer_(parts.front),
      trim_timer_(parts.front),
      ping_timer_(parts.front) {
  // Rooms that nobody can visit are neither listed nor left to expire.
  if (stored_ && max_awake > 0) take_rows(stored_->read_now());
}

void Rooms::open(Events events) {
  events_ = std::move(events);
  expire_hourly();
  if (parts_.sidecar != nullptr) ping_sidecar();
  if (!fleet_) return start({.name = std::string(kMainRoom)}, false);
  events_.opened();
  count_for_sidecar();
}

void Rooms::enter(const std::string& name, rooms::Guest guest) {
  using Kind = rooms::Refusal::Kind;
  if (is_closing_) return guest.refuse(rooms::server_stops());
  if (parts_.is_always_open(name)) return guest.admit(false);
  if (fleet_) {
    if (name == kMainRoom) guest.address.clear();
    return fleet_->hold(name, [this, name, guest](const Result<std::string>& elsewhere) {
      if (elsewhere && elsewhere->empty()) return directory_.enter(name, guest);
      guest.refuse(
          {Kind::for_now, elsewhere ? "this room is on another server" : elsewhere.error()});
    });
  }
  if (has_rows_) return directory_.enter(name, std::move(guest));
  guest.refuse({Kind::for_now, has_rows_.error()});
  if (!is_reading_rows_) read_rows();
}

void Rooms::visit(const std::string& name,
                  std::function<void(HostDriver&, const HostDriver::Left&)> work) {
  const auto left = [this, name](bool was_turned_away) {
    if (parts_.is_always_open(name)) return;
    parts_.front.post([this, name, was_turned_away] { directory_.leave(name, was_turned_away); });
  };
  awake_.at(name).thread->visit(
      [work = std::move(work), left](HostDriver& driver) { work(driver, left); });
}

RoomThread* Rooms::find_open(const std::string& name) {
  const auto found = awake_.find(name);
  if (found == awake_.end()) return nullptr;
  const Awake& room = found->second;
  return room.has_opened && !room.thread->is_stopping() ? room.thread.get() : nullptr;
}

Result<RoomThread*> Rooms::find_room_for_health() {
  if (RoomThread* main = find_open(std::string(kMainRoom))) return main;
  if (!fleet_) return fail("the main room is not open");
  for (const auto& [name, room] : awake_) {
    if (RoomThread* open = find_open(name)) return open;
  }
  return nullptr;
}

void Rooms::when_current(Callback callback) {
  fleet_ ? fleet_->refresh(std::move(callback)) : callback();
}

void Rooms::when_known(const std::string& name, Callback callback) {
  fleet_ ? fleet_->refresh(name, std::move(callback)) : callback();
}

bool Rooms::exists(const std::string& name) const {
  return name == kMainRoom || directory_.find(name) != nullptr;
}

std::vector<rooms::Listing> Rooms::list(bool with_unlisted) const {
  std::vector<rooms::Listing> listings = directory_.list(with_unlisted);
  const std::string main(kMainRoom);
  std::erase_if(listings, [&](const rooms::Listing& room) { return room.name == main; });
  listings.resize(std::min<size_t>(listings.size(), rooms::kMaxRooms));
  const bool is_here = awake_.contains(main) && awake_.at(main).has_opened;
  const rooms::Status status = fleet_ && !is_here ? fleet_->main_status() : main_status_;
  listings.insert(listings.begin(), {main, status.map, status.players});
  return listings;
}

// The new folder may be a backup, with rooms of its own.
void Rooms::store_again() {
  directory_.store_everything();
  if (parts_.options.max_rooms > 0) read_rows();
}

void Rooms::close() {
  if (std::exchange(is_closing_, true)) return;
  if (parts_.sidecar != nullptr) parts_.sidecar->on_stopping();
  directory_.close();
  if (fleet_) {
    fleet_->close();
    if (awake_.empty()) events_.closed(outcome_);
  } else if (awake_.contains(std::string(kMainRoom))) {
    stop(std::string(kMainRoom), rooms::server_stops());
  }
}

void Rooms::start(const rooms::Row& row, bool is_new) {
  const std::string& name = row.name;
  Awake& room = awake_[name];
  const RoomPlan plan{name, row.map, is_new, fleet_ ? fleet_->serial_of(name) : 0};
  room.services = std::make_unique<FrontServices>(parts_, *this, plan, row.is_listed);
  RoomThread::Events events{
      .opened = [this, name] { on_opened(name); },
      .changed = [this, name](const rooms::Status& status) { on_status(name, status); },
      .stopped = [this, name](const RoomThread::Outcome& outcome) { on_stopped(name, outcome); }};
  room.thread = std::make_unique<RoomThread>(parts_, plan, *room.services, std::move(events));
  if (directory_.awake() == 1) watch_for_empty_rooms();
  count_for_sidecar();
}

void Rooms::stop(const std::string& name, const rooms::Refusal& why) {
  const Awake& room = awake_.at(name);
  room.services->on_stopping();
  room.thread->stop(closure_for(why));
}

void Rooms::on_opened(const std::string& name) {
  Awake& room = awake_.at(name);
  room.has_opened = true;
  survey_.add(*room.thread);
  if (!parts_.is_always_open(name)) return directory_.on_opened(name);
  if (!is_closing_) events_.opened();
}

void Rooms::on_status(const std::string& name, const rooms::Status& status) {
  if (name == kMainRoom) main_status_ = status;
  if (!parts_.is_always_open(name)) directory_.on_status(name, status);
  if (fleet_) fleet_->on_players(name, status.players);
}

void Rooms::on_stopped(const std::string& name, const RoomThread::Outcome& outcome) {
  survey_.remove(*awake_.at(name).thread, outcome.metrics);
  awake_.erase(name);
  if (!parts_.is_always_open(name)) {
    // Its map may change on another server from now on.
    if (name == kMainRoom) parts_.book.on_main_map_changed("", {});
    if (!outcome.saved && exists(name)) {
      outcome_ = fail("in the room ", in_quotes(name), ", ", outcome.saved.error());
    }
    directory_.on_stopped(name, parts_.storage.has_own_map(name), outcome.failure);
    if (fleet_) fleet_->release_unused();
    trim_timer_.after(kTrimDelay,
                      [this] { parts_.front.in_background(return_free_memory, [] {}); });
  } else if (outcome.failure) {
    outcome_ = fail(outcome.failure->reason);
    close();
  }
  count_for_sidecar();
  if (is_closing_ && awake_.empty()) events_.closed(outcome_);
}

void Rooms::read_rows() {
  is_reading_rows_ = true;
  stored_->read([this](const StoredRooms::Rows& rows) { take_rows(rows); });
}

void Rooms::take_rows(const StoredRooms::Rows& rows) {
  is_reading_rows_ = false;
  if (rows) {
    has_rows_ = {};
    return directory_.add(*rows);
  }
  // Rooms that are known already go on as they were.
  if (!has_rows_ || directory_.awake() + directory_.asleep() > 0) return;
  has_rows_ = fail("the rooms cannot be read: ", rows.error());
  parts_.log(has_rows_.error() + "; only the main room is open while that lasts");
}

void Rooms::watch_for_empty_rooms() {
  sleep_timer_.after(kEmptyRoomCheckPeriod, [this] {
    directory_.sleep_empty_rooms();
    if (directory_.awake() > 0) watch_for_empty_rooms();
  });
}

void Rooms::expire_hourly() {
  when_current([this] {
    // Old rows would not show who has visited since.
    if (fleet_ && !fleet_->are_rows_current()) return;
    for (const std::string& name : directory_.expire()) {
      parts_.log(concat("room ", name, ": expired"));
    }
  });
  if (fleet_) fleet_->forget_old_rows();
  parts_.people.forget_expired();
  expiry_timer_.after(kExpiryPeriod, [this] { expire_hourly(); });
}

void Rooms::count_for_sidecar() const {
  if (parts_.sidecar == nullptr) return;
  parts_.sidecar->set_rooms(static_cast<int>(awake_.size()), fleet_ ? max_awake_ : max_awake_ + 1);
}

// The pings stop if this loop hangs, or the room's thread.
void Rooms::ping_sidecar() {
  ping_timer_.after(kSidecarPingPeriod, [this] {
    if (RoomThread* room = find_room_for_health().value_or(nullptr)) {
      room->visit([sidecar = parts_.sidecar](HostDriver& /*driver*/) { sidecar->ping(); });
    } else {
      parts_.sidecar->ping();
    }
    ping_sidecar();
  });
}

}  // namespace qek::net
