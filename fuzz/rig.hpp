#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>

#include "fuzz/room.hpp"
#include "server/people/memory_store.hpp"
#include "server/people/registry.hpp"
#include "server/records/memory_store.hpp"
#include "server/rooms/directory.hpp"

namespace qek::fuzz {

// A server without its sockets, threads and disk: the real directory of rooms, their hosts, and the
// people and records that they share, with a few seats for clients. What a server would hand to
// another thread is done at the next tick.
class Rig final : rooms::Runner, rooms::Store {
 public:
  static constexpr int kSeats = 4;
  // There is no place for all of them to be awake.
  static constexpr std::array<std::string_view, 4> kRooms{kMainRoom, "a", "b", "c"};

  explicit Rig(bool has_password, bool has_open_rooms = true);

  // Connects the seat first, if it is empty.
  void send(int seat, ByteView packet);
  void disconnect(int seat);
  // Disconnects it, and says which room it is to ask for next. At first that is the main one.
  void move(int seat, std::string_view room);
  void tick(int ticks);
  // Puts the clock on, without a tick, so that rooms sleep and expire and sanctions end.
  void pass_time(double seconds);
  void set_store_failing(bool is_failing) { is_store_failing_ = is_failing; }
  // Stops as a server does, and checks every room as it closes.
  void shut_down();

  const std::vector<Bytes>& heard_by(int seat) const { return seats_[seat].heard; }

 private:
  class Services;

  struct Seat : host::Link {
    enum class Phase : uint8_t { empty, waiting, seated, closed };

    void send(SharedBytes packet) override;
    void close(host::CloseCode /*code*/, std::string_view /*reason*/) override {
      phase = Phase::closed;
    }
    size_t queued_bytes() const override { return 0; }

    Phase phase = Phase::empty;
    std::string room{kMainRoom};
    uint32_t visit = 0;  // counts its connections
    bool was_heard = false;
    std::vector<Bytes> unread;  // sent while it waits
    std::vector<Bytes> heard;
  };

  // What there is of a room, asleep or awake.
  struct Place {
    library::MemoryBackend store;
    std::optional<Map> own_map;  // that it went to sleep on
    std::shared_ptr<host::RoomServices> services;
    std::optional<Room> room;
    bool is_closing = false;
  };

  void start(const rooms::Row& row, bool is_new) override;
  void stop(const std::string& name, const rooms::Refusal& why) override;
  void put(const rooms::Row& row, rooms::Done done) override;
  void erase(const std::string& name, rooms::Erasure erasure, rooms::Done done) override;

  rooms::DirectoryOptions directory_options(bool may_anyone_create);
  records::BookOptions book_options();
  void open(const std::string& name, const std::string& map);
  void send_everyone_away(const std::string& name);
  void tick_room(const std::string& name, Place& place);
  void ask_for_room(int seat);
  void take_seat(int seat, bool is_creator);
  void deliver(Seat& seat, ByteView packet);
  void vacate(Seat& seat);
  void note_log_line(std::string_view room, std::string_view line);
  void require_no_privilege(const Input& input) const;
  void later(std::function<void()> task) { later_.push_back(std::move(task)); }
  void run_later_tasks();
  Place& main() { return places_[std::string(kMainRoom)]; }

  bool is_locked_;          // there is a password, and nobody has given it
  bool has_voted_ = false;  // in the main room
  bool is_store_failing_ = false;
  double seconds_ = 1e9;
  int waiting_guests_ = 0;
  std::array<Seat, kSeats> seats_;
  std::vector<std::function<void()>> later_;

  people::MemoryStore people_store_;
  people::Registry people_;
  records::MemoryStore records_;
  records::Book book_{records_, std::make_unique<library::InlineWorker>(), book_options()};
  rooms::Directory directory_;
  std::optional<SavedOriginals> originals_;
  std::map<std::string, Place> places_;
};

}  // namespace qek::fuzz
