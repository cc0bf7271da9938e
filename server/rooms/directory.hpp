#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/limits/address_limit.hpp"
#include "server/rooms/runner.hpp"
#include "server/rooms/store.hpp"

namespace qek::rooms {

inline constexpr int kMaxRooms = 1000;
inline constexpr int kDefaultMaxAwake = 64;
inline constexpr int kDefaultMaxPerAddress = 16;
inline constexpr double kSecondsUntilSleep = 10;

struct DirectoryOptions {
  int max_rooms = kMaxRooms;
  int max_awake = kDefaultMaxAwake;
  // Of the rooms that an address has created, and apart from that, of those that it keeps awake.
  int max_per_address = kDefaultMaxPerAddress;
  bool may_anyone_create = true;
  std::function<double()> steady_seconds;
  std::function<int64_t()> unix_seconds;
};

// Every room but the main one: who may create or wake one, and when it sleeps or is deleted. It has
// no I/O and no clock of its own, and every call comes from one thread. Names are in lower case.
class Directory {
 public:
  Directory(DirectoryOptions options, Store& store, Runner& runner);

  // Takes in the stored rooms that it does not know yet.
  void add(const std::vector<Row>& rows);
  // These four are for a store that other servers share. This one puts the rows in the place of
  // what it knew of those sleeping rooms that `is_replaced` picks.
  void replace(const std::vector<Row>& rows,
               const std::function<bool(const std::string& name)>& is_replaced);
  // The rooms that are awake on other servers, with their players. None of them expires.
  void set_elsewhere(const std::map<std::string, int>& players);
  // Stops a room that is this server's no longer.
  void give_up(const std::string& name, const Refusal& why);
  // Whether it is awake here, wanted, or being deleted.
  bool is_busy(const std::string& name) const;

  // Creates or wakes the room if need be. The guest waits while it opens, closes or is deleted.
  void enter(const std::string& name, Guest guest);
  // For each guest who was admitted. A new room whose host turns everyone away is not kept.
  void leave(const std::string& name, bool was_turned_away);

  // From the runner.
  void on_opened(const std::string& name);
  void on_status(const std::string& name, const Status& status);
  void on_stopped(const std::string& name, bool is_edited, const std::optional<Refusal>& failure);

  // Unless these fail at once, `done` follows when the change has been stored.
  Result<> set_listed(const std::string& name, bool is_listed, Done done);
  Result<> remove(const std::string& name, Done done);

  // Call about once a second while any room is awake.
  void sleep_empty_rooms();
  // Call about once an hour. Gives the rooms that it deletes.
  std::vector<std::string> expire();
  void store_everything();
  // Stops every room, and refuses every guest from now on.
  void close();

  // Null if there is no such room.
  const Row* find(const std::string& name) const;
  // By players, and then by last visit.
  std::vector<Listing> list(bool with_unlisted) const;
  // Those that are opening or closing count as awake.
  int awake() const;
  int asleep() const;

 private:
  enum class Phase : uint8_t { asleep, opening, open, closing };

  struct Entry {
    Row row;
    Phase phase = Phase::asleep;
    bool is_stored = true;
    bool is_new = false;             // nobody has been in it and left again
    bool awaits_creator = false;     // who is the first of those waiting
    std::optional<Erasure> erasure;  // once it is to go
    Done when_erased;
    std::vector<Guest> waiting;
    bool is_elsewhere = false;
    int guests = 0;
    int players = 0;
    std::string waker;     // the address that woke it
    double wanted_at = 0;  // when it was woken, or when its last guest left

    bool is_running() const { return phase == Phase::opening || phase == Phase::open; }
    bool is_in_use() const { return !erasure && (guests > 0 || !waiting.empty()); }
    bool is_empty() const { return phase == Phase::open && !is_in_use(); }
    bool is_busy() const {
      return phase != Phase::asleep || erasure || !waiting.empty() || !is_stored;
    }
    bool is_dormant() const { return !is_busy() && !is_elsewhere; }
  };

  void create(const std::string& name, Guest guest);
  std::optional<Refusal> check_may_create(const std::string& name, const Guest& guest);
  bool has_created_its_most(const std::string& address) const;
  bool is_full() const;
  Entry* room_to_give_way(const std::string& address);
  std::optional<Refusal> check_may_wake(const Guest& guest);
  void wait_for(Entry& entry, Guest guest);
  void start_waiting_rooms();
  void admit_waiting(Entry& entry);
  void on_first_stored(const std::string& name, const Result<>& stored);

  void put_to_sleep(Entry& entry);
  void stop(Entry& entry, const Refusal& why);
  void discard(Entry& entry, Erasure erasure, const Refusal& why);
  void erase(Entry& entry);
  void on_erased(const std::string& name, const Result<>& erased);
  void save(const Entry& entry);

  template <class Predicate>
  int count(Predicate predicate) const;

  DirectoryOptions options_;
  Store& store_;
  Runner& runner_;
  std::map<std::string, Entry> entries_;
  AddressLimit wakings_;
  bool is_closed_ = false;
};

}  // namespace qek::rooms
