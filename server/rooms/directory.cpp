#include "server/rooms/directory.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "schemas/text.hpp"
#include "sim/assert.hpp"

namespace qek::rooms {
namespace {

using Kind = Refusal::Kind;

constexpr int64_t kSecondsPerDay = 24 * 60 * 60;

// Waking a room costs threads and a write to the database, however soon it is left again.
RateLimit waking_limit(int max_per_address) { return {1, 4.0 * max_per_address}; }

std::string no_such_room(const std::string& name) {
  return concat("there is no room ", in_quotes(name));
}

void refuse_all(std::vector<Guest>& guests, const Refusal& refusal) {
  for (const Guest& guest : std::exchange(guests, {})) guest.refuse(refusal);
}

}  // namespace

template <class Predicate>
int Directory::count(Predicate predicate) const {
  return static_cast<int>(std::count_if(entries_.begin(), entries_.end(),
                                        [&](const auto& each) { return predicate(each.second); }));
}

Directory::Directory(DirectoryOptions options, Store& store, Runner& runner)
    : options_(std::move(options)),
      store_(store),
      runner_(runner),
      wakings_(waking_limit(options_.max_per_address)) {}

void Directory::add(const std::vector<Row>& rows) {
  for (const Row& row : rows) entries_.try_emplace(row.name, Entry{.row = row});
}

void Directory::replace(const std::vector<Row>& rows,
                        const std::function<bool(const std::string&)>& is_replaced) {
  std::erase_if(entries_, [&](const auto& each) {
    return !each.second.is_busy() && is_replaced(each.first);
  });
  for (const Row& row : rows) {
    if (is_replaced(row.name)) entries_.try_emplace(row.name, Entry{.row = row});
  }
}

void Directory::set_elsewhere(const std::map<std::string, int>& players) {
  for (auto& [name, entry] : entries_) {
    const auto found = players.find(name);
    entry.is_elsewhere = !entry.is_busy() && found != players.end();
    if (!entry.is_busy()) entry.players = entry.is_elsewhere ? found->second : 0;
  }
}

void Directory::give_up(const std::string& name, const Refusal& why) {
  if (find(name) == nullptr) return;
  Entry& entry = entries_.at(name);
  entry.is_new = entry.awaits_creator = false;  // it is not ours to discard
  refuse_all(entry.waiting, why);
  if (entry.is_running()) stop(entry, why);
}

bool Directory::is_busy(const std::string& name) const {
  const auto found = entries_.find(name);
  return found != entries_.end() && found->second.is_busy();
}

void Directory::enter(const std::string& name, Guest guest) {
  if (is_closed_) return guest.refuse(server_stops());
  if (options_.max_awake == 0) {
    return guest.refuse({Kind::for_good, "this server has only its main room"});
  }
  if (guest.is_admin) guest.address.clear();
  const auto found = entries_.find(name);
  if (found == entries_.end()) return create(name, std::move(guest));
  Entry& entry = found->second;
  if (entry.erasure || entry.is_running() || entry.is_in_use()) {
    entry.waiting.push_back(std::move(guest));
    return admit_waiting(entry);
  }
  if (const auto refusal = check_may_wake(guest)) return guest.refuse(*refusal);
  wait_for(entry, std::move(guest));
}

void Directory::create(const std::string& name, Guest guest) {
  std::optional<Refusal> refusal = check_may_create(name, guest);
  if (!refusal) refusal = check_may_wake(guest);
  if (refusal) return guest.refuse(*refusal);
  if (Entry* old = room_to_give_way(guest.address)) {
    discard(*old, Erasure::unless_edited, room_deleted());
  }
  Entry& entry = entries_[name];
  entry.row = {.name = name,
               .map = guest.creates->map,
               .is_listed = guest.creates->is_listed,
               .address = guest.address,
               .visited_at = options_.unix_seconds()};
  entry.is_new = entry.awaits_creator = true;
  entry.is_stored = false;
  store_.put(entry.row, [this, name](const Result<>& stored) { on_first_stored(name, stored); });
  wait_for(entry, std::move(guest));
}

std::optional<Refusal> Directory::check_may_create(const std::string& name, const Guest& guest) {
  if (!guest.creates) return Refusal{Kind::for_good, no_such_room(name)};
  if (!guest.is_admin && !options_.may_anyone_create) {
    return Refusal{Kind::for_good, no_such_room(name) + ", and only an admin may create one", true};
  }
  if (room_to_give_way(guest.address) != nullptr) return std::nullopt;
  if (has_created_its_most(guest.address)) {
    return Refusal{Kind::for_good,
                   concat("your address has created as many rooms as it may (",
                          options_.max_per_address, "); delete one with deleteroom"),
                   true};
  }
  if (!is_full()) return std::nullopt;
  return Refusal{Kind::for_now,
                 concat("this server has as many rooms as it can keep (", options_.max_rooms, ")")};
}

bool Directory::has_created_its_most(const std::string& address) const {
  const auto is_its = [&](const Entry& entry) {
    return !entry.erasure && entry.row.address == address;
  };
  return !address.empty() && count(is_its) >= options_.max_per_address;
}

bool Directory::is_full() const {
  return count([](const Entry& entry) { return !entry.erasure; }) >= options_.max_rooms;
}

// The room to delete so that the address can create one. Null if none need go, or if none may.
Directory::Entry* Directory::room_to_give_way(const std::string& address) {
  const bool must_be_its_own = has_created_its_most(address);
  if (!must_be_its_own && !is_full()) return nullptr;
  Entry* oldest = nullptr;
  for (auto& [name, entry] : entries_) {
    if (!entry.is_dormant() || entry.row.is_edited) continue;
    if (must_be_its_own && entry.row.address != address) continue;
    if (oldest == nullptr || entry.row.visited_at < oldest->row.visited_at) oldest = &entry;
  }
  return oldest;
}

// Empty rooms do not count, since they give up their places.
std::optional<Refusal> Directory::check_may_wake(const Guest& guest) {
  if (count([](const Entry& entry) { return entry.is_in_use(); }) >= options_.max_awake) {
    return Refusal{Kind::for_now, concat("this server has as many rooms in use as it allows (",
                                         options_.max_awake, "); join one, or try later")};
  }
  if (guest.address.empty()) return std::nullopt;
  const auto is_kept_awake = [&](const Entry& entry) {
    return entry.is_in_use() && entry.waker == guest.address;
  };
  if (count(is_kept_awake) >= options_.max_per_address) {
    return Refusal{
        Kind::for_now,
        concat("your address has as many rooms in use as it may (", options_.max_per_address, ")"),
        true};
  }
  if (wakings_.allows(guest.address, options_.steady_seconds())) return std::nullopt;
  return Refusal{Kind::for_now, "your address may open one room a second", true};
}

void Directory::wait_for(Entry& entry, Guest guest) {
  entry.waker = guest.address;
  entry.wanted_at = options_.steady_seconds();
  entry.waiting.push_back(std::move(guest));
  const auto needs_place = [](const Entry& each) { return each.is_running() || each.is_in_use(); };
  if (count(needs_place) > options_.max_awake) {
    Entry* longest_empty = nullptr;
    for (auto& [name, each] : entries_) {
      if (!each.is_empty()) continue;
      if (longest_empty == nullptr || each.wanted_at < longest_empty->wanted_at) {
        longest_empty = &each;
      }
    }
    QEK_ASSERT(longest_empty != nullptr);
    put_to_sleep(*longest_empty);
  }
  start_waiting_rooms();
}

// Each that waits has been promised a place, which a closing room may not have given up yet.
void Directory::start_waiting_rooms() {
  int places = options_.max_awake - awake();
  for (auto& [name, entry] : entries_) {
    if (places <= 0 || entry.phase != Phase::asleep || !entry.is_in_use()) continue;
    --places;
    entry.phase = Phase::opening;
    runner_.start(entry.row, entry.is_new);
  }
}

void Directory::on_first_stored(const std::string& name, const Result<>& stored) {
  Entry& entry = entries_.at(name);
  if (entry.erasure) return;
  if (!stored) {
    return discard(entry, Erasure::unless_edited,
                   {Kind::for_now, "the room cannot be stored: " + stored.error()});
  }
  entry.is_stored = true;
  admit_waiting(entry);
}

void Directory::on_opened(const std::string& name) {
  Entry& entry = entries_.at(name);
  if (entry.phase != Phase::opening) return;
  entry.phase = Phase::open;
  if (!entry.is_new) {
    entry.row.visited_at = options_.unix_seconds();
    save(entry);
  }
  admit_waiting(entry);
}

void Directory::admit_waiting(Entry& entry) {
  if (entry.phase != Phase::open || !entry.is_stored) return;
  for (const Guest& guest : std::exchange(entry.waiting, {})) {
    ++entry.guests;
    entry.row.visited_at = options_.unix_seconds();
    guest.admit(std::exchange(entry.awaits_creator, false));
  }
}

void Directory::leave(const std::string& name, bool was_turned_away) {
  Entry& entry = entries_.at(name);
  QEK_ASSERT(entry.guests > 0);
  --entry.guests;
  entry.wanted_at = options_.steady_seconds();
  entry.row.visited_at = options_.unix_seconds();
  if (!was_turned_away) entry.is_new = false;
  if (entry.is_new && entry.is_empty()) discard(entry, Erasure::unless_edited, room_deleted());
}

void Directory::on_status(const std::string& name, const Status& status) {
  Entry& entry = entries_.at(name);
  entry.players = status.players;
  if (std::exchange(entry.row.map, status.map) != status.map) save(entry);
}

void Directory::on_stopped(const std::string& name, bool is_edited,
                           const std::optional<Refusal>& failure) {
  Entry& entry = entries_.at(name);
  QEK_ASSERT(entry.phase != Phase::asleep && entry.guests == 0);
  entry.phase = Phase::asleep;
  entry.players = 0;
  if (entry.erasure) {
    erase(entry);
  } else if (entry.is_new) {
    discard(entry, Erasure::unless_edited, failure.value_or(room_deleted()));
  } else if (failure) {
    refuse_all(entry.waiting, *failure);
  } else {
    entry.row.is_edited = is_edited;
    save(entry);
  }
  start_waiting_rooms();
}

Result<> Directory::set_listed(const std::string& name, bool is_listed, Done done) {
  if (find(name) == nullptr) return fail(no_such_room(name));
  Row& row = entries_.at(name).row;
  row.is_listed = is_listed;
  store_.put(row, std::move(done));
  return {};
}

Result<> Directory::remove(const std::string& name, Done done) {
  if (find(name) == nullptr) return fail(no_such_room(name));
  Entry& entry = entries_.at(name);
  entry.when_erased = std::move(done);
  discard(entry, Erasure::everything, room_deleted());
  return {};
}

void Directory::sleep_empty_rooms() {
  const double now = options_.steady_seconds();
  for (auto& [name, entry] : entries_) {
    if (entry.is_empty() && now - entry.wanted_at >= kSecondsUntilSleep) put_to_sleep(entry);
  }
}

std::vector<std::string> Directory::expire() {
  const int64_t now = options_.unix_seconds();
  std::vector<std::string> expired;
  for (auto& [name, entry] : entries_) {
    Row& row = entry.row;
    if (entry.guests > 0) {
      row.visited_at = now;  // a visit may outlast the server
      save(entry);
    } else if (entry.is_dormant() &&
               row.visited_at <= now - kept_days(row.is_edited) * kSecondsPerDay) {
      expired.push_back(name);
      discard(entry, row.is_edited ? Erasure::everything : Erasure::unless_edited, room_deleted());
    }
  }
  return expired;
}

void Directory::store_everything() {
  for (const auto& [name, entry] : entries_) save(entry);
}

void Directory::close() {
  is_closed_ = true;
  for (auto& [name, entry] : entries_) {
    if (entry.awaits_creator && !entry.erasure) {
      discard(entry, Erasure::unless_edited, server_stops());
    }
    refuse_all(entry.waiting, server_stops());
    if (entry.is_running()) stop(entry, server_stops());
  }
}

void Directory::put_to_sleep(Entry& entry) {
  QEK_ASSERT(entry.is_empty());
  stop(entry, {});
}

void Directory::stop(Entry& entry, const Refusal& why) {
  entry.phase = Phase::closing;
  runner_.stop(entry.row.name, why);
}

// The room is erased once it has stopped. Whoever asks for it from now on gets a new one after
// that.
void Directory::discard(Entry& entry, Erasure erasure, const Refusal& why) {
  QEK_ASSERT(!entry.erasure);
  entry.erasure = erasure;
  refuse_all(entry.waiting, why);
  if (entry.is_running()) stop(entry, why);
  if (entry.phase == Phase::asleep) erase(entry);
}

void Directory::erase(Entry& entry) {
  const std::string& name = entry.row.name;
  store_.erase(name, *entry.erasure,
               [this, name](const Result<>& erased) { on_erased(name, erased); });
}

void Directory::on_erased(const std::string& name, const Result<>& erased) {
  Entry entry = std::move(entries_.extract(name).mapped());
  if (entry.when_erased) entry.when_erased(erased);
  for (Guest& guest : entry.waiting) enter(name, std::move(guest));
}

void Directory::save(const Entry& entry) {
  if (!entry.erasure) store_.put(entry.row, {});
}

const Row* Directory::find(const std::string& name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() || found->second.erasure ? nullptr : &found->second.row;
}

std::vector<Listing> Directory::list(bool with_unlisted) const {
  std::vector<const Entry*> shown;
  for (const auto& [name, entry] : entries_) {
    const bool exists = !entry.erasure && !entry.awaits_creator;
    if (exists && (with_unlisted || entry.row.is_listed)) shown.push_back(&entry);
  }
  std::sort(shown.begin(), shown.end(), [](const Entry* a, const Entry* b) {
    return std::tie(b->players, b->row.visited_at, a->row.name) <
           std::tie(a->players, a->row.visited_at, b->row.name);
  });
  std::vector<Listing> listings;
  listings.reserve(shown.size());
  for (const Entry* entry : shown) {
    listings.push_back({entry->row.name, entry->row.map, entry->players, entry->row.is_listed});
  }
  return listings;
}

int Directory::awake() const {
  return count([](const Entry& entry) { return entry.phase != Phase::asleep; });
}

int Directory::asleep() const {
  return count([](const Entry& entry) {
    return entry.phase == Phase::asleep && !entry.erasure && !entry.is_elsewhere;
  });
}

}  // namespace qek::rooms
