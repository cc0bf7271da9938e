#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/net/fleet/membership.hpp"
#include "server/net/rooms/front_services.hpp"
#include "server/net/rooms/room_thread.hpp"
#include "server/net/rooms/stored_rooms.hpp"
#include "server/net/rooms/survey.hpp"
#include "server/rooms/directory.hpp"

namespace qek::net {

Closure closure_for(const rooms::Refusal& refusal);

// The main room and the directory of the others, with the threads, the database and the timers that
// it does without. It belongs to the front loop. Names are valid, and in lower case.
class Rooms final : private rooms::Runner {
 public:
  struct Events {
    Callback opened;  // the main room has, unless it may sleep
    // Every room has stopped, after `close` or because the main one could not open. An error says
    // that, or names a map that was lost.
    std::function<void(const Result<>&)> closed;
  };

  // Waits for the database.
  Rooms(const ServerParts& parts, int max_awake);
  // Starts the main room, unless it may sleep.
  void open(Events events);

  // The guest's `admit` must call `visit`.
  void enter(const std::string& name, rooms::Guest guest);
  // Runs `work` on the room's thread. The room stays awake until that has called `left`.
  void visit(const std::string& name,
             std::function<void(HostDriver&, const HostDriver::Left& left)> work);
  // Null unless it is awake, and is neither opening nor stopping.
  RoomThread* find_open(const std::string& name);
  // The room whose thread shows that the game is running. Null if none need be awake, and none is.
  Result<RoomThread*> find_room_for_health();

  // These call back once the directory knows of other servers' rooms too, or of this one.
  void when_current(Callback callback);
  void when_known(const std::string& name, Callback callback);
  bool exists(const std::string& name) const;

  // The main room comes first.
  std::vector<rooms::Listing> list(bool with_unlisted) const;
  rooms::Directory& directory() { return directory_; }
  Membership* fleet() { return fleet_.get(); }
  Survey& survey() { return survey_; }

  // For when the maps folder, and the database with it, has been replaced.
  void store_again();
  void close();

 private:
  struct Awake {
    std::unique_ptr<FrontServices> services;
    std::unique_ptr<RoomThread> thread;
    bool has_opened = false;
  };

  void start(const rooms::Row& row, bool is_new) override;
  void stop(const std::string& name, const rooms::Refusal& why) override;
  void on_opened(const std::string& name);
  void on_status(const std::string& name, const rooms::Status& status);
  void on_stopped(const std::string& name, const RoomThread::Outcome& outcome);

  void read_rows();
  void take_rows(const StoredRooms::Rows& rows);
  void watch_for_empty_rooms();
  void expire_hourly();
  void count_for_sidecar() const;
  void ping_sidecar();

  const ServerParts& parts_;
  Events events_;
  const int max_awake_;
  // It has one of these two.
  std::unique_ptr<StoredRooms> stored_;
  std::unique_ptr<Membership> fleet_;
  rooms::Directory directory_;
  Survey survey_;
  std::map<std::string, Awake> awake_;
  rooms::Status main_status_;
  Result<> has_rows_;  // without them, a new room could take an old one's name
  bool is_reading_rows_ = false;
  bool is_closing_ = false;
  Result<> outcome_;
  Timer sleep_timer_;
  Timer expiry_timer_;
  Timer trim_timer_;
  Timer ping_timer_;
};

}  // namespace qek::net
