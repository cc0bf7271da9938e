#include "server/net/rooms/rooms.hpp"

#include <ctime>
#include <utility>

#include "server/net/process.hpp"

namespace qek::net {
namespace {

constexpr auto kEmptyRoomCheckPeriod = std::chrono::seconds(1);
constexpr auto kExpiryPeriod = std::chrono::hours(1);
// Rooms that go to sleep together share one pass over the heap.
constexpr auto kTrimDelay = std::chrono::milliseconds(500);

rooms::DirectoryOptions directory_options(const ServeOptions& options, int max_awake) {
  return {.max_awake = max_awake,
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
      stored_(parts),
      directory_(directory_options(parts.options, max_awake), stored_, *this),
      survey_(parts.front),
      sleep_timer_(parts.front),
      expiry_timer_(parts.front),
      trim_timer_(parts.front) {
  // Rooms that nobody can visit are neither listed nor left to expire.
  if (max_awake > 0) take_rows(stored_.read_now());
}

void Rooms::open(Events events) {
  events_ = std::move(events);
  expire_hourly();
  start({.name = std::string(kMainRoom)}, false);
}

void Rooms::enter(const std::string& name, rooms::Guest guest) {
  if (name == kMainRoom && !is_closing_) return guest.admit(false);
  if (has_rows_ || is_closing_) return directory_.enter(name, std::move(guest));
  guest.refuse({rooms::Refusal::Kind::for_now, has_rows_.error()});
  if (!is_reading_rows_) read_rows();
}

void Rooms::visit(const std::string& name, std::function<void(Arena&, const Arena::Left&)> work) {
  const auto left = [this, name](bool was_turned_away) {
    if (name == kMainRoom) return;
    parts_.front.post([this, name, was_turned_away] { directory_.leave(name, was_turned_away); });
  };
  awake_.at(name).thread->visit(
      [work = std::move(work), left](Arena& arena) { work(arena, left); });
}

RoomThread* Rooms::find_open(const std::string& name) {
  const auto found = awake_.find(name);
  if (found == awake_.end()) return nullptr;
  const Awake& room = found->second;
  return room.has_opened && !room.thread->is_stopping() ? room.thread.get() : nullptr;
}

bool Rooms::exists(const std::string& name) const {
  return name == kMainRoom || directory_.find(name) != nullptr;
}

std::vector<rooms::Listing> Rooms::list(bool with_unlisted) const {
  std::vector<rooms::Listing> listings = directory_.list(with_unlisted);
  listings.insert(listings.begin(),
                  {std::string(kMainRoom), main_status_.map, main_status_.players});
  return listings;
}

// The new folder may be a backup, with rooms of its own.
void Rooms::store_again() {
  directory_.store_everything();
  if (parts_.options.max_rooms > 0) read_rows();
}

void Rooms::close() {
  if (std::exchange(is_closing_, true)) return;
  directory_.close();
  if (awake_.contains(std::string(kMainRoom))) stop(std::string(kMainRoom), rooms::server_stops());
}

void Rooms::start(const rooms::Row& row, bool is_new) {
  const std::string& name = row.name;
  Awake& room = awake_[name];
  room.services = std::make_unique<FrontServices>(parts_, *this, name, row.is_listed);
  RoomThread::Events events{
      .opened = [this, name] { on_opened(name); },
      .changed = [this, name](const rooms::Status& status) { on_status(name, status); },
      .stopped = [this, name](const RoomThread::Outcome& outcome) { on_stopped(name, outcome); }};
  room.thread = std::make_unique<RoomThread>(parts_, RoomThread::Plan{name, row.map, is_new},
                                             *room.services, std::move(events));
  if (directory_.awake() == 1) watch_for_empty_rooms();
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
  if (name != kMainRoom) return directory_.on_opened(name);
  if (!is_closing_) events_.opened();
}

void Rooms::on_status(const std::string& name, const rooms::Status& status) {
  if (name != kMainRoom) return directory_.on_status(name, status);
  main_status_ = status;
}

void Rooms::on_stopped(const std::string& name, const RoomThread::Outcome& outcome) {
  survey_.remove(*awake_.at(name).thread, outcome.metrics);
  awake_.erase(name);
  if (name != kMainRoom) {
    if (!outcome.saved && exists(name)) {
      outcome_ = fail("in the room ", in_quotes(name), ", ", outcome.saved.error());
    }
    directory_.on_stopped(name, parts_.disk.has_own_map(name), outcome.failure);
    trim_timer_.after(kTrimDelay,
                      [this] { parts_.front.in_background(return_free_memory, [] {}); });
  } else if (outcome.failure) {
    outcome_ = fail(outcome.failure->reason);
    close();
  }
  if (is_closing_ && awake_.empty()) events_.closed(outcome_);
}

void Rooms::read_rows() {
  is_reading_rows_ = true;
  stored_.read([this](const StoredRooms::Rows& rows) { take_rows(rows); });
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
  for (const std::string& name : directory_.expire())
    parts_.log(concat("room ", name, ": expired"));
  parts_.people.forget_expired();
  expiry_timer_.after(kExpiryPeriod, [this] { expire_hourly(); });
}

}  // namespace qek::net
