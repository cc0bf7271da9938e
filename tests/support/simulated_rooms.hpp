#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "server/rooms/directory.hpp"
#include "sim/assert.hpp"

namespace qek::test {

// A directory whose rooms and store do their work only when they are told to, in any order.
class SimulatedRooms final : private rooms::Store, private rooms::Runner {
 public:
  struct Visit {
    std::string room;
    bool is_inside = false;
    bool has_left = false;
    bool is_creator = false;
    std::optional<rooms::Refusal> refusal;  // also why they were sent away

    bool is_waiting() const { return !is_inside && !has_left && !refusal; }
  };

  explicit SimulatedRooms(const rooms::DirectoryOptions& options = {})
      : directory(with_clocks(options), *this, *this), max_awake_(options.max_awake) {}

  Visit& ask(const std::string& room, rooms::Guest guest) {
    Visit& visit = visits.emplace_back(Visit{room});
    guest.admit = [this, &visit](bool is_creator) {
      QEK_ASSERT(visit.is_waiting() && running.at(visit.room).is_open());
      QEK_ASSERT(rows.contains(visit.room));
      visit.is_inside = true;
      visit.is_creator = is_creator;
    };
    guest.refuse = [&visit](const rooms::Refusal& refusal) {
      QEK_ASSERT(visit.is_waiting());
      visit.refusal = refusal;
    };
    directory.enter(room, std::move(guest));
    return visit;
  }

  void leave(Visit& visit, bool was_turned_away = false) {
    visit.is_inside = false;
    visit.has_left = true;
    directory.leave(visit.room, was_turned_away);
  }

  // Each of these does one thing that is waiting to be done, and says whether there was one.
  bool step_store() {
    if (writes_.empty()) return false;
    const std::function<void()> write = std::move(writes_.front());
    writes_.pop_front();
    write();
    return true;
  }

  bool step_room(const std::string& name) {
    const auto found = running.find(name);
    if (found == running.end() || found->second.is_open()) return false;
    Running& room = found->second;
    if (!room.has_opened && room.map == kMissingMap) {
      end(name, rooms::Refusal{.reason = "no such map"});
    } else if (!room.has_opened) {
      room.has_opened = true;
      directory.on_opened(name);
    } else {
      for (Visit& visit : visits) {
        if (visit.room != name || !visit.is_inside) continue;
        visit.refusal = room.stops;
        leave(visit);
      }
      end(name, std::nullopt);
    }
    return true;
  }

  void settle() {
    for (bool is_busy = true; is_busy;) {
      is_busy = step_store();
      for (const auto& [name, room] : std::map(running)) is_busy = step_room(name) || is_busy;
    }
  }

  struct Running {
    std::string map;
    bool has_opened = false;
    std::optional<rooms::Refusal> stops;

    bool is_open() const { return has_opened && !stops; }
  };

  static constexpr std::string_view kMissingMap = "missing";  // no room opens on it

  int64_t now = 1'000'000'000;
  bool can_store = true;
  std::map<std::string, rooms::Row> rows;
  std::set<std::string> edited_folders;
  std::map<std::string, Running> running;
  std::deque<Visit> visits;
  rooms::Directory directory;

 private:
  rooms::DirectoryOptions with_clocks(rooms::DirectoryOptions options) {
    options.steady_seconds = [this] { return static_cast<double>(now); };
    options.unix_seconds = [this] { return now; };
    return options;
  }

  void put(const rooms::Row& row, rooms::Done done) override {
    writes_.emplace_back([this, row, done] {
      if (can_store) rows[row.name] = row;
      if (done) done(can_store ? Result<>() : fail("the disk is full"));
    });
  }

  void erase(const std::string& name, rooms::Erasure erasure, rooms::Done done) override {
    QEK_ASSERT(!running.contains(name));
    writes_.emplace_back([this, name, erasure, done] {
      rows.erase(name);
      if (erasure == rooms::Erasure::everything) edited_folders.erase(name);
      done({});
    });
  }

  void start(const rooms::Row& row, bool /*is_new*/) override {
    QEK_ASSERT(!running.contains(row.name) && static_cast<int>(running.size()) < max_awake_);
    running[row.name] = {row.map};
  }

  void stop(const std::string& name, const rooms::Refusal& why) override {
    QEK_ASSERT(!running.at(name).stops);
    running.at(name).stops = why;
  }

  void end(const std::string& name, const std::optional<rooms::Refusal>& failure) {
    running.erase(name);
    directory.on_stopped(name, edited_folders.contains(name), failure);
  }

  int max_awake_;
  std::deque<std::function<void()>> writes_;
};

}  // namespace qek::test
