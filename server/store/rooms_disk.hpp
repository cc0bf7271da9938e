#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "server/store/maps/library_folder.hpp"
#include "server/store/recordings/recording_pool.hpp"
#include "server/store/recordings/recording_writer.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::store {

inline constexpr uint64_t kDefaultRoomsBudgetBytes = uint64_t{2048} << 20;
inline constexpr uint64_t kMaxRoomBytes = 256 << 20;
// Large rooms that have used up the budget do not stop the work in rooms as small as this.
inline constexpr uint64_t kSmallRoomBytes = 1 << 20;

// What one room's recordings may take of the main room's budget, and what all rooms' may.
inline constexpr uint64_t kRecordingsShareOfRoom = 16;
inline constexpr uint64_t kRecordingsShareOfAll = 4;
inline constexpr std::string_view kRoomsFolder = "rooms";
// A room's folder is moved here to be deleted, so that a crash leaves all of the room or none.
inline constexpr std::string_view kTrashFolder = ".deleted";

struct RoomsDiskOptions {
  Path maps;
  Path recordings;
  uint64_t budget_bytes = kDefaultRoomsBudgetBytes;  // for all rooms' maps
  uint64_t recordings_budget_bytes = 0;              // the main room's; the others' follow from it
  LogLine log;
  uint64_t room_bytes = kMaxRoomBytes;

  // Whether there may be another room while all rooms take this much.
  Result<> check_budget(uint64_t all_bytes) const;
  // Whether a write may bring one room, and all rooms, to these sizes.
  Result<> check_sizes(uint64_t own_bytes, uint64_t all_bytes) const;
};

// The disk that rooms other than the main one take. There is one to a process, and any thread may
// call it. Only the constructor waits for the disk. Rooms' names are valid, and in lower case.
class RoomsDisk {
 public:
  explicit RoomsDisk(RoomsDiskOptions options);

  // Fails, with a reason for the person who asked, while the rooms are over their budget.
  Result<> check_space_for_another();
  bool has_own_map(const std::string& room) const;
  // Every room that has a folder.
  std::vector<std::string> rooms() const;
  uint64_t bytes() const;
  // Deletes its maps and recordings, once its library has closed; end its recording before that. A
  // room of the same name may be opened at once, and starts with nothing.
  void remove(const std::string& room);

  Path maps_folder(const std::string& room) const;
  Path recordings_folder(const std::string& room) const;
  RecordingOptions recording_options(const std::string& room, LogLine log);
  LibraryFolder& library() { return library_; }

 private:
  friend class RoomAllowance;

  struct Usage {
    uint64_t bytes = 0;
    bool has_own_map = false;
  };
  struct Room {
    Usage usage;
    bool is_open = false;
    bool is_being_removed = false;
    uint64_t opening = 0;  // changes whenever it is opened
  };

  Usage measure(const std::string& room) const;
  void measure_closed_rooms();
  void move_to_trash(const Path& folder) const;
  void finish_removal(const std::string& room);
  void empty_trash() const;

  // With the mutex held.
  void set_usage(Room& room, Usage usage);
  void measure_again_soon();

  const RoomsDiskOptions options_;
  LibraryFolder library_;
  RecordingPool recordings_;

  mutable std::mutex mutex_;  // never held while waiting for the disk
  std::condition_variable has_changed_;
  std::map<std::string, Room> rooms_;
  uint64_t bytes_ = 0;
  uint64_t openings_ = 0;
  std::chrono::steady_clock::time_point next_measuring_;

  ThreadWorker worker_;  // last, so that it finishes its tasks first
};

// An open room's use of its maps folder. Its calls may wait for the disk.
class RoomAllowance {
 public:
  // Waits until an earlier room of this name has closed, and has been removed if it is to be.
  RoomAllowance(RoomsDisk& disk, std::string room);
  ~RoomAllowance();
  RoomAllowance(const RoomAllowance&) = delete;
  RoomAllowance& operator=(const RoomAllowance&) = delete;

  // Counts a write of about this size that is to come, or says why it may not be made.
  Result<> take(uint64_t bytes);
  // Puts what the folder holds in the place of those estimates.
  void measure();

 private:
  Result<> try_to_take(uint64_t bytes);

  RoomsDisk& disk_;
  const std::string room_;
  std::mutex measuring_;  // so that an older measurement never replaces a newer
};

}  // namespace qek::store
